//! What a drawing may hold besides squares: labels, ruled lines, and spaces that could be its floor. Each reads
//! as squares well enough, so only the whole drawing shows it.

use super::GridError;
use super::legend::BLANK;
use super::ranks::Ranks;
use super::row::Layout;

/// What lines are ruled with.
const RULES: &[u8] = b"+-=_~";
/// Fewer squares in the order of the alphabet, or fewer dashes, may be chance.
const SHORTEST_RUN: usize = 3;
/// Single characters label no more rows than there are letters.
const MOST_LABELLED: usize = 27;

#[derive(Clone, Debug, Default)]
pub(super) struct Doubts {
    /// The line of the top row, if that may be labels, and the same for the row that came last.
    labels: [Option<u64>; 2],
    /// The first and last square of each row.
    edges: [Vec<u8>; 2],
    /// The first line that may be ruled, and the squares of all such.
    rule: Option<u64>,
    ruled_squares: usize,
    /// The length of the longest line of only spaces around the drawing.
    spaces: usize,
    /// Whether some line has no space past its last square.
    has_tight_line: bool,
    /// Whether some row starts with a free square.
    is_open_on_left: bool,
}

impl Doubts {
    pub(super) fn note_row(&mut self, row: &[u8], line: u64, is_free: impl Fn(u8) -> bool) {
        let (Some(&first), Some(&last)) = (row.first(), row.last()) else { return };
        self.labels[1] = are_labels(row).then_some(line);
        if self.edges[0].is_empty() {
            self.labels[0] = self.labels[1];
        }
        if self.edges[0].len() <= MOST_LABELLED {
            self.edges[0].push(first);
            self.edges[1].push(last);
        }
        if row.len() >= SHORTEST_RUN && row.iter().all(|&code| RULES.contains(&code) && is_free(code)) {
            self.rule = self.rule.or(Some(line));
            self.ruled_squares += row.len();
        }
        self.is_open_on_left |= is_free(first);
    }

    pub(super) fn note_blank_line(&mut self, text: &str) {
        self.spaces = self.spaces.max(text.bytes().take_while(|&byte| byte == b' ').count());
    }

    pub(super) fn note_line_end(&mut self, has_spare_space: bool) {
        self.has_tight_line |= !has_spare_space;
    }

    /// `takes_spaces` tells whether a space can be a square at all.
    pub(super) fn check(&self, ranks: &Ranks, layout: Layout, takes_spaces: bool) -> Result<(), GridError> {
        if let Some(line) = self.labels[0].or(self.labels[1]) {
            return Err(GridError::LabelRow { line });
        }
        let is_labelled = |edge: &Vec<u8>| {
            let upwards = Vec::from_iter(edge.iter().rev().copied());
            edge.len() <= MOST_LABELLED && (are_labels(edge) || upwards[0] == b'1' && are_labels(&upwards))
        };
        if self.edges.iter().any(|edge| !edge.is_empty() && is_labelled(edge)) {
            return Err(GridError::LabelColumn);
        }
        if let Some(line) = self.rule
            && RULES.iter().map(|&code| ranks.marks.count(code)).sum::<usize>() == self.ruled_squares
            && (ranks.has_blank || ranks.has_floor(RULES))
        {
            return Err(GridError::Rule { line });
        }
        let lacks_floor = !ranks.has_floor(&[]) && !ranks.marks.is_empty();
        let is_in_doubt = match layout {
            Layout::Spaced => lacks_floor,
            Layout::Packed { indent } if takes_spaces => {
                let has_spare_row = self.spaces >= indent + ranks.files;
                let has_spare_column =
                    !self.has_tight_line || ranks.has_blank && indent > 0 && self.is_open_on_left;
                (ranks.has_blank || lacks_floor) && (has_spare_row || has_spare_column)
            }
            _ => false,
        };
        if is_in_doubt { Err(GridError::Spaces) } else { Ok(()) }
    }
}

/// Whether the codes count up from `a`, `A`, `0` or `1`, perhaps after an empty corner.
pub(super) fn are_labels(codes: &[u8]) -> bool {
    let labels = codes.strip_prefix(&[BLANK]).unwrap_or(codes);
    let counts_up = |pair: &[u8]| pair[1] == pair[0].wrapping_add(1) || pair == b"90";
    codes.len() >= SHORTEST_RUN && b"aA01".contains(&labels[0]) && labels.windows(2).all(counts_up)
}
