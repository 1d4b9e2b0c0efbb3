//! The move that an object or a text means on a board.

use knightmoves_position::{Bitboard, CastlingSide, Move, MoveError, Role, Square};
use pyo3::prelude::*;

use super::order::castling_targets;
use super::state::State;
use crate::chess_move::{Fields, error_of_kind, quoted};

const NULL_MOVES: [&str; 4] = ["--", "Z0", "0000", "@@@@"];
/// The file of the king in standard chess.
const E_FILE: u8 = 4;

/// A pseudo-legal or null move of the present position.
#[derive(Clone, Copy, Debug)]
pub struct Found {
    pub played: Move,
    /// Whether it leaves the mover in no check.
    pub is_legal: bool,
}

impl Found {
    pub const fn legal(played: Move) -> Self {
        Self { played, is_legal: true }
    }
}

impl State {
    /// Castling is found by the king's square or the rook's.
    #[inline]
    pub fn look_up(&self, fields: Fields) -> Option<Found> {
        let uci = fields.uci()?;
        match self.now().position().map(|position| position.find_move(uci)) {
            Ok(Ok(played)) => Some(Found::legal(played)),
            _ => self.look_up_slowly(fields),
        }
    }

    #[inline(never)]
    fn look_up_slowly(&self, fields: Fields) -> Option<Found> {
        let state = self.now();
        if fields == Fields::NULL {
            return Some(Found { played: Move::NULL, is_legal: !state.is_check() });
        }
        let played = state.find_pseudo_legal(fields.uci()?)?;
        Some(Found { played, is_legal: state.is_legal(played) })
    }

    /// Like [`State::look_up`], for a move that could be listed: not null, and in Chess960 castling onto the rook.
    #[inline]
    pub fn look_up_listed(&self, fields: Fields) -> Option<Found> {
        let is_spelled =
            |found: &Found| !self.setup().variant.is_chess960() || self.spelled(*found) == fields;
        self.look_up(fields).filter(|found| found.played != Move::NULL && is_spelled(found))
    }

    /// The move that may be pushed.
    #[inline]
    pub fn find(&self, fields: Fields) -> PyResult<Found> {
        self.playable()?;
        let found = self.look_up(fields).filter(|found| found.is_legal || !self.is_strict);
        found.ok_or_else(|| self.refusal(MoveError::Illegal, "move", &fields.to_string()))
    }

    pub fn parse_uci(&self, text: &str) -> PyResult<Found> {
        if self.is_strict && !NULL_MOVES.contains(&text) {
            let found = self.position()?.parse_uci(text);
            return found.map(Found::legal).map_err(|error| self.refusal(error, "uci", text));
        }
        let fields = if self.is_strict { Fields::NULL } else { Fields::parse(text)? };
        if fields == Fields::NULL {
            return self.find(fields);
        }
        let found =
            if fields.from.file() == E_FILE { self.look_up(fields) } else { self.look_up_listed(fields) };
        found.filter(|found| found.is_legal).ok_or_else(|| self.refusal(MoveError::Illegal, "uci", text))
    }

    #[inline]
    pub fn parse_san(&self, text: &str) -> PyResult<Found> {
        let found =
            if self.is_strict { self.position()?.parse_san(text) } else { self.parse_plain_san(text) };
        match found {
            Ok(played) => Ok(Found::legal(played)),
            Err(_) if NULL_MOVES.contains(&text) => self.find(Fields::NULL),
            Err(error) => Err(self.refusal(error, "san", text)),
        }
    }

    /// Takes no more spellings than python-chess does, and serves any board.
    fn parse_plain_san(&self, text: &str) -> Result<Move, MoveError> {
        let text = text.strip_suffix(['+', '#']).unwrap_or(text);
        let side = match text {
            "O-O" | "0-0" => CastlingSide::King,
            "O-O-O" | "0-0-0" => CastlingSide::Queen,
            _ => return self.find_step(Step::parse(text.as_bytes()).ok_or(MoveError::Invalid)?),
        };
        self.now()
            .legal_moves()
            .into_iter()
            .find(|legal| legal.castling() == Some(side))
            .ok_or(MoveError::Illegal)
    }

