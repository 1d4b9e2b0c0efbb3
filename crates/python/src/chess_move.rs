//! A move that needs no board, as python-chess has it.

use std::fmt;
use std::sync::atomic::{AtomicU32, Ordering};

use knightmoves_position::{MoveError, Position, Role, Square, Uci};
use pyo3::exceptions::{PyAttributeError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyString, PyType};

use crate::values::{PieceType, SquareNumber, role_number};

pyo3::create_exception!(
    knightmoves,
    InvalidMoveError,
    PyValueError,
    "The text is not a move in any position."
);
pyo3::create_exception!(knightmoves, IllegalMoveError, PyValueError, "No legal move fits.");
pyo3::create_exception!(knightmoves, AmbiguousMoveError, PyValueError, "Several legal moves fit.");

const NULL_IN_UCI: &str = "0000";
const NULL_IN_XBOARD: &str = "@@@@";
const SQUARES: usize = 64;

pub fn error_of_kind(error: MoveError, message: String) -> PyErr {
    match error {
        MoveError::Invalid => InvalidMoveError::new_err(message),
        MoveError::Ambiguous => AmbiguousMoveError::new_err(message),
        _ => IllegalMoveError::new_err(message),
    }
}

/// The start of a user's text in quotes, for a message.
pub fn quoted(text: &str) -> String {
    const MOST_QUOTED: usize = 40;
    format!("'{}'", String::from_iter(text.chars().take(MOST_QUOTED)).escape_debug())
}

/// What a `Move` holds. In Python, the null move goes from a1 to a1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fields {
    pub from: Square,
    pub to: Square,
    pub promotion: Option<Role>,
    /// Only in variants, so that no board here has such a move.
    pub drop: Option<Role>,
}

impl Fields {
    pub const NULL: Self = Self::plain(Square::A1, Square::A1);

    pub const fn plain(from: Square, to: Square) -> Self {
        Self { from, to, promotion: None, drop: None }
    }

    /// Reads one of our moves, or any object with the same attributes, such as python-chess's.
    #[inline]
    pub fn read(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        object
            .cast_exact::<Move>()
            .map_or_else(|_| Self::read_attributes(object), |ours| Ok(ours.get().fields()))
    }

    #[cold]
    fn read_attributes(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        let field = |name| {
            object
                .getattr(name)
                .map_err(|_| PyTypeError::new_err("expected a Move; push_san and push_uci take text"))
        };
        let drop = object.getattr_opt("drop")?.map(|drop| drop.extract()).transpose()?.flatten();
        let from = field("from_square")?.extract()?;
        Ok(Move::new(from, field("to_square")?.extract()?, field("promotion")?.extract()?, drop).fields())
    }

    /// Reads UCI, in lower case only.
    pub fn parse(text: &str) -> PyResult<Self> {
        let square = |file: u8, rank: u8| Square::new(file.wrapping_sub(b'a'), rank.wrapping_sub(b'1'));
        let role = |letter: u8| Role::from_letter(letter.into());
        let read = || match *text.as_bytes() {
            _ if text == NULL_IN_UCI => Some(Self::NULL),
            [letter, b'@', file, rank] => {
                let to = square(file, rank)?;
                Some(Self { drop: Some(role(letter)?), ..Self::plain(to, to) })
            }
            [a, b, c, d] => Some(Self::plain(square(a, b)?, square(c, d)?)),
            [a, b, c, d, letter @ b'a'..=b'z'] => {
                Some(Self { promotion: Some(role(letter)?), ..Self::plain(square(a, b)?, square(c, d)?) })
            }
            _ => None,
        };
        let fields =
            read().filter(|read| read.from != read.to || read.drop.is_some() || read.from == Square::A1);
        fields.ok_or_else(|| InvalidMoveError::new_err(format!("invalid uci: {}", quoted(text))))
    }

    /// `None` for a drop.
    #[inline]
    pub fn uci(self) -> Option<Uci> {
        self.drop.is_none().then_some(Uci { from: self.from, to: self.to, promotion: self.promotion })
    }

