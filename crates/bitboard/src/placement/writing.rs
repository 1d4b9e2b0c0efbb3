//! Writing the first field of a FEN. The plain loop mispredicts on most squares:
//!
//! ```text
//! for square in rank { if it is empty { gap += 1 } else { write any gap, then the letter } }
//! ```
//!
//! But the occupied squares of a rank decide its digits, and where its letters go. So each rank is copied
//! from a table, and then the letters are put in.

use super::Placement;

/// Bytes that hold any FEN, and the eight of a rank's text wherever that starts.
pub(super) const ROOM: usize = 128;

/// By the bits of a piece's role, counted from 0, and 8 for Black's.
const LETTERS: [u8; 16] = *b"PNBRQK??pnbrqk??";

#[derive(Clone, Copy)]
struct RankText {
    /// With gaps for the letters.
    digits: [u8; 8],
    len: u8,
    /// For each file that is occupied, where its letter goes.
    places: [u8; 8],
}

/// For each set of occupied files.
static RANK_TEXTS: [RankText; 256] = {
    let mut texts = [RankText { digits: [b'0'; 8], len: 0, places: [0; 8] }; 256];
    let mut nth = 0;
    while nth < 256 * 8 {
        let occupied = nth / 8;
        let file = nth % 8;
        let text = &mut texts[occupied];
        let is_empty = occupied >> file & 1 == 0;
        let widens_gap = is_empty && file > 0 && occupied >> (file - 1) & 1 == 0;
        text.len += !widens_gap as u8;
        text.places[file] = text.len - 1;
        text.digits[text.len as usize - 1] += is_empty as u8;
        nth += 1;
    }
    texts
};

impl Placement {
    /// Writes the first field of a FEN without the cost of `Display`, and gives its length.
    #[doc(hidden)]
    #[inline]
    pub fn write_ascii(&self, room: &mut [u8; ROOM]) -> usize {
        const EACH_BYTE: u64 = u64::from_le_bytes([1; 8]);
        let mut places = [[0; 8]; 8];
        let mut len = 0;
        for (places, occupied) in places.iter_mut().zip(self.occupied().bits().to_le_bytes()).rev() {
            let text = &RANK_TEXTS[usize::from(occupied)];
            room[len..][..8].copy_from_slice(&text.digits);
            *places = (u64::from_le_bytes(text.places) + len as u64 * EACH_BYTE).to_le_bytes();
            len += usize::from(text.len);
            room[len] = b'/';
            len += 1;
        }

        let [_, knights, bishops, rooks, queens, kings] = self.roles;
        let planes = [knights | rooks | kings, bishops | rooks, queens | kings, self.colors[1]];
        for square in self.occupied() {
            let code =
                planes.iter().rev().fold(0, |code, plane| 2 * code + usize::from(plane.contains(square)));
            room[usize::from(places.as_flattened()[square.index()]) % ROOM] = LETTERS[code];
        }
        // Without the slash after the last rank.
        len - 1
    }
}
