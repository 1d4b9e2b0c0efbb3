//! Many positions at once, as arrays. Python makes each array, and it is filled here without the GIL.

use std::sync::atomic::{AtomicBool, Ordering};

use knightmoves_games::Game;
use knightmoves_position::{
    CastlingSide, Color, InstructionSet, Move, Piece, Position, Role, Variant, batch_move_counts,
};
use numpy::{Element, PyArray1, PyReadwriteArrayDyn};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::PyString;
use rayon::prelude::*;

use crate::board::{BoardCore, explain_fen, state};
use crate::values::role_number;
use crate::{bad_value, interrupt, lists, value_error};

const SQUARES: usize = 64;
/// Fewer positions are done before a thread has started.
const FEWEST_FOR_THREADS: usize = 4096;
/// Positions that a thread takes at a time.
const PART: usize = 1024;
/// Positions that are gathered for the vector lanes.
const COUNTED_AT_ONCE: usize = 128;
/// Stands for no square, no piece and no game.
const NONE: i64 = -1;

/// A position, with what its game says of it.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    position: Position,
    played: Option<Move>,
    game: i64,
    /// White's, or NaN.
    score: f32,
}

impl Entry {
    fn alone(position: Position) -> Self {
        Self { position, played: None, game: NONE, score: f32::NAN }
    }

    /// The position after so many half moves of a game.
    pub fn in_game(game: &Game, plies: usize, &position: &Position) -> Self {
        Self { position, played: game.moves().get(plies).copied(), game: NONE, score: score(game) }
    }

    pub fn of_game(self, index: i64) -> Self {
        Self { game: index, ..self }
    }
}

fn score(game: &Game) -> f32 {
    game.game_result().map_or(f32::NAN, |result| f32::from(result.half_points(Color::White)) / 2.0)
}

/// Has the items worked on in parts, without the GIL. The output has as many values for each item.
fn in_parallel<I: Sync, O: Send>(
    py: Python<'_>,
    items: &[I],
    out: &mut [O],
    work: impl Fn(&[I], &mut [O]) + Sync,
) -> PyResult<()> {
    let Some(width) = out.len().checked_div(items.len()) else { return Ok(()) };
    if items.len() <= FEWEST_FOR_THREADS {
        py.detach(|| work(items, out));
        return Ok(());
    }
    interrupt::with_pool(py, |pool| {
        let parts = items.par_chunks(PART).zip(out.par_chunks_mut(PART * width));
        py.detach(|| pool.install(|| parts.for_each(|(items, out)| work(items, out))));
        Ok(())
    })
}

/// The native part of `Positions`.
#[pyclass(frozen, module = "knightmoves._native")]
#[derive(Debug)]
pub struct PositionList(pub Vec<Entry>);

impl PositionList {
    /// Fills each row of an array of zeros.
    fn fill<T: Element + Send>(
        &self,
        mut array: PyReadwriteArrayDyn<'_, T>,
        fill_row: impl Fn(&Entry, &mut [T]) + Sync,
    ) -> PyResult<()> {
        let py = array.py();
        let out = array.as_slice_mut()?;
        in_parallel(py, &self.0, out, |entries, out| {
            let rows = out.chunks_mut(out.len() / entries.len());
            entries.iter().zip(rows).for_each(|(entry, row)| fill_row(entry, row));
        })
    }
}

/// White's pawns to king, then Black's.
fn piece_sets(position: &Position) -> impl Iterator<Item = u64> {
    let pieces = Color::ALL.into_iter().flat_map(|color| Role::ALL.map(|role| Piece::new(color, role)));
    pieces.map(|piece| position.placement().by_piece(piece).bits())
}

/// Each bit as a byte.
fn spread(bits: u8) -> [u8; 8] {
    const EACH_BYTE: u64 = u64::from_le_bytes([1; 8]);
    const OWN_BITS: u64 = u64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]);
    // Each byte keeps its own bit, which adding 127 carries into the highest.
    let own_bits = (u64::from(bits) * EACH_BYTE) & OWN_BITS;
    ((own_bits + 127 * EACH_BYTE) >> 7 & EACH_BYTE).to_le_bytes()
}

