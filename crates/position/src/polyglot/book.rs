//! Reading a book.

use super::{key, uci};
use crate::{BoardState, Move};

/// A move of a book.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Entry {
    /// The [`key`] of its position.
    pub key: u64,
    /// The move; see [`uci`] and [`move_bits`](super::move_bits).
    pub move_bits: u16,
    /// How often it is to be chosen, beside the others of its position.
    pub weight: u16,
    /// For an engine's own use.
    pub learn: u32,
}

impl Entry {
    /// The bytes of an entry.
    pub const SIZE: usize = 16;

    fn from_bytes(bytes: &[u8; Self::SIZE]) -> Self {
        let bits = u128::from_be_bytes(*bytes);
        Self {
            key: (bits >> 64) as u64,
            move_bits: (bits >> 48) as u16,
            weight: (bits >> 32) as u16,
            learn: bits as u32,
        }
    }

    /// As a book has it.
    pub fn to_bytes(self) -> [u8; Self::SIZE] {
        let rest = u64::from(self.move_bits) << 48 | u64::from(self.weight) << 32 | u64::from(self.learn);
        (u128::from(self.key) << 64 | u128::from(rest)).to_be_bytes()
    }
}

/// Why some bytes are no Polyglot book. Entries count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BookError {
    /// They end within an entry.
    #[error("it is cut short, or no Polyglot book: its size is not a multiple of 16 bytes")]
    Size,
    /// This entry has a lower key than the one before.
    #[error("it is damaged, or no Polyglot book: entry {0} is out of order")]
    Order(usize),
    /// This entry promotes to no piece.
    #[error("it is damaged, or no Polyglot book: entry {0} has no move")]
    Move(usize),
}

/// A Polyglot book in memory: entries in the order of their keys.
///
/// ```
/// use knightmoves_position::BoardState;
/// use knightmoves_position::polyglot::{self, Book, Entry};
///
/// let start = BoardState::default();
/// let entry = Entry { key: polyglot::key(&start), move_bits: 0x031c, weight: 7, learn: 0 };
/// let book = Book::new(entry.to_bytes())?;
/// book.check()?;
/// let (first, weight) = book.moves(&start).next().expect("a move");
/// assert_eq!((start.san(first).as_str(), weight), ("e4", 7));
/// # Ok::<(), polyglot::BookError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Book<B>(B);

impl<B: AsRef<[u8]>> Book<B> {
    /// Takes the bytes of a book, and looks at none of them.
    ///
    /// # Errors
    ///
    /// [`BookError::Size`].
    pub fn new(bytes: B) -> Result<Self, BookError> {
        if bytes.as_ref().len().is_multiple_of(Entry::SIZE) { Ok(Self(bytes)) } else { Err(BookError::Size) }
    }

    fn raw_entries(&self) -> &[[u8; Entry::SIZE]] {
        self.0.as_ref().as_chunks().0
    }

    /// All its entries.
    pub fn entries(&self) -> impl ExactSizeIterator<Item = Entry> {
        self.raw_entries().iter().map(Entry::from_bytes)
    }

    /// The entry at an index.
    pub fn get(&self, index: usize) -> Option<Entry> {
        self.raw_entries().get(index).map(Entry::from_bytes)
    }

    /// Reads the whole book.
    ///
    /// # Errors
    ///
    /// The first entry that is damaged.
    pub fn check(&self) -> Result<(), BookError> {
        let mut last_key = 0;
        for (entry, nth) in self.entries().zip(1..) {
            if entry.key < core::mem::replace(&mut last_key, entry.key) {
                return Err(BookError::Order(nth));
            }
            // Some books keep a text under the key 0.
            if entry.key != 0 && uci(entry.move_bits).is_none() {
                return Err(BookError::Move(nth));
            }
        }
        Ok(())
    }

    /// The index of the first entry whose key is not less than this one.
    pub fn first_index(&self, key: u64) -> usize {
        self.raw_entries().partition_point(|bytes| Entry::from_bytes(bytes).key < key)
    }

    /// The legal moves that it has for a valid position, each with its weight.
    pub fn moves(&self, state: &BoardState) -> impl Iterator<Item = (Move, u16)> {
        let key = key(state);
        let later = self.raw_entries()[self.first_index(key)..].iter().map(Entry::from_bytes);
        let legal = |entry: Entry| {
            Some((state.position().ok()?.find_move(uci(entry.move_bits)?).ok()?, entry.weight))
        };
        later.take_while(move |entry| entry.key == key).filter_map(legal)
    }
}
