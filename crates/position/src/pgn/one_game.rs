//! The tokens of a text that has been cut out as one game.

use core::iter;

use super::layout::skip_spaces;
use super::token::Lexeme;
use super::{ErrorKind, Fault, Lexer, Token};

/// Each token of one game, with the index of the byte after it. Comments before its tags and after its result
/// belong to it too. Tokens go on after a fault, unless that is [`ErrorKind::SecondGame`].
///
/// ```
/// use knightmoves_position::pgn::{Token, tokens_of_game};
///
/// let last = tokens_of_game(b"1. e4 1-0 {on time}").last().expect("some tokens");
/// assert!(matches!(last, Ok((Token::Comment(b"on time"), 19))));
/// ```
pub fn tokens_of_game(text: &[u8]) -> impl Iterator<Item = Result<(Token<'_>, usize), Fault>> {
    let mut lexer = Lexer::new(text);
    lexer.begin(0);
    let mut has_result = false;
    let mut is_over = false;
    iter::from_fn(move || {
        while !is_over {
            let start = skip_spaces(text, lexer.at);
            let lexeme = match lexer.usual_tag().map(|place| Ok(Lexeme::Tag(place))).or_else(|| lexer.next())
            {
                None if skip_spaces(text, lexer.at) == text.len() => return None,
                Some(Err(fault)) => return Some(Err(fault)),
                Some(Ok(lexeme)) if !has_result || !matches!(lexeme, Lexeme::Move(_) | Lexeme::Tag(_)) => {
                    lexeme
                }
                _ => {
                    is_over = true;
                    return Some(Err(Fault::at(start, ErrorKind::SecondGame)));
                }
            };
            if matches!(lexeme, Lexeme::Result(_)) {
                has_result = true;
                lexer.resume();
            }
            if let Some(token) = lexeme.token(text) {
                return Some(Ok((token, lexer.at)));
            }
        }
        None
    })
}
