//! What `Board` has beyond `Chess`: only valid positions, Chess960, the cause of each refusal, and pictures.

use knightmoves_draw::Style;
use knightmoves_position::pgn::{MainLine, MoveText};
use knightmoves_position::{Illegality, Move, MoveError, Position, Role, Square, Uci, Variant, pasted_fen};
use wasm_bindgen::prelude::*;

use super::{Result, error, invalid, parse};
use crate::native_board::NativeBoard;
use crate::record::{self, Sequence};

#[wasm_bindgen(getter_with_clone)]
#[derive(Debug)]
pub struct Pgn {
    /// Each name, and then its value.
    #[wasm_bindgen(readonly)]
    pub tags: Vec<String>,
    #[wasm_bindgen(readonly)]
    pub result: Option<String>,
    #[wasm_bindgen(readonly)]
    pub fen: String,
    #[wasm_bindgen(readonly)]
    pub chess960: bool,
    /// A [`record`] on each line.
    #[wasm_bindgen(readonly)]
    pub records: String,
    /// That of the start and of each move, each followed by a NUL.
    #[wasm_bindgen(readonly)]
    pub comments: String,
}

/// Text without a game gives the usual start.
#[wasm_bindgen(js_name = readPgn)]
pub fn read_pgn(text: &str, chess960: bool) -> Result<Pgn> {
    let text = text.as_bytes();
    let mut game = MainLine::default();
    game.read_alone(text, Position::start(Variant::chess960_if(chess960)))
        .map_err(|fault| error(format_args!("Invalid PGN: {}", fault.in_text(text))))?;
    let string = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    let mut comments = Vec::new();
    for plies in 0..=game.moves().len() {
        let comment = game.comment(plies, text).unwrap_or_default();
        comments.extend(comment.iter().map(|&byte| if byte == 0 { b' ' } else { byte }).chain([0]));
    }
    Ok(Pgn {
        tags: game.tags(text).flat_map(|tag| [string(tag.name()), string(&tag.value())]).collect(),
        result: game.result(text).as_deref().map(string),
        fen: game.start().to_string(),
        chess960: game.start().variant().is_chess960(),
        records: record::lines((*game.start()).into(), game.moves(), Sequence::InTurn),
        comments: string(&comments),
    })
}

/// The FEN in full, if its position is valid.
#[wasm_bindgen(js_name = validFen)]
pub fn valid_fen(fen: &str, chess960: bool) -> Result<String> {
    let position = Position::from_fen(pasted_fen(fen), Variant::chess960_if(chess960));
    Ok(position.map_err(|cause| invalid("FEN", fen, cause))?.to_string())
}

#[wasm_bindgen(js_name = squareName)]
pub fn square_name(text: &str) -> Result<String> {
    Ok(parse::<Square>("square", text)?.to_string())
}

#[wasm_bindgen(js_name = pieceLetter)]
pub fn piece_letter(text: &str) -> Result<char> {
    Ok(read_role(text)?.letter().to_ascii_lowercase())
}

#[wasm_bindgen]
impl NativeBoard {
    /// Throws the reason why [`NativeBoard::play`] refuses a move, if it can tell.
    pub fn explain(&self, text: &str) -> Result<()> {
        let Ok(position) = self.state.position() else { return Ok(()) };
        let word = MoveText::new(text.trim().as_bytes());
        word.find(position).map(drop).map_err(|cause| match word.illegality(position) {
            Some(reason) => invalid("move", text, reason),
            None => invalid("move", text, cause),
        })
    }

    /// The UCI of a move between two squares. Boards on a page name a queen with every move, so the promotion
    /// counts only where one is due.
    pub fn uci(&self, from: &str, to: &str, promotion: Option<String>) -> Result<String> {
        let mut uci = Uci { from: parse("square", from)?, to: parse("square", to)?, promotion: None };
        match self.state.position()?.find_move(uci) {
            Err(MoveError::MissingPromotion) => {
                uci.promotion = promotion.as_deref().map(read_role).transpose()?
            }
            // A king that is dropped on its rook goes back, as with chess.js.
            Ok(found) if found.to() != uci.to && !self.state.setup().variant.is_chess960() => {
                return Err(invalid("move", &uci.to_string(), Illegality::OwnPiece(uci.to)));
            }
            _ => {}
        }
        Ok(uci.to_string())
    }

    #[wasm_bindgen(js_name = isValid)]
    pub fn is_valid(&self) -> bool {
        self.state.position().is_ok()
    }

    /// A picture, with the squares of a move in UCI marked.
    pub fn svg(&self, marked: Option<String>, is_flipped: bool, legal_moves: bool) -> String {
        let setup = self.state.setup();
        let marks = marked.and_then(|uci| uci.parse().ok()).map(|uci: Uci| [uci.from, uci.to]);
        let arrows = if legal_moves { self.state.legal_moves() } else { Default::default() };
        let ends = |legal: Move| [legal.from(), legal.to()];
        let style = Style { is_flipped, is_question: false };
        style.position(&setup.placement, setup.turn, marks, arrows.into_iter().map(ends))
    }
}

fn read_role(text: &str) -> Result<Role> {
    let role = text.parse().ok().and_then(Role::from_letter);
    role.ok_or_else(|| invalid("piece", text, "expected p, n, b, r, q or k"))
}
