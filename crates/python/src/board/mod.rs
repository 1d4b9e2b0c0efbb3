//! The native part of `Board`: the methods that must be quick, or that hold a rule of chess.

mod base;
mod fen;
mod finding;
mod legal;
mod order;
mod perft;
mod state;

use knightmoves_draw::Style;
use knightmoves_position::{
    Bitboard, BoardState, Color, FEN_ROOM, Move, Outcome, Position, Role, San, Setup, Termination, Variant,
    polyglot,
};
use pyo3::exceptions::{PyIndexError, PyTypeError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{IntoPyDict, PyBool, PyDict, PyIterator, PyList, PyString, PyTuple, PyType};

pub use self::base::BaseBoardCore;
use self::fen::Start;
pub use self::fen::explain_fen;
pub use self::finding::Found;
pub use self::legal::LegalMoves;
use self::order::{Legality, Masks};
pub use self::perft::{Counter, Parts};
pub use self::state::State;
use self::state::Stretch;
use crate::chess_move::Fields;
use crate::number::Whole;
use crate::value_error;
use crate::values::{Mask, Side, SquareNumber};

type Object<'py> = Bound<'py, PyAny>;
type Moves<'py> = PyResult<Bound<'py, PyIterator>>;
type This<'py> = PyRef<'py, BoardCore>;
type ThisMut<'py> = PyRefMut<'py, BoardCore>;

/// The base of `Board`.
#[pyclass(subclass, extends = BaseBoardCore, module = "knightmoves._native")]
#[derive(Debug)]
pub struct BoardCore;

#[inline]
pub fn state<'a>(board: &'a This<'_>) -> &'a State {
    &board.as_super().0
}

#[inline]
pub fn state_mut<'a>(board: &'a mut ThisMut<'_>) -> &'a mut State {
    &mut board.as_super().0
}

/// Whether a board is of a class of the user's, whose own methods must then be called.
#[inline]
fn is_subclassed(board: &Bound<'_, BoardCore>) -> PyResult<bool> {
    static LENIENT: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    static STRICT: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let py = board.py();
    let is_exactly = |class: &Bound<'_, PyType>| board.get_type_ptr() == class.as_type_ptr();
    Ok(!is_exactly(LENIENT.import(py, "knightmoves._chess", "Board")?)
        && !is_exactly(STRICT.import(py, "knightmoves", "Board")?))
}

/// Reads a move and plays it, by the methods of these names in a subclass.
#[inline]
fn read_and_push<'py>(
    this: &Bound<'py, BoardCore>,
    text: &Bound<'py, PyString>,
    method: &str,
    read: fn(&State, &str) -> PyResult<Found>,
) -> PyResult<Object<'py>> {
    let py = this.py();
    if is_subclassed(this)? {
        let found = this.call_method1(method, (text,))?;
        return this.call_method1(intern!(py, "push"), (&found,)).map(|_| found);
    }
    let mut this = this.try_borrow_mut()?;
    let state = state_mut(&mut this);
    let found = read(state, text.to_str()?)?;
    let spelled = state.spelled(found);
    state.push(py, found)?;
    Ok(spelled.into_pyobject(py)?.into_any())
}

/// A move that a question is asked about. Only `knightmoves.Board` checks it.
#[inline]
fn asked(this: &This<'_>, object: &Object<'_>) -> PyResult<Fields> {
    let fields = Fields::read(object)?;
    if state(this).is_strict {
        state(this).find(fields)?;
    }
    Ok(fields)
}

#[inline]
fn takes_en_passant(state: &State, fields: Fields) -> bool {
    let Setup { placement, en_passant, .. } = state.now().written();
    en_passant == Some(fields.to)
        && placement.by_role(Role::Pawn).contains(fields.from)
        && fields.from.file() != fields.to.file()
        && fields.from.distance(fields.to) == 1
        && !placement.occupied().contains(fields.to)
}

/// The squares that a move changes, which for the null move are none.
#[inline]
fn touched(fields: Fields) -> Bitboard {
    Bitboard::from(fields.from) ^ Bitboard::from(fields.to)
}

#[inline]
fn san_of(this: &This<'_>, object: &Object<'_>) -> PyResult<San> {
    Ok(state(this).now().san(state(this).find(Fields::read(object)?)?.played))
}

fn masks(from_mask: Mask, to_mask: Mask) -> Masks {
    Masks { from: from_mask.0, to: to_mask.0 }
}

