//! What the characters of a drawing mean. In a row, each has a code of one byte.

use knightmoves_base::text::normalized;

use super::GridError;

/// The code of a space or an empty cell.
pub(super) const BLANK: u8 = b' ';
pub(super) const DOT: u8 = b'.';
pub(super) const HASH: u8 = b'#';
/// Characters outside ASCII get their codes from here on, in the order in which they come.
const FIRST_WIDE: u8 = 0x80;
/// They stand for the characters that come when all other codes are taken.
const OTHER_FREE: u8 = 0xfe;
const OTHER_WALL: u8 = 0xff;
/// What a Moving AI map cannot be walked on: the outside, trees and water.
const TERRAIN_WALLS: &str = "@OTW";
/// It ends old DOS files.
pub(super) const CTRL_Z: char = '\x1a';

#[derive(Clone, Debug)]
pub(super) struct Legend {
    /// With `None`, it is `#`, and only `.` and letters are free.
    pub(super) walls: Option<String>,
    /// For each code.
    is_wall: [bool; 256],
    wide: Vec<char>,
}

impl Default for Legend {
    fn default() -> Self {
        let mut legend = Self::with_walls("#");
        legend.walls = None;
        legend
    }
}

impl Legend {
    pub(super) fn with_walls(walls: &str) -> Self {
        let walls = tidied(walls);
        let is_wall = std::array::from_fn(|code| {
            code == usize::from(OTHER_WALL)
                || (code as u8).is_ascii() && walls.contains(char::from(code as u8))
        });
        Self { walls: Some(walls), is_wall, wide: Vec::new() }
    }

    pub(super) fn add_terrain(&mut self) {
        *self = Self::with_walls(&[self.walls.as_deref().unwrap_or("#"), TERRAIN_WALLS].concat());
    }

    #[inline]
    pub(super) fn is_wall(&self, code: u8) -> bool {
        self.is_wall[usize::from(code)]
    }

    /// Whether a character is an ASCII one that is no wall, and so may separate or pad.
    pub(super) fn is_spare(&self, character: char) -> bool {
        character.is_ascii() && !self.is_wall(character as u8)
    }

    pub(super) fn is_blank(&self, character: char) -> bool {
        matches!(character, ' ' | '\t' | CTRL_Z) && self.is_spare(character)
    }

    /// The code of a character that is in the drawing, unless it shares that with others.
    pub(super) fn known_code(&self, character: char) -> Option<u8> {
        let wide =
            || self.wide.iter().position(|&known| known == character).map(|nth| FIRST_WIDE + nth as u8);
        character.is_ascii().then_some(character as u8).or_else(wide)
    }

    /// The character of a code, unless several share that.
    pub(super) fn character(&self, code: u8) -> Option<char> {
        match code.checked_sub(FIRST_WIDE) {
            Some(nth) => self.wide.get(usize::from(nth)).copied(),
            None => Some(code.into()),
        }
    }

    /// The code of a square that stands at a line, and at the column that is worked out if it is at fault.
    #[inline]
    pub(super) fn code(&mut self, found: char, line: u64, column: impl Fn() -> u64) -> Result<u8, GridError> {
        if found.is_ascii() && (self.is_wall(found as u8) || found == '.' || found.is_ascii_alphabetic()) {
            return Ok(found as u8);
        }
        let Some(walls) = &self.walls else {
            return Err(GridError::Symbol { line, column: column(), found });
        };
        let is_wall = !found.is_ascii() && walls.contains(found);
        if !is_wall && (found.is_control() || found == char::REPLACEMENT_CHARACTER) {
            return Err(GridError::NotText { line, column: column(), found });
        }
        if let Some(code) = self.known_code(found) {
            return Ok(code);
        }
        let code = FIRST_WIDE + self.wide.len() as u8;
        if code == OTHER_FREE {
            return Ok(if is_wall { OTHER_WALL } else { OTHER_FREE });
        }
        self.wide.push(found);
        self.is_wall[usize::from(code)] = is_wall;
        Ok(code)
    }

    /// Whether a character is no wall, and of those that are drawn around or between squares.
    #[inline]
    pub(super) fn is_frame(&self, character: char) -> bool {
        const BOX_DRAWING: std::ops::RangeInclusive<char> = '\u{2500}'..='\u{257f}';
        let is_such = matches!(character, '|' | '"' | '\'' | '[' | ']' | '{' | '}' | ',' | ';')
            || BOX_DRAWING.contains(&character);
        is_such && self.walls.as_ref().is_some_and(|walls| !walls.contains(character))
    }
}

/// The text with ASCII for its full-width forms and unusual spaces, and without the characters that have no
/// width: a byte order mark, and the selectors that follow an emoji.
pub(crate) fn tidied(text: &str) -> String {
    normalized(&text.replace(['\u{feff}', '\u{fe0e}', '\u{fe0f}'], "")).into_owned()
}
