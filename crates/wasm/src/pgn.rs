//! The main line of a game as it is written, for `js/pgn.ts` to play.

use knightmoves_position::pgn::{Token, tokens_of_game};
use wasm_bindgen::prelude::*;

use crate::{Result, error};

/// In the input's own text, it turns into a space.
const SEPARATOR: u8 = 0;

/// Each item is a letter for its kind, its text and a NUL: `n` and `v` for a tag's name and value, `m` for a move,
/// `c` for a comment and `r` for the result.
#[wasm_bindgen(js_name = pgnItems)]
pub fn pgn_items(text: &str) -> Result<String> {
    let text = text.as_bytes();
    let mut items = Vec::with_capacity(text.len());
    let mut add = |kind: u8, item: &[u8]| {
        items.push(kind);
        items.extend(item.iter().map(|&byte| if byte == SEPARATOR { b' ' } else { byte }));
        items.push(SEPARATOR);
    };
    let mut depth = 0usize;
    for token in tokens_of_game(text) {
        let (token, end) =
            token.map_err(|fault| error(format_args!("Invalid PGN: {}", fault.in_text(text))))?;
        match token {
            Token::VariationStart => depth += 1,
            Token::VariationEnd => depth = depth.saturating_sub(1),
            _ if depth > 0 => {}
            Token::Tag(tag) => {
                add(b'n', tag.name());
                add(b'v', &tag.value());
            }
            Token::Move(word) => add(b'm', word.as_bytes()),
            Token::Comment(comment) => {
                let before = text[..end].strip_suffix(b"}").and_then(|rest| rest.strip_suffix(comment));
                let is_in_braces = before.is_some_and(|rest| rest.ends_with(b"{"));
                add(b'c', if is_in_braces { comment } else { comment.trim_ascii() });
            }
            Token::Result(result) => add(b'r', result.as_bytes()),
            _ => {}
        }
    }
    Ok(String::from_utf8_lossy(&items).into_owned())
}