fn outcome(this: &This<'_>, claim_draw: bool) -> PyResult<Option<Outcome>> {
    let board = state(this).playable()?;
    Ok(if claim_draw { board.claimable_outcome() } else { board.outcome() })
}

fn has_reached(this: &This<'_>, termination: Termination) -> PyResult<bool> {
    Ok(state(this).playable()?.has_reached(termination))
}

fn counter(name: &str, number: Whole) -> PyResult<u32> {
    Ok(number.count(name)?.try_into().unwrap_or(u32::MAX))
}

#[pymethods]
impl BoardCore {
    /// The arguments are for `__init__`, which a subclass may have changed.
    #[new]
    #[classmethod]
    #[pyo3(signature = (*_args, **_keywords), text_signature = "(*args, **keywords)")]
    fn new(
        class: &Bound<'_, PyType>,
        _args: &Bound<'_, PyTuple>,
        _keywords: Option<&Bound<'_, PyDict>>,
    ) -> PyResult<PyClassInitializer<Self>> {
        Ok(PyClassInitializer::from(BaseBoardCore::of_class(class)?).add_subclass(Self))
    }

    /// Starts from a FEN, or with None from the empty board.
    #[pyo3(signature = (fen=Start::Usual, *, chess960=None))]
    fn __init__(this: &Bound<'_, Self>, fen: Start<'_>, chess960: Option<&Object<'_>>) -> PyResult<()> {
        let py = this.py();
        let variant = Variant::chess960_if(chess960.map_or(Ok(false), Object::is_truthy)?);
        let mut borrowed = this.try_borrow_mut()?;
        let state = state_mut(&mut borrowed);
        if !state.is_strict && is_subclassed(this)? {
            state.edit(|setup| setup.variant = variant);
            drop(borrowed);
            return fen.set_by_methods(this);
        }
        let with_variant = |mut setup: Setup| {
            setup.variant = variant;
            BoardState::from(setup)
        };
        let (start, promoted) = match fen {
            Start::Usual => (Position::start(variant).into(), Bitboard::EMPTY),
            Start::Fen(fen) if state.is_strict => fen::read_valid(&fen, variant)?,
            Start::Fen(fen) => {
                fen::read_any(&fen, variant).map(|(setup, promoted)| (with_variant(setup), promoted))?
            }
            Start::Empty if state.is_strict => {
                return Err(PyTypeError::new_err("fen: expected text; see Board.empty"));
            }
            Start::Empty => (with_variant(Setup::default()), Bitboard::EMPTY),
        };
        state.set(py, start, promoted)
    }

    /// Takes any FEN that is well formed, and keeps the move stack.
    fn _edit_fen(mut this: ThisMut<'_>, fen: &Bound<'_, PyString>) -> PyResult<()> {
        let state = state_mut(&mut this);
        let variant = Variant::chess960_if(state.setup().variant.is_chess960());
        let (mut read, promoted) = fen::read_any(fen, variant)?;
        if !state.is_strict {
            read.variant = variant;
        }
        state.edit(|setup| *setup = read);
        state.promoted = promoted;
        Ok(())
    }

    /// A copy with all the moves that were played, with none, or with so many of the last.
    #[pyo3(signature = (*, stack=None), text_signature = "($self, *, stack=True)")]
    fn copy<'py>(this: &Bound<'py, Self>, stack: Option<&Object<'_>>) -> PyResult<Object<'py>> {
        static NEW: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let py = this.py();
        let plies = match stack.filter(|stack| !stack.is(&*PyBool::new(py, true))) {
            Some(stack) => stack.extract()?,
            None => usize::MAX,
        };
        let copy = if is_subclassed(this)? {
            this.call_method0(intern!(py, "_blank"))?
        } else {
            let new =
                NEW.get_or_try_init(py, || py.get_type::<Self>().getattr("__new__").map(Bound::unbind))?;
            new.bind(py).call1((this.get_type(),))?
        };
        let copied = state(&this.try_borrow()?).with_last_moves(plies);
        copy.cast::<BaseBoardCore>()?.try_borrow_mut()?.0 = copied;
        Ok(copy)
    }

    /// What a pickle holds: see [`State::stretches`].
    fn _stretches(this: This<'_>) -> Vec<Stretch> {
        state(&this).stretches()
    }