    #[inline]
    fn packed(self) -> u32 {
        let number = |role: Option<Role>| role.map_or(0, role_number);
        u32::from_le_bytes([
            self.from.index() as u8,
            self.to.index() as u8,
            number(self.promotion),
            number(self.drop),
        ])
    }

    #[inline]
    fn unpacked(packed: u32) -> Self {
        let [from, to, promotion, drop] = packed.to_le_bytes().map(usize::from);
        let role = |number: usize| Role::ALL.get(number.wrapping_sub(1)).copied();
        let [from, to] = [from, to].map(Square::from_index_wrapping);
        Self { from, to, promotion: role(promotion), drop: role(drop) }
    }
}

/// The moves of a game, as Python has them.
pub fn spelled(start: &Position, legal_moves: &[knightmoves_position::Move]) -> Vec<Fields> {
    let mut position = *start;
    let spell = |&played| {
        let fields = position.uci(played).into();
        // Elsewhere any position spells a move alike, so the game need not be replayed.
        if start.variant().is_chess960() {
            position = position.play_unchecked(played);
        }
        fields
    };
    legal_moves.iter().map(spell).collect()
}

impl From<Uci> for Fields {
    #[inline]
    fn from(uci: Uci) -> Self {
        if uci == Uci::NULL {
            Self::NULL
        } else {
            Self { promotion: uci.promotion, ..Self::plain(uci.from, uci.to) }
        }
    }
}

impl fmt::Display for Fields {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.drop {
            _ if *self == Self::NULL => f.write_str(NULL_IN_UCI),
            Some(role) => write!(f, "{}@{}", role.letter(), self.to),
            None => Uci { from: self.from, to: self.to, promotion: self.promotion }.fmt(f),
        }
    }
}

/// Boards give one object for each pair of squares, so that a walk of the tree allocates none.
impl<'py> IntoPyObject<'py> for Fields {
    type Target = Move;
    type Output = Bound<'py, Move>;
    type Error = PyErr;

    #[inline]
    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        static PLAIN: [PyOnceLock<Py<Move>>; SQUARES * SQUARES] =
            [const { PyOnceLock::new() }; SQUARES * SQUARES];
        let shared = || Move { is_shared: true, ..self.into() };
        if self.promotion.is_some() || self.drop.is_some() {
            return Bound::new(py, shared());
        }
        let known = &PLAIN[self.from.index() * SQUARES + self.to.index()];
        Ok(known.get_or_try_init(py, || Py::new(py, shared()))?.bind(py).clone())
    }
}

/// A move between two squares (a1 = 0, h8 = 63), perhaps with a promotion. One that a board gave cannot be changed.
#[pyclass(frozen, subclass, module = "knightmoves")]
#[derive(Debug)]
pub struct Move {
    packed: AtomicU32,
    is_shared: bool,
}

impl From<Fields> for Move {
    #[inline]
    fn from(fields: Fields) -> Self {
        Self { packed: fields.packed().into(), is_shared: false }
    }
}

impl Move {
    #[inline]
    fn fields(&self) -> Fields {
        Fields::unpacked(self.packed.load(Ordering::Relaxed))
    }

    fn set(&self, fields: Fields) -> PyResult<()> {
        if self.is_shared {
            return Err(PyAttributeError::new_err(
                "a move that a board gave cannot be changed; change a copy.copy of it",
            ));
        }
        self.packed.store(fields.packed(), Ordering::Relaxed);
        Ok(())
    }

    fn of_class<'py>(class: &Bound<'py, PyType>, fields: Fields) -> PyResult<Bound<'py, PyAny>> {
        let made = Bound::new(class.py(), Self::from(fields))?;
        if made.get_type().is(class) { Ok(made.into_any()) } else { class.call1(made.get().arguments()) }
    }

    fn arguments(&self) -> (usize, usize, Option<u8>, Option<u8>) {
        (self.origin(), self.target(), self.promotion(), self.dropped_piece())
    }
}

