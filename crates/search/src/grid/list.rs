//! A drawing as a program writes it: `[[0, 1], [1, 0]]`, `{{0,1},{1,0}}` or `["S#", ".E"]`.

use super::GridError;
use super::legend::Legend;
use super::ranks::{Ranks, too_large};
use super::row::Line;
use crate::memory;

pub(super) const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];
/// A list of rows, each a list of cells.
const DEEPEST: usize = 2;

/// Each innermost list is a row, and so is a string that stands in the outer list.
#[derive(Clone, Debug, Default)]
pub(super) struct NestedList {
    depth: usize,
    /// The cells since the last bracket.
    row: Vec<u8>,
    /// Whether rows stand straight in the outer list, as strings.
    has_strings: bool,
    /// Whether a comma has come since the last item, so that another would leave an item out.
    wants_item: bool,
}

impl NestedList {
    pub(super) fn read(
        &mut self,
        line: Line,
        legend: &mut Legend,
        ranks: &mut Ranks,
    ) -> Result<(), GridError> {
        let mut characters = line.text.chars().zip(1..).peekable();
        let mut cell = 0;
        while let Some((found, column)) = characters.next() {
            let misplaced = GridError::List { line: line.number, column, found };
            let wants_item = std::mem::replace(&mut self.wants_item, false);
            match found {
                ' ' | '\t' => self.wants_item = wants_item,
                ',' | ';' if !wants_item => self.wants_item = true,
                _ if OPENING.contains(&found) && self.depth < DEEPEST && self.row.is_empty() => {
                    self.depth += 1;
                    self.wants_item = true;
                }
                _ if CLOSING.contains(&found) && self.depth > 0 => {
                    if self.depth == DEEPEST || !self.row.is_empty() {
                        self.end_row(line, legend, ranks)?;
                    }
                    self.depth -= 1;
                }
                _ if self.depth == 0 || ",;".contains(found) || OPENING.contains(&found) => {
                    return Err(misplaced);
                }
                _ => {
                    let start = self.row.len();
                    let is_quoted = matches!(found, '"' | '\'');
                    let mut push = |character, column| {
                        let code = legend.code(character, line.number, || column)?;
                        memory::push(&mut self.row, code).map_err(too_large)
                    };
                    if is_quoted {
                        loop {
                            let (character, column) = match characters.next().ok_or(misplaced)? {
                                (quote, _) if quote == found => break,
                                ('\\', _) => characters
                                    .next_if(|&(next, _)| "\\\"'".contains(next))
                                    .ok_or(misplaced)?,
                                other => other,
                            };
                            push(character, column)?;
                        }
                    } else {
                        push(found, column)?;
                    }
                    cell += 1;
                    let is_ended = |&(next, _): &(char, _)| " \t,;".contains(next) || CLOSING.contains(&next);
                    let is_one = self.row.len() == start + 1;
                    self.has_strings |= is_quoted && !is_one && start == 0 && self.depth == 1;
                    if self.has_strings {
                        self.end_row(line, legend, ranks)?;
                    } else if !is_one || !characters.peek().is_none_or(is_ended) {
                        return Err(GridError::LongCell { line: line.number, cell });
                    }
                }
            }
        }
        Ok(())
    }

    fn end_row(&mut self, line: Line, legend: &Legend, ranks: &mut Ranks) -> Result<(), GridError> {
        ranks.push(&self.row, line.number, legend)?;
        self.row.clear();
        Ok(())
    }

    pub(super) fn finish(&self) -> Result<(), GridError> {
        if self.depth > 0 { Err(GridError::OpenList) } else { Ok(()) }
    }
}