    fn find_step(&self, Step { role, file, rank, to, promotion }: Step) -> Result<Move, MoveError> {
        let legal = |from| {
            let found = self.look_up_listed(Fields { promotion, ..Fields::plain(from, to) });
            found.filter(|found| found.is_legal).map(|found| found.played)
        };
        if let (None, Some(from)) = (role, file.zip(rank).and_then(|(file, rank)| Square::new(file, rank))) {
            return legal(from).ok_or(MoveError::Illegal);
        }
        let setup = self.setup();
        let file = file.or(role.is_none().then_some(to.file()));
        let role = role.unwrap_or(Role::Pawn);
        let named = file.map_or(Bitboard::FULL, Bitboard::file) & rank.map_or(Bitboard::FULL, Bitboard::rank);
        let origins = named & setup.placement.by_role(role) & setup.placement.by_color(setup.turn);
        let may_reach = |&from: &Square| match role {
            Role::Pawn => true,
            Role::King => castling_targets(self.now(), from, to.into()).is_empty(),
            _ => setup.placement.attacks_from(from).contains(to),
        };
        let mut moves = origins.iter().filter(may_reach).filter_map(legal);
        let first = moves.next().ok_or(MoveError::Illegal)?;
        if moves.next().is_some() { Err(MoveError::Ambiguous) } else { Ok(first) }
    }

    /// Starts as python-chess's errors do, since scripts test for "illegal san".
    #[cold]
    pub fn refusal(&self, error: MoveError, notation: &str, text: &str) -> PyErr {
        let start = |kind| format!("{kind} {notation}: {}", quoted(text));
        let message = match error {
            MoveError::Invalid => start("invalid"),
            MoveError::Ambiguous => format!("{} in {}", start("ambiguous"), self.now()),
            _ => {
                let reason = self.reason(text).map(|reason| format!(" ({reason})")).unwrap_or_default();
                format!("{} in {}{reason}", start("illegal"), self.now())
            }
        };
        error_of_kind(error, message)
    }

    fn reason(&self, text: &str) -> Option<String> {
        let position = self.now().position().ok()?;
        match position.parse_move(text) {
            _ if NULL_MOVES.contains(&text) => Some("the king is in check".to_owned()),
            Err(MoveError::MissingPromotion) => Some("a promotion needs its piece".to_owned()),
            _ => position.why_illegal(text).map(|reason| reason.to_string()),
        }
    }
}

/// What SAN says of a move that is no castling.
struct Step {
    role: Option<Role>,
    file: Option<u8>,
    rank: Option<u8>,
    to: Square,
    promotion: Option<Role>,
}

impl Step {
    fn parse(text: &[u8]) -> Option<Self> {
        let piece = |letter: u8| Role::from_letter(letter.into()).filter(|&role| role != Role::Pawn);
        let (text, promotion) = match text {
            [rest @ .., b'=', letter] | [rest @ .., letter @ b'A'..=b'z'] => (rest, Some(piece(*letter)?)),
            _ => (text, None),
        };
        let (text, &[to_file, to_rank]) = text.split_last_chunk()?;
        let to = Square::new(to_file.wrapping_sub(b'a'), to_rank.wrapping_sub(b'1'))?;
        let mut text = text.strip_suffix(b"x").or(text.strip_suffix(b"-")).unwrap_or(text);
        let mut take = |first: u8, last: u8| {
            let (&byte, rest) = text.split_first().filter(|(byte, _)| (first..=last).contains(byte))?;
            text = rest;
            Some(byte - first)
        };
        let role = match take(b'A', b'Z') {
            Some(nth) => Some(piece(b'A' + nth)?),
            None => None,
        };
        let file = take(b'a', b'h');
        let rank = take(b'1', b'8');
        text.is_empty().then_some(Self { role, file, rank, to, promotion })
    }
}
