//! Finds the shortest forced mate, with a hash table.
//!
//! `cargo run --release --example mate -- 'FEN'`

use std::error::Error;

use knightmoves_position::{Move, Position};

/// Morphy's problem: White mates in two.
const DEFAULT_FEN: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1";
const MOST_MOVES: u8 = 6;
const ENTRIES: usize = 1 << 20;

/// What is known of a position with the attacker to move.
#[derive(Clone, Copy, Default)]
struct Entry {
    hash: u64,
    /// No mate takes this many moves or fewer.
    too_few: u8,
    /// The moves in which `first` mates; 0 if no mate is known.
    enough: u8,
    /// As [`Move::to_bits`] gives it.
    first: u16,
}

struct Solver {
    table: Vec<Entry>,
}

impl Solver {
    /// A move that forces mate within so many moves.
    fn attack(&mut self, position: &Position, moves: u8) -> Option<Move> {
        let hash = position.zobrist_hash();
        let slot = hash as usize % ENTRIES;
        let mut entry = Some(self.table[slot]).filter(|entry| entry.hash == hash).unwrap_or_default();
        if moves <= entry.too_few {
            return None;
        }
        if (1..=moves).contains(&entry.enough) {
            // Two positions may share a hash, so the move is checked.
            return Move::from_bits(entry.first).filter(|&first| position.is_legal(first));
        }
        let mut candidates =
            position.legal_captures_and_promotions().into_iter().chain(position.legal_quiet_moves());
        let found =
            candidates.find(|&candidate| self.is_lost(&position.play_unchecked(candidate), moves - 1));
        match found {
            Some(first) => (entry.enough, entry.first) = (moves, first.to_bits()),
            None => entry.too_few = moves,
        }
        self.table[slot] = Entry { hash, ..entry };
        found
    }

    /// Whether the side to move is mated, or will be within so many moves of the other.
    fn is_lost(&mut self, position: &Position, moves: u8) -> bool {
        if moves == 0 {
            return position.is_checkmate();
        }
        let replies = position.legal_moves();
        if replies.is_empty() {
            return position.is_check();
        }
        replies.iter().all(|&reply| self.attack(&position.play_unchecked(reply), moves).is_some())
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let position: Position = std::env::args().nth(1).as_deref().unwrap_or(DEFAULT_FEN).parse()?;
    let mut solver = Solver { table: vec![Entry::default(); ENTRIES] };
    match (1..=MOST_MOVES).find_map(|moves| Some((moves, solver.attack(&position, moves)?))) {
        Some((moves, first)) => println!("{} mates in {moves}", position.san(first)?),
        None => println!("no mate in {MOST_MOVES}"),
    }
    Ok(())
}
