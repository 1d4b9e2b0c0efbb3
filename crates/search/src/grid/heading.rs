//! The lines that may stand above a drawing.

use super::GridError;

/// Longer lines are rows.
const LONGEST: usize = 1 << 12;

/// A first line of one or two numbers. Only the rest can tell whether it is a size or a row of digits.
#[derive(Clone, Debug)]
pub(super) struct SizeLine {
    pub(super) text: String,
    pub(super) number: u64,
    sides: Vec<u32>,
}

impl SizeLine {
    pub(super) fn read(text: &str, number: u64) -> Option<Self> {
        let line = Some(text).filter(|line| line.len() <= LONGEST)?;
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

/// The four lines above a Moving AI map, the usual format of pathfinding benchmarks.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct MapHeader {
    files: Option<u64>,
    ranks: Option<u64>,
    pub(super) is_complete: bool,
}

impl MapHeader {
    pub(super) const FIRST_LINE: &str = "type octile";

    /// Reads a line after the first.
    pub(super) fn read(&mut self, text: &str, line: u64) -> Result<(), GridError> {
        let (word, rest) = text.split_once([' ', '\t']).unwrap_or((text, ""));
        let side = rest.trim_ascii().parse().ok();
        match (word, self.files, self.ranks) {
            ("width", None, _) if side.is_some() => self.files = side,
            ("height", _, None) if side.is_some() => self.ranks = side,
            ("map", Some(_), Some(_)) if rest.is_empty() => self.is_complete = true,
            _ => return Err(GridError::MapHeader { line }),
        }
        Ok(())
    }

    pub(super) fn check(self, files: u64, ranks: u64) -> Result<(), GridError> {
        let (width, height) = self.files.zip(self.ranks).ok_or(GridError::Empty)?;
        if (width, height) == (files, ranks) {
            Ok(())
        } else {
            Err(GridError::MapSize { width, height, files, ranks })
        }
    }
}