/// An [`Entry`] as FEN, whether it is Chess960, UCI, the game and the score.
type Stored = (String, bool, Option<String>, i64, f32);

type Array<'py, T> = Bound<'py, PyArray1<T>>;

enum Given {
    Fen(PyBackedStr),
    Board(Position),
}

#[pymethods]
impl PositionList {
    #[new]
    fn new(py: Python<'_>, items: &Bound<'_, PyAny>, chess960: bool) -> PyResult<Self> {
        let read = |(index, item): (usize, PyResult<Bound<'_, PyAny>>)| {
            let item = item?;
            if item.is_instance_of::<PyString>() {
                return item.extract().map(Given::Fen);
            }
            let Ok(board) = item.cast::<BoardCore>() else {
                let name = item.get_type().name()?;
                return Err(PyTypeError::new_err(format!(
                    "position {index}: expected a FEN or a Board, not {name}"
                )));
            };
            state(&board.try_borrow()?).position().copied().map(Given::Board)
        };
        let given: Vec<Given> = lists::collect(items.try_iter()?.enumerate().map(read))?;
        let position = |given: &Given| match given {
            Given::Fen(fen) => Position::from_fen(fen.as_bytes(), Variant::chess960_if(chess960)),
            Given::Board(position) => Ok(*position),
        };
        let mut entries = Vec::new();
        lists::reserve(&mut entries, given.len())?;
        entries.resize(given.len(), Entry::alone(Position::default()));
        let has_failed = AtomicBool::new(false);
        in_parallel(py, &given, &mut entries, |given, entries| {
            for (given, entry) in given.iter().zip(entries) {
                let Ok(position) = position(given) else { return has_failed.store(true, Ordering::Relaxed) };
                entry.position = position;
            }
        })?;
        // In order, so that the first fault is the one that is named.
        for (index, given) in given.iter().enumerate().take_while(|_| has_failed.load(Ordering::Relaxed)) {
            if let (Given::Fen(fen), Err(error)) = (given, position(given)) {
                return Err(bad_value(
                    &format!("position {index}, fen"),
                    &PyString::new(py, fen),
                    explain_fen(error),
                ));
            }
        }
        Ok(Self(entries))
    }

    /// What a pickle holds.
    fn stored(&self) -> Vec<Stored> {
        let store = |&Entry { position, played, game, score }: &Entry| {
            let played =
                played.filter(|&played| played != Move::NULL).map(|played| position.uci(played).to_string());
            (position.to_string(), position.variant().is_chess960(), played, game, score)
        };
        self.0.iter().map(store).collect()
    }

    /// The reverse of `stored`.
    #[staticmethod]
    fn restore(stored: Vec<Stored>) -> PyResult<Self> {
        let restore = |(fen, is_chess960, played, game, score): Stored| {
            let position =
                Position::from_fen(&fen, Variant::chess960_if(is_chess960)).map_err(value_error)?;
            let played = played.map(|uci| position.parse_uci(&uci)).transpose().map_err(value_error)?;
            Ok(Entry { position, played, game, score })
        };
        stored.into_iter().map(restore).collect::<PyResult<_>>().map(Self)
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn fens(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        let mut fens = Vec::new();
        lists::reserve(&mut fens, self.0.len())?;
        fens.resize(self.0.len(), String::new());
        in_parallel(py, &self.0, &mut fens, |entries, fens| {
            entries.iter().zip(fens).for_each(|(entry, fen)| *fen = entry.position.to_string());
        })?;
        Ok(fens)
    }

    fn fill_bitboards(&self, out: PyReadwriteArrayDyn<'_, u64>) -> PyResult<()> {
        self.fill(out, |entry, row| {
            row.iter_mut().zip(piece_sets(&entry.position)).for_each(|(cell, set)| *cell = set)
        })
    }

    fn fill_planes(&self, out: PyReadwriteArrayDyn<'_, u8>) -> PyResult<()> {
        self.fill(out, |entry, row| {
            for (plane, set) in row.as_chunks_mut::<SQUARES>().0.iter_mut().zip(piece_sets(&entry.position)) {
                plane.copy_from_slice(set.to_le_bytes().map(spread).as_flattened());
            }
        })
    }

    fn fill_legal_masks(&self, out: PyReadwriteArrayDyn<'_, bool>) -> PyResult<()> {
        self.fill(out, |entry, row| {
            for (from, targets) in entry.position.legal_move_sets().iter() {
                targets.iter().for_each(|to| row[from.index() * SQUARES + to.index()] = true);
            }
        })
    }

    /// The places that `fill_legal_masks` sets in each row, one row after another, and where each row starts and ends.
    fn legal_indices<'py>(&self, py: Python<'py>) -> PyResult<(Array<'py, u16>, Array<'py, i64>)> {
        const USUAL_MOVES: usize = 36;
        let mut indices = Vec::new();
        let mut offsets = vec![0];
        lists::reserve(&mut indices, USUAL_MOVES * self.0.len())?;
        lists::reserve(&mut offsets, self.0.len())?;
        py.detach(|| {
            for entry in &self.0 {
                for (from, targets) in entry.position.legal_move_sets().iter() {
                    indices.extend(targets.iter().map(|to| (from.index() * SQUARES + to.index()) as u16));
                }
                offsets.push(indices.len() as i64);
            }
        });
        Ok((PyArray1::from_vec(py, indices), PyArray1::from_vec(py, offsets)))
    }

