//! `uci`: the part of the protocol that perft tools use, answered in the shape of Stockfish's answers.

use std::fmt::Write as _;
use std::io::{self, BufRead, Read};

use anyhow::{Context, Result, bail};
use knightmoves_base::text::quote;
use knightmoves_position::{Bitboard, Color, Move, Perft, Position, Setup, Threads, Variant};
use knightmoves_records::lines::{LONGEST_LINE, check_length};

use super::perft::{checked_depth, sorted_moves};
use crate::options::{Machine, OutputArgs};
use crate::stream::Sink;
use crate::stream::message;

const NAME: &str = concat!("knightmoves ", env!("CARGO_PKG_VERSION"));
const RULE: &str = " +---+---+---+---+---+---+---+---+";

pub const EXAMPLES: &str = "\
It knows uci, isready, setoption name UCI_Chess960 or Threads, ucinewgame, position, go perft, d and quit.

Example:
  printf 'position startpos moves e2e4\\ngo perft 5\\n' | knightmoves uci";

struct Session {
    sink: Sink,
    perft: Perft,
    /// Those that were started. The option `Threads` chooses between 1 and all of them.
    most_threads: usize,
    is_chess960: bool,
    /// None after a bad one, so that no count is taken for another position's.
    position: Option<Position>,
}

pub fn run(output: &OutputArgs, machine: Machine) -> Result<()> {
    let most_threads = machine.threads.start()?;
    let threads = if most_threads > 1 { Threads::Pool } else { Threads::Caller };
    let perft = Perft::default().with_instruction_set(machine.instruction_set).with_threads(threads);
    let mut session = Session {
        sink: output.open_as_text()?,
        perft,
        most_threads,
        is_chess960: false,
        position: Some(Position::default()),
    };
    session.sink.keep_apart_from(&crate::stream::open("-".as_ref())?)?;
    // Some tools skip a first line unread.
    session.say(format_args!("{NAME}, which counts moves and plays no games"))?;
    let mut input = io::stdin().lock();
    let mut line = Vec::new();
    for number in 1u64.. {
        line.clear();
        (&mut input)
            .take(LONGEST_LINE as u64 + 1)
            .read_until(b'\n', &mut line)
            .context("cannot read standard input")?;
        check_length(&line).with_context(|| format!("line {number}"))?;
        let text = String::from_utf8_lossy(&line);
        let words: Vec<_> = text.trim_start_matches('\u{feff}').split_whitespace().collect();
        if line.is_empty() || words.first() == Some(&"quit") {
            break;
        }
        session.answer(&words, number)?;
    }
    session.sink.commit()
}

impl Session {
    fn say(&mut self, line: impl std::fmt::Display) -> Result<()> {
        self.sink.send(format!("{line}\n").as_bytes())
    }

    /// The tool may not read standard error, and its user may not see standard output.
    fn complain(&mut self, number: u64, error: &anyhow::Error) -> Result<()> {
        message::error(format_args!("line {number}: {error:#}"));
        self.say(format_args!("info string error: {error:#}"))
    }

    fn answer(&mut self, words: &[&str], number: u64) -> Result<()> {
        match *words {
            ["uci", ..] => self.say(format!(
                "id name {NAME}\nid author the knightmoves developers\n\noption name Threads type spin default {0} min 1 max {0}\noption name UCI_Chess960 type check default false\nuciok",
                self.most_threads
            )),
            ["isready", ..] => self.say("readyok"),
            ["setoption", "name", name, "value", value] if name.eq_ignore_ascii_case("UCI_Chess960") => {
                self.is_chess960 = value.eq_ignore_ascii_case("true");
                Ok(())
            }
            ["setoption", "name", name, "value", value] if name.eq_ignore_ascii_case("Threads") => {
                let threads = if value == "1" || self.most_threads == 1 { Threads::Caller } else { Threads::Pool };
                self.perft = std::mem::take(&mut self.perft).with_threads(threads);
                Ok(())
            }
            ["position", ref rest @ ..] => {
                let read = self.read_position(rest);
                self.position = read.as_ref().ok().copied();
                read.map(drop).or_else(|error| self.complain(number, &error))
            }
            ["go", "perft", ref rest @ ..] => match self.request(rest) {
                Ok((position, depth)) => self.divide(&position, depth),
                // The tool waits for a total.
                Err(error) => self.complain(number, &error).and_then(|()| self.say("\nNodes searched: 0\n")),
            },
            ["go", ..] => self.say("info string knightmoves plays no games; it answers 'go perft N'\nbestmove 0000"),
            ["d", ..] => match self.known_position() {
                Ok(position) => self.say(diagram(&position)),
                Err(error) => self.complain(number, &error),
            },
            [] | ["setoption" | "ucinewgame" | "stop" | "ponderhit" | "debug", ..] => Ok(()),
            _ => self.say(format_args!("Unknown command: {}", quote(words.join(" ")))),
        }
    }

    fn read_position(&self, words: &[&str]) -> Result<Position> {
        let (start, moves) =
            words.split_at(words.iter().position(|&word| word == "moves").unwrap_or(words.len()));
        let variant = Variant::chess960_if(self.is_chess960);
        let mut position = match start {
            ["startpos"] => Position::start(variant),
            ["fen", fields @ ..] => {
                let fen = fields.join(" ");
                let position = Position::from_fen(&fen, variant).with_context(|| quote(&fen))?;
                // Rights that are given as files leave the notation to the option, as far as the position allows.
                let mut setup = Setup::from(position);
                setup.variant = variant;
                if self.is_chess960 { position } else { setup.try_into().unwrap_or(position) }
            }
            _ => bail!("expected 'position startpos' or 'position fen FEN', and then any 'moves'"),
        };
        for &uci in moves.iter().skip(1) {
            let played = if uci == "0000" { Ok(Move::NULL) } else { position.parse_uci(uci) };
            position = played.and_then(|played| position.play(played)).or_else(|error| {
                let reason =
                    position.why_illegal(uci).map(|reason| format!(": {reason}")).unwrap_or_default();
                bail!("{} in {position}: {error}{reason}", quote(uci))
            })?;
        }
        Ok(position)
    }

    fn known_position(&self) -> Result<Position> {
        self.position.context("the last position was refused")
    }

    fn request(&self, words: &[&str]) -> Result<(Position, u32)> {
        let depth =
            words.first().and_then(|word| word.parse().ok()).context("expected a depth after 'go perft'")?;
        Ok((self.known_position()?, checked_depth(depth)?))
    }

    fn divide(&mut self, position: &Position, depth: u32) -> Result<()> {
        let mut total = u128::from(depth == 0);
        for (uci, first) in sorted_moves(position).into_iter().filter(|_| depth > 0) {
            let nodes = self.perft.count(&position.play_unchecked(first), depth - 1)?;
            total += nodes;
            self.say(format_args!("{uci}: {nodes}"))?;
        }
        self.say(format_args!("\nNodes searched: {total}\n"))
    }
}

fn diagram(position: &Position) -> String {
    let mut text = format!("\n{RULE}\n");
    for rank in (0..=Color::Black.back_rank()).rev() {
        for square in Bitboard::rank(rank) {
            _ = write!(text, " | {}", position.piece_at(square).map_or(' ', |piece| piece.letter()));
        }
        _ = writeln!(text, " | {}\n{RULE}", rank + 1);
    }
    let checkers: String = position.checkers().iter().map(|square| format!("{square} ")).collect();
    let key = position.zobrist_hash();
    text + &format!(
        "   a   b   c   d   e   f   g   h\n\nFen: {position}\nKey: {key:016X}\nCheckers: {checkers}"
    )
}