    /// How the game has ended, and whether White won.
    fn _outcome(this: This<'_>, claim_draw: bool) -> PyResult<Option<(String, Option<bool>)>> {
        Ok(outcome(&this, claim_draw)?
            .map(|end| (end.termination().to_string(), end.winner().map(|winner| winner == Color::White))))
    }

    /// Whether the game has an outcome.
    #[pyo3(signature = (*, claim_draw=false))]
    fn is_game_over(this: &Bound<'_, Self>, claim_draw: bool) -> PyResult<bool> {
        if is_subclassed(this)? {
            let keywords = [("claim_draw", claim_draw)].into_py_dict(this.py())?;
            return Ok(!this.call_method("outcome", (), Some(&keywords))?.is_none());
        }
        Ok(outcome(&this.try_borrow()?, claim_draw)?.is_some())
    }

    /// As in python-chess, neither the moves that led to a position count, nor the variant.
    fn _is_like(this: This<'_>, other: This<'_>) -> bool {
        let [ours, theirs] = [this, other].map(|board| {
            let mut setup = *state(&board).setup();
            setup.variant = Variant::Standard;
            setup
        });
        ours == theirs
    }

    /// The legal moves.
    #[getter]
    fn legal_moves(this: Bound<'_, Self>) -> PyResult<LegalMoves> {
        LegalMoves::of(this)
    }

    /// True if White is to move.
    #[getter]
    fn turn(this: This<'_>) -> bool {
        state(&this).setup().turn == Color::White
    }

    #[setter]
    fn set_turn(mut this: ThisMut<'_>, turn: Side) {
        state_mut(&mut this).edit(|setup| setup.turn = turn.0);
    }

    /// Whether castling follows Chess960.
    #[getter]
    fn chess960(this: This<'_>) -> bool {
        state(&this).setup().variant.is_chess960()
    }

    #[setter]
    fn set_chess960(mut this: ThisMut<'_>, is_chess960: &Object<'_>) -> PyResult<()> {
        let variant = Variant::chess960_if(is_chess960.is_truthy()?);
        state_mut(&mut this).edit(|setup| setup.variant = variant);
        Ok(())
    }

    /// Half moves since the last capture or pawn move.
    #[getter]
    fn halfmove_clock(this: This<'_>) -> u32 {
        state(&this).setup().halfmove_clock
    }

    #[setter]
    fn set_halfmove_clock(mut this: ThisMut<'_>, plies: Whole) -> PyResult<()> {
        let plies = counter("halfmove_clock", plies)?;
        state_mut(&mut this).edit(|setup| setup.halfmove_clock = plies);
        Ok(())
    }

    /// The number of the move, from 1.
    #[getter]
    fn fullmove_number(this: This<'_>) -> u32 {
        state(&this).setup().fullmove_number
    }

    #[setter]
    fn set_fullmove_number(mut this: ThisMut<'_>, number: Whole) -> PyResult<()> {
        let number = counter("fullmove_number", number)?;
        state_mut(&mut this).edit(|setup| setup.fullmove_number = number);
        Ok(())
    }

    /// The square that a pawn has just crossed. `knightmoves.Board` has it only where it can be taken on.
    #[getter]
    fn ep_square(this: This<'_>) -> Option<usize> {
        state(&this).shown().en_passant.map(|square| square.index())
    }

    #[setter]
    fn set_ep_square(mut this: ThisMut<'_>, square: Option<SquareNumber>) {
        state_mut(&mut this).edit(|setup| setup.en_passant = square.map(|square| square.0));
    }

    /// The mask of the rooks that have not lost the right to castle.
    #[getter]
    fn castling_rights(this: This<'_>) -> u64 {
        state(&this).shown().castling_rooks.bits()
    }

    #[setter]
    fn set_castling_rights(mut this: ThisMut<'_>, rooks: Mask) {
        state_mut(&mut this).edit(|setup| setup.castling_rooks = rooks.0);
    }

    /// `castling_rights` and `ep_square` as they were set, whatever the pieces say.
    fn _written(this: This<'_>) -> (u64, Option<usize>) {
        let written = state(&this).now().written();
        (written.castling_rooks.bits(), written.en_passant.map(|square| square.index()))
    }

    /// Those of `castling_rights` that have their king and rook.
    fn clean_castling_rights(this: This<'_>) -> u64 {
        state(&this).setup().castling_rooks.bits()
    }