#[pymethods]
impl Move {
    #[new]
    #[pyo3(signature = (from_square, to_square, promotion=None, drop=None))]
    fn new(
        from_square: SquareNumber,
        to_square: SquareNumber,
        promotion: Option<Optional>,
        drop: Option<Optional>,
    ) -> Self {
        let [promotion, drop] = [promotion, drop].map(|role| role?.0);
        Fields { from: from_square.0, to: to_square.0, promotion, drop }.into()
    }

    /// Reads text such as "g1f3" or "b7b8q".
    #[classmethod]
    fn from_uci<'py>(class: &Bound<'py, PyType>, uci: &str) -> PyResult<Bound<'py, PyAny>> {
        Self::of_class(class, Fields::parse(uci)?)
    }

    /// The move that passes the turn. It is false, and is written "0000".
    #[classmethod]
    fn null<'py>(class: &Bound<'py, PyType>) -> PyResult<Bound<'py, PyAny>> {
        Self::of_class(class, Fields::NULL)
    }

    /// The square that the piece leaves.
    #[getter(from_square)]
    fn origin(&self) -> usize {
        self.fields().from.index()
    }

    #[setter(from_square)]
    fn set_origin(&self, square: SquareNumber) -> PyResult<()> {
        self.set(Fields { from: square.0, ..self.fields() })
    }

    /// The square that it goes to; for castling in Chess960, the rook's.
    #[getter(to_square)]
    fn target(&self) -> usize {
        self.fields().to.index()
    }

    #[setter(to_square)]
    fn set_target(&self, square: SquareNumber) -> PyResult<()> {
        self.set(Fields { to: square.0, ..self.fields() })
    }

    /// What a pawn becomes, or None.
    #[getter]
    fn promotion(&self) -> Option<u8> {
        self.fields().promotion.map(role_number)
    }

    #[setter]
    fn set_promotion(&self, role: Option<Optional>) -> PyResult<()> {
        self.set(Fields { promotion: role.and_then(|role| role.0), ..self.fields() })
    }

    /// The piece that is dropped, which is None for any move of standard chess.
    #[getter(drop)]
    fn dropped_piece(&self) -> Option<u8> {
        self.fields().drop.map(role_number)
    }

    /// The move as text, such as "g1f3".
    fn uci<'py>(&self, py: Python<'py>) -> Bound<'py, PyString> {
        let fields = self.fields();
        match fields.uci().filter(|_| fields != Fields::NULL) {
            Some(uci) => PyString::new(py, str::from_utf8(&uci.to_ascii()).unwrap_or_default()),
            None => PyString::new(py, &fields.to_string()),
        }
    }

    /// The same as `uci`, but "@@@@" for the null move.
    fn xboard<'py>(&self, py: Python<'py>) -> Bound<'py, PyString> {
        if self.__bool__() { self.uci(py) } else { PyString::new(py, NULL_IN_XBOARD) }
    }

    fn __bool__(&self) -> bool {
        self.fields() != Fields::NULL
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.fields() == other.fields()
    }

    fn __hash__(&self) -> u64 {
        // Spreads the squares over the low bits, by which a dict chooses its slot.
        const MIXER: u64 = 0x9e37_79b9_7f4a_7c15;
        u64::from(self.packed.load(Ordering::Relaxed)).wrapping_mul(MIXER) >> u32::BITS
    }

    fn __str__<'py>(&self, py: Python<'py>) -> Bound<'py, PyString> {
        self.uci(py)
    }

    fn __repr__(&self) -> String {
        format!("Move.from_uci('{}')", self.fields())
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        let state = this.getattr_opt("__dict__")?;
        Ok((this.get_type(), this.get().arguments(), state).into_pyobject(this.py())?.into_any())
    }

    #[classattr]
    fn __match_args__() -> (&'static str, &'static str, &'static str, &'static str) {
        ("from_square", "to_square", "promotion", "drop")
    }
}

/// A type of piece, or 0 for none, as tables of moves have it.
#[derive(Clone, Copy, Debug)]
struct Optional(Option<Role>);

impl FromPyObject<'_, '_> for Optional {
    type Error = PyErr;

    fn extract(number: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        if number.is_truthy()? {
            number.extract().map(|PieceType(role)| Self(Some(role)))
        } else {
            Ok(Self(None))
        }
    }
}
