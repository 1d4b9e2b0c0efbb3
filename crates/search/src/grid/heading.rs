//! The lines that may stand above a drawing.

/// Longer lines are rows.
const LONGEST: usize = 1 << 12;

/// A first line of one or two numbers. Only the rest can tell whether it is a size or a row of digits.
#[derive(Clone, Debug)]
pub(super) struct SizeLine {
    pub(super) text: Vec<u8>,
    pub(super) number: u64,
    sides: Vec<u32>,
}

impl SizeLine {
    pub(super) fn read(text: &[u8], number: u64) -> Option<Self> {
        let line = str::from_utf8(text).ok().filter(|line| line.len() <= LONGEST)?;
        let words = line.split([' ', '\t', ',', ';', 'x', '×']).filter(|word| !word.is_empty());
        let side = |word: &str| word.parse().ok().filter(|_| !word.starts_with(['0', '+']));
        let sides: Vec<_> = words.map(side).collect::<Option<_>>()?;
        matches!(sides.len(), 1 | 2).then(|| Self { text: text.into(), number, sides })
    }

    /// Whether it gives both sides, in either order.
    pub(super) fn gives(&self, files: usize, ranks: usize) -> bool {
        let first = self.sides[0] as usize;
        let last = self.sides[self.sides.len() - 1] as usize;
        [(files, ranks), (ranks, files)].contains(&(first, last))
    }

    pub(super) fn is_one_number(&self) -> bool {
        self.sides.len() == 1
    }

    /// Whether it gives only the number of rows.
    pub(super) fn counts(&self, ranks: usize) -> bool {
        self.sides == [ranks as u32]
    }
}

/// Whether it is this line of the header of a Moving AI map, the usual format of pathfinding benchmarks.
pub(super) fn is_map_header(text: &[u8], line: u64) -> bool {
    match line {
        1 => text == b"type octile",
        2 | 3 => text.starts_with(b"height ") || text.starts_with(b"width "),
        _ => line == 4 && text == b"map",
    }
}
