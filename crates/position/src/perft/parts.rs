//! A count in parts, and the records that keep them.
//!
//! Users store records, so neither their text nor the way that a count is split may ever change.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use knightmoves_bitboard::{Color, Role};

use crate::{Perft, PerftError, Position};

/// The front goes a ply deeper while it has at most so many positions.
const FEW_PARTS: usize = 20_000;
/// A shallower count takes less time than its record.
const LEAST_DEPTH: u32 = 4;
const MARK: &str = "perft-v1";

/// A count, split into parts that can be counted in any order, in any process.
///
/// The parts are the distinct positions some plies down, so they depend only on the position and the depth.
/// A finished part has a record: one line of text, which names its count and carries a checksum.
///
/// ```
/// use knightmoves_position::{Perft, PerftParts, Position};
///
/// let mut records = Vec::new();
/// for worker in 1..=3 {
///     let mut parts = PerftParts::new(&Position::default(), 5)?;
///     for part in parts.shard(worker, 3)? {
///         records.push(parts.count(part, &Perft::default())?);
///     }
/// }
///
/// let mut joined = PerftParts::new(&Position::default(), 5)?;
/// records.iter().try_for_each(|record| joined.restore(record))?;
/// assert_eq!(joined.total()?, Some(4_865_609));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PerftParts {
    /// How every record of this count starts.
    heading: String,
    /// The depth below each part.
    depth: u32,
    parts: Vec<Part>,
}

#[derive(Clone, Debug)]
struct Part {
    position: Position,
    /// The sequences of moves that lead to the position.
    ways: u128,
    knowledge: Knowledge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Knowledge {
    Missing,
    /// The leaves by all ways.
    Nodes(u128),
    Disputed,
}

/// Why a line is not believed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum PerftRecordError {
    /// It is cut or changed, or no record at all.
    #[error("the line is damaged, or no record")]
    Damaged,
    /// It is sound, but of another count.
    #[error("the record is of another position or depth")]
    Foreign,
    /// It is sound, but so was another with a different number. The part has to be counted again.
    #[error("the record contradicts an earlier one")]
    Disputed,
}

impl PerftParts {
    /// Splits a count: from the start, into 72,078 parts at depth 8 and beyond.
    ///
    /// # Errors
    ///
    /// Past depth 64, or past `u128::MAX` leaves.
    pub fn new(position: &Position, depth: u32) -> Result<Self, PerftError> {
        if depth > Perft::MAX_DEPTH {
            return Err(PerftError::TooDeep);
        }
        let heading = format!("{MARK} root={:016x} depth={depth} part=", position.zobrist_hash());
        let parts = [Part { position: *position, ways: 1, knowledge: Knowledge::Missing }].into();
        let mut front = Self { heading, depth, parts };
        while front.depth > LEAST_DEPTH && front.parts.len() <= FEW_PARTS {
            front.deepen()?;
        }
        Ok(front)
    }

    fn deepen(&mut self) -> Result<(), PerftError> {
        let mut next = BTreeMap::new();
        for parent in &self.parts {
            for legal_move in parent.position.legal_moves() {
                let position = parent.position.play_unchecked(legal_move);
                let fresh = Part { position, ways: 0, knowledge: Knowledge::Missing };
                let part = next.entry(identity(&position)).or_insert(fresh);
                part.ways = part.ways.checked_add(parent.ways).ok_or(PerftError::Overflow)?;
            }
        }
        self.parts = next.into_values().collect();
        self.depth -= 1;
        Ok(())
    }

    /// The number of parts, which are numbered from 0.
    pub fn len(&self) -> usize {
        self.parts.len()
    }

    /// Whether every game ends above the parts.
    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    /// The parts of worker `nth`, from 1, out of so many. Neighbours are alike, so they are dealt out in turn.
    ///
    /// # Errors
    ///
    /// Unless `nth` is from 1 to `workers`.
    pub fn shard(
        &self,
        nth: usize,
        workers: usize,
    ) -> Result<impl ExactSizeIterator<Item = usize> + Clone + use<>, PerftError> {
        if !(1..=workers).contains(&nth) {
            return Err(PerftError::NoSuchShard);
        }
        Ok((nth - 1..self.len()).step_by(workers))
    }

    /// The leaves of a part, if it has been counted or restored.
    pub fn nodes(&self, part: usize) -> Option<u128> {
        match self.parts.get(part)?.knowledge {
            Knowledge::Nodes(nodes) => Some(nodes),
            Knowledge::Missing | Knowledge::Disputed => None,
        }
    }

    /// Counts a part, unless its number is known, and gives its record, without a line end.
    ///
    /// # Errors
    ///
    /// As [`Perft::count`].
    ///
    /// # Panics
    ///
    /// If there is no such part.
    pub fn count(&mut self, part: usize, perft: &Perft) -> Result<String, PerftError> {
        let Part { position, ways, .. } = self.parts[part];
        let nodes = match self.nodes(part) {
            Some(nodes) => nodes,
            None => perft.count(&position, self.depth)?.checked_mul(ways).ok_or(PerftError::Overflow)?,
        };
        self.parts[part].knowledge = Knowledge::Nodes(nodes);
        Ok(sealed(&format!("{}{}/{} nodes={nodes}", self.heading, part + 1, self.len())))
    }

    /// Takes a part's number from its record. White space round it is ignored, and repeats do no harm.
    ///
    /// # Errors
    ///
    /// If the line is not believed.
    pub fn restore(&mut self, record: impl AsRef<[u8]>) -> Result<(), PerftRecordError> {
        let record = str::from_utf8(record.as_ref().trim_ascii()).or(Err(PerftRecordError::Damaged))?;
        let body = record.rsplit_once(' ').map(|(body, _)| body).filter(|body| sealed(body) == record);
        let (part, nodes) =
            self.read(body.ok_or(PerftRecordError::Damaged)?).ok_or(PerftRecordError::Foreign)?;
        let knowledge = &mut self.parts[part].knowledge;
        if ![Knowledge::Missing, Knowledge::Nodes(nodes)].contains(knowledge) {
            *knowledge = Knowledge::Disputed;
            return Err(PerftRecordError::Disputed);
        }
        *knowledge = Knowledge::Nodes(nodes);
        Ok(())
    }

    fn read(&self, body: &str) -> Option<(usize, u128)> {
        let (number, rest) = body.strip_prefix(&self.heading)?.split_once('/')?;
        let (parts, nodes) = rest.split_once(" nodes=")?;
        let part = number.parse::<usize>().ok()?.checked_sub(1)?;
        (parts.parse() == Ok(self.len()) && part < self.len()).then_some((part, nodes.parse().ok()?))
    }

    /// The whole count, once every part is known.
    ///
    /// # Errors
    ///
    /// Past `u128::MAX` leaves.
    pub fn total(&self) -> Result<Option<u128>, PerftError> {
        let counts: Option<Vec<_>> = (0..self.len()).map(|part| self.nodes(part)).collect();
        counts
            .map(|counts| counts.into_iter().try_fold(0, u128::checked_add).ok_or(PerftError::Overflow))
            .transpose()
    }
}

fn sealed(body: &str) -> String {
    format!("{body} crc={:08x}", crc32fast::hash(body.as_bytes()))
}

/// Tells the positions of one ply apart, and orders them whatever the order of their moves.
fn identity(position: &Position) -> ([u64; 6], u64, u64, Option<usize>) {
    let placement = position.placement();
    (
        Role::ALL.map(|role| placement.by_role(role).bits()),
        placement.by_color(Color::White).bits(),
        position.0.castling_rooks.bits(),
        position.en_passant().map(|square| square.index()),
    )
}