    /// Whether a pawn can take en passant.
    fn has_legal_en_passant(this: This<'_>) -> bool {
        state(&this).setup().en_passant.is_some()
    }

    /// Whether a pawn stands ready to take en passant, even if it is pinned.
    fn has_pseudo_legal_en_passant(this: This<'_>) -> bool {
        state(&this).now().pseudo_legal_en_passant().is_some()
    }

    /// A list of the moves that were played.
    #[getter]
    fn move_stack<'py>(mut this: ThisMut<'py>) -> PyResult<Bound<'py, PyList>> {
        let py = this.py();
        state_mut(&mut this).move_stack(py)
    }

    /// Only its last moves can be kept: others would not have led to the position.
    #[setter]
    fn set_move_stack(mut this: ThisMut<'_>, moves: &Object<'_>) -> PyResult<()> {
        let moves = moves.try_iter()?.map(|item| Fields::read(&item?)).collect::<PyResult<Vec<_>>>()?;
        let state = state_mut(&mut this);
        let shortened = state.with_last_moves(moves.len());
        if !shortened.moves().eq(moves) {
            return Err(value_error(
                "move_stack: expected the last moves that were played here; push any others",
            ));
        }
        *state = shortened;
        Ok(())
    }

    /// Whether the fast rules serve: one king a side, no pawn on a back rank, no check on the side that moved.
    fn _is_playable(this: This<'_>) -> bool {
        state(&this).now().position().is_ok()
    }

    /// Forgets the moves that were played.
    fn clear_stack(mut this: ThisMut<'_>) -> PyResult<()> {
        let py = this.py();
        state_mut(&mut this).clear_stack(py)
    }

    /// Plays a pseudo-legal or null move, and raises IllegalMoveError for any other. `knightmoves.Board` also
    /// refuses one that leaves the king in check.
    fn push(mut this: ThisMut<'_>, r#move: &Object<'_>) -> PyResult<()> {
        let state = state_mut(&mut this);
        state.push(r#move.py(), state.find(Fields::read(r#move)?)?)
    }

    /// Takes back the last move and returns it. Raises IndexError if there is none.
    fn pop(mut this: ThisMut<'_>) -> PyResult<Fields> {
        let py = this.py();
        state_mut(&mut this).pop(py)
    }

    /// The last move. Raises IndexError if there is none.
    fn peek(this: This<'_>) -> PyResult<Fields> {
        state(&this).moves().next_back().ok_or_else(|| PyIndexError::new_err("no move was played"))
    }

    /// The legal or null move that SAN such as "Nf3" means.
    fn parse_san(this: This<'_>, san: &str) -> PyResult<Fields> {
        Ok(state(&this).spelled(state(&this).parse_san(san)?))
    }

    /// The legal or null move that UCI such as "g1f3" means.
    fn parse_uci(this: This<'_>, uci: &str) -> PyResult<Fields> {
        Ok(state(&this).spelled(state(&this).parse_uci(uci)?))
    }

    /// Plays a move given in SAN, and returns it.
    fn push_san<'py>(this: &Bound<'py, Self>, san: &Bound<'py, PyString>) -> PyResult<Object<'py>> {
        read_and_push(this, san, "parse_san", State::parse_san)
    }

    /// Plays a move given in UCI, and returns it.
    fn push_uci<'py>(this: &Bound<'py, Self>, uci: &Bound<'py, PyString>) -> PyResult<Object<'py>> {
        read_and_push(this, uci, "parse_uci", State::parse_uci)
    }

    /// A move that `push` would take, in SAN.
    fn san<'py>(this: &Bound<'py, Self>, r#move: &Object<'py>) -> PyResult<Object<'py>> {
        if is_subclassed(this)? {
            return this.call_method1(intern!(this.py(), "_san_by_own_rules"), (r#move,));
        }
        Ok(PyString::new(this.py(), san_of(&this.try_borrow()?, r#move)?.as_str()).into_any())
    }

    /// The same with no sign of check.
    fn _bare_san<'py>(this: This<'py>, r#move: &Object<'_>) -> PyResult<Bound<'py, PyString>> {
        Ok(PyString::new(this.py(), san_of(&this, r#move)?.as_str().trim_end_matches(['+', '#'])))
    }

    /// The legal moves from and to the squares of two masks. Castling counts as a move to the rook.
    #[pyo3(signature = (from_mask=Mask::FULL, to_mask=Mask::FULL))]
    fn generate_legal_moves(this: This<'_>, from_mask: Mask, to_mask: Mask) -> Moves<'_> {
        legal::generate(this.py(), state(&this), Legality::Legal, masks(from_mask, to_mask))
    }

    /// The same with the moves that leave the king in check.
    #[pyo3(signature = (from_mask=Mask::FULL, to_mask=Mask::FULL))]
    fn generate_pseudo_legal_moves(this: This<'_>, from_mask: Mask, to_mask: Mask) -> Moves<'_> {
        legal::generate(this.py(), state(&this), Legality::PseudoLegal, masks(from_mask, to_mask))
    }

    /// Those of `generate_legal_moves` that take a piece.
    #[pyo3(signature = (from_mask=Mask::FULL, to_mask=Mask::FULL))]
    fn generate_legal_captures(this: This<'_>, from_mask: Mask, to_mask: Mask) -> Moves<'_> {
        legal::captures(this.py(), state(&this), Legality::Legal, masks(from_mask, to_mask))
    }

    /// Those of `generate_pseudo_legal_moves` that take a piece.
    #[pyo3(signature = (from_mask=Mask::FULL, to_mask=Mask::FULL))]
    fn generate_pseudo_legal_captures(this: This<'_>, from_mask: Mask, to_mask: Mask) -> Moves<'_> {
        legal::captures(this.py(), state(&this), Legality::PseudoLegal, masks(from_mask, to_mask))
    }

    /// Whether a move is among the legal moves.
    fn is_legal(this: This<'_>, r#move: &Object<'_>) -> PyResult<bool> {
        legal::is_legal(state(&this), r#move)
    }

    /// Whether a move is among the pseudo-legal moves.
    fn is_pseudo_legal(this: This<'_>, r#move: &Object<'_>) -> PyResult<bool> {
        Ok(legal::read_candidate(r#move)?.and_then(|fields| state(&this).look_up_listed(fields)).is_some())
    }

    /// Whether a move takes a piece.
    fn is_capture(this: This<'_>, r#move: &Object<'_>) -> PyResult<bool> {
        let fields = asked(&this, r#move)?;
        let setup = state(&this).setup();
        Ok(touched(fields).intersects(setup.placement.by_color(!setup.turn))
            || takes_en_passant(state(&this), fields))
    }

    /// Whether a move takes en passant.
    fn is_en_passant(this: This<'_>, r#move: &Object<'_>) -> PyResult<bool> {
        Ok(takes_en_passant(state(&this), asked(&this, r#move)?))
    }

    /// Whether a move is a capture or a pawn's.
    fn is_zeroing(this: This<'_>, r#move: &Object<'_>) -> PyResult<bool> {
        let Setup { placement, turn, .. } = state(&this).setup();
        Ok(touched(asked(&this, r#move)?)
            .intersects(placement.by_role(Role::Pawn) | placement.by_color(!*turn)))
    }

    /// Whether a move castles.
    fn is_castling(this: This<'_>, r#move: &Object<'_>) -> PyResult<bool> {
        let Fields { from, to, .. } = asked(&this, r#move)?;
        let Setup { placement, turn, .. } = state(&this).setup();
        let is_onto_rook = (placement.by_role(Role::Rook) & placement.by_color(*turn)).contains(to);
        Ok(placement.by_role(Role::King).contains(from)
            && (from.file().abs_diff(to.file()) > 1 || is_onto_rook))
    }

    /// Whether a move that `push` would take gives check.
    fn gives_check(this: This<'_>, r#move: &Object<'_>) -> PyResult<bool> {
        Ok(state(&this).after(state(&this).find(Fields::read(r#move)?)?).is_check())
    }

    /// Whether a move that `push` would take gives mate.
    fn gives_checkmate(this: This<'_>, r#move: &Object<'_>) -> PyResult<bool> {
        let next = state(&this).after(state(&this).find(Fields::read(r#move)?)?);
        Ok(next.is_check() && next.count_legal_moves() == 0)
    }

    /// The position as FEN. `en_passant` is "legal" to name that square only where the capture is legal, "xfen"
    /// where it is pseudo-legal, or "fen" always. `shredder` names rooks by their files, and `promoted` adds "~".
    #[pyo3(signature = (*, shredder=false, en_passant="legal", promoted=None))]
    fn fen<'py>(
        this: &Bound<'py, Self>,
        shredder: bool,
        en_passant: &str,
        promoted: Option<bool>,
    ) -> PyResult<Object<'py>> {
        if shredder || en_passant != "legal" || promoted == Some(true) {
            return this.call_method1("_spelled_fen", (shredder, en_passant, promoted));
        }
        let mut room = [0; FEN_ROOM];
        let len = state(&this.try_borrow()?).now().write_fen(&mut room);
        Ok(PyString::new(this.py(), str::from_utf8(&room[..len]).unwrap_or_default()).into_any())
    }

    /// The Zobrist hash of a valid position, which is not Polyglot's.
    fn zobrist_hash(this: This<'_>) -> PyResult<u64> {
        state(&this).position().map(Position::zobrist_hash)
    }

    fn _polyglot_key(this: This<'_>) -> u64 {
        polyglot::key(state(&this).now())
    }

    /// The mask of the pieces that give check.
    fn checkers_mask(this: This<'_>) -> u64 {
        state(&this).now().checkers(state(&this).setup().turn).bits()
    }

    /// Whether the side to move is in check.
    fn is_check(this: This<'_>) -> bool {
        state(&this).now().is_check()
    }

    /// Whether the side that has just moved is in check.
    fn was_into_check(this: This<'_>) -> bool {
        !state(&this).now().checkers(!state(&this).setup().turn).is_empty()
    }

    /// Whether the side to move is in check and has no move.
    fn is_checkmate(this: This<'_>) -> PyResult<bool> {
        has_reached(&this, Termination::Checkmate)
    }

    /// Whether the side to move is not in check and has no move.
    fn is_stalemate(this: This<'_>) -> PyResult<bool> {
        has_reached(&this, Termination::Stalemate)
    }

    /// Whether there are bare kings, a lone knight, or only bishops, all on one colour.
    fn is_insufficient_material(this: This<'_>) -> PyResult<bool> {
        has_reached(&this, Termination::InsufficientMaterial)
    }

    /// Whether one side could not mate, whatever the other played.
    fn has_insufficient_material(this: This<'_>, color: Side) -> PyResult<bool> {
        Ok(state(&this).playable()?.state().has_insufficient_material(color.0))
    }

    /// Whether the position has stood at least so many times.
    #[pyo3(signature = (count=Whole(3)), text_signature = "($self, count=3)")]
    fn is_repetition(this: This<'_>, count: Whole) -> PyResult<bool> {
        Ok(state(&this).playable()?.repetitions() as i128 >= count.0)
    }

    /// Whether each side has made fifty moves with no capture and no pawn move, and can still move.
    fn is_fifty_moves(this: This<'_>) -> PyResult<bool> {
        has_reached(&this, Termination::FiftyMoves)
    }

    /// The same for seventy-five moves, which end the game with no claim.
    fn is_seventyfive_moves(this: This<'_>) -> PyResult<bool> {
        has_reached(&this, Termination::SeventyFiveMoves)
    }

    /// Whether the position has stood five times, which ends the game with no claim.
    fn is_fivefold_repetition(this: This<'_>) -> PyResult<bool> {
        has_reached(&this, Termination::FivefoldRepetition)
    }

    /// Whether a draw by the fifty-move rule can be claimed, now or with the next move.
    fn can_claim_fifty_moves(this: This<'_>) -> PyResult<bool> {
        Ok(state(&this).playable()?.can_claim_fifty_moves())
    }

    /// Whether a draw by repetition can be claimed, now or with the next move.
    fn can_claim_threefold_repetition(this: This<'_>) -> PyResult<bool> {
        Ok(state(&this).playable()?.can_claim_threefold_repetition())
    }

    /// A picture of the board, with the last move marked. `flip` shows it from Black's side, and
    /// `legal_moves` draws each as an arrow.
    #[pyo3(signature = (*, flip=false, legal_moves=false))]
    fn svg(this: This<'_>, flip: bool, legal_moves: bool) -> PyResult<String> {
        let state = state(&this);
        let last = state.board().history().last().map(|&(_, last)| last).filter(|&last| last != Move::NULL);
        let ends = |played: Move| [played.from(), played.to()];
        let moves = if legal_moves { state.playable()?.state().legal_moves() } else { Default::default() };
        let style = Style { is_flipped: flip, is_question: false };
        Ok(style.position(
            &state.setup().placement,
            state.setup().turn,
            last.map(ends),
            moves.into_iter().map(ends),
        ))
    }
}