    fn fill_move_counts(&self, py: Python<'_>, mut out: PyReadwriteArrayDyn<'_, u16>) -> PyResult<()> {
        let out = out.as_slice_mut()?;
        let count = |entries: &[Entry], counts: &mut [u16]| {
            for (entries, counts) in entries.chunks(COUNTED_AT_ONCE).zip(counts.chunks_mut(COUNTED_AT_ONCE)) {
                let positions = Vec::from_iter(entries.iter().map(|entry| entry.position));
                batch_move_counts(&positions, counts, InstructionSet::detect());
            }
        };
        in_parallel(py, &self.0, out, count)
    }

    fn fill_turns(&self, out: PyReadwriteArrayDyn<'_, bool>) -> PyResult<()> {
        self.fill(out, |entry, row| row.fill(entry.position.turn() == Color::White))
    }

    fn fill_castling_rights(&self, out: PyReadwriteArrayDyn<'_, bool>) -> PyResult<()> {
        self.fill(out, |entry, row| {
            let rights = Color::ALL.into_iter().flat_map(|color| CastlingSide::ALL.map(|side| (color, side)));
            for (cell, (color, side)) in row.iter_mut().zip(rights) {
                *cell = entry.position.castling_rook(color, side).is_some();
            }
        })
    }

    fn fill_ep_squares(&self, out: PyReadwriteArrayDyn<'_, i8>) -> PyResult<()> {
        self.fill(out, |entry, row| {
            row.fill(entry.position.en_passant().map_or(NONE as i8, |square| square.index() as i8))
        })
    }

    fn fill_halfmove_clocks(&self, out: PyReadwriteArrayDyn<'_, u32>) -> PyResult<()> {
        self.fill(out, |entry, row| row.fill(entry.position.halfmove_clock()))
    }

    fn fill_moves(&self, out: PyReadwriteArrayDyn<'_, i8>) -> PyResult<()> {
        self.fill(out, |entry, row| match entry.played.filter(|&played| played != Move::NULL) {
            None => row.fill(NONE as i8),
            Some(played) => {
                let uci = entry.position.uci(played);
                let promotion = uci.promotion.map_or(0, role_number);
                row.copy_from_slice(&[uci.from.index() as i8, uci.to.index() as i8, promotion as i8]);
            }
        })
    }

    fn fill_games(&self, out: PyReadwriteArrayDyn<'_, i64>) -> PyResult<()> {
        self.fill(out, |entry, row| row.fill(entry.game))
    }

    fn fill_results(&self, out: PyReadwriteArrayDyn<'_, f32>) -> PyResult<()> {
        self.fill(out, |entry, row| row.fill(entry.score))
    }
}
