//! The fast path of visiting a game's movetext with a `StringExporter`.

use std::io::Write;

use knightmoves_position::{BoardState, Color};
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::node::Notes;
use super::{Node, as_string};
use crate::board::{BoardCore, State};

enum Task<'py> {
    /// A move, the variations that replace it, and the line after it.
    Line {
        parent: Bound<'py, Node>,
        before: BoardState,
    },
    Variation {
        first: Bound<'py, Node>,
        before: BoardState,
    },
    EndVariation,
}

/// The lines of a game's movetext. The board has the game's start.
#[pyfunction]
pub fn export_movetext<'py>(
    game: &Bound<'py, Node>,
    board: &Bound<'py, BoardCore>,
    result: &str,
    columns: Option<usize>,
    has_comments: bool,
    has_variations: bool,
) -> PyResult<Bound<'py, PyString>> {
    let py = game.py();
    let mut out = Lines { columns, has_comments, needs_number: true, ..Lines::default() };
    out.notes_after(py, &Node::read(game)?.after)?;
    let state = &mut board.as_super().try_borrow_mut()?.0;
    let mut tasks = vec![Task::Line { parent: game.clone(), before: *state.now() }];
    while let Some(task) = tasks.pop() {
        match task {
            Task::Line { parent, before } => {
                let children = Node::children(&parent)?;
                let Some(first) = children.iter().next() else { continue };
                let first = first.cast_into::<Node>()?;
                tasks.push(Task::Line { before: out.node(&first, state, before)?, parent: first });
                for other in children.iter().skip(1).rev().filter(|_| has_variations) {
                    tasks.push(Task::Variation { first: other.cast_into()?, before });
                }
            }
            Task::Variation { first, before } => {
                out.interruption(b"(");
                tasks.push(Task::EndVariation);
                tasks.push(Task::Line { before: out.node(&first, state, before)?, parent: first });
            }
            Task::EndVariation => out.interruption(b")"),
        }
    }
    out.token(result.as_bytes());
    as_string(py, out.text.trim_ascii_end())
}

#[derive(Default)]
struct Lines {
    columns: Option<usize>,
    has_comments: bool,
    text: Vec<u8>,
    /// The characters since the last line was begun.
    used: usize,
    /// Whether something stands between the last move and the next, so that even Black's needs its number.
    needs_number: bool,
    scratch: Vec<u8>,
}

impl Lines {
    /// Writes a node's move with its notes, and gives the state after it.
    #[inline]
    fn node(
        &mut self,
        node: &Bound<'_, Node>,
        state: &mut State,
        before: BoardState,
    ) -> PyResult<BoardState> {
        let py = node.py();
        let node = node.try_borrow()?;
        if let Some(notes) = &node.before {
            self.comments(py, notes)?;
            self.nags(py, notes)?;
        }
        state.set(py, before, Default::default())?;
        let found = state.find(node.fields(py)?)?;
        let setup = before.setup();
        if setup.turn == Color::White || self.needs_number {
            let dots = if setup.turn == Color::White { "." } else { "..." };
            self.built_token(|token| _ = write!(token, "{}{dots}", setup.fullmove_number));
        }
        self.token(before.san(found.played).as_bytes());
        self.needs_number = false;
        self.notes_after(py, &node.after)?;
        Ok(state.after(found))
    }

    fn notes_after(&mut self, py: Python<'_>, notes: &Notes) -> PyResult<()> {
        self.nags(py, notes)?;
        self.comments(py, notes)
    }

    fn nags(&mut self, py: Python<'_>, notes: &Notes) -> PyResult<()> {
        if self.has_comments {
            notes
                .sorted_nags(py)?
                .into_iter()
                .for_each(|nag| self.built_token(|token| _ = write!(token, "${nag}")));
        }
        Ok(())
    }

    /// All comments of one place make one token.
    fn comments(&mut self, py: Python<'_>, notes: &Notes) -> PyResult<()> {
        let is_text = |byte: &&u8| !b"{}".contains(byte);
        let mut token = std::mem::take(&mut self.scratch);
        token.clear();
        notes.each_comment(py, |comment| {
            if self.has_comments && comment.iter().any(|byte| is_text(&byte)) {
                token.extend(b" { ".iter().chain(comment.iter().filter(is_text)).chain(b" }"));
            }
        })?;
        if let Some(braced) = token.strip_prefix(b" ") {
            self.interruption(braced);
        }
        self.scratch = token;
        Ok(())
    }

    fn interruption(&mut self, token: &[u8]) {
        self.token(token);
        self.needs_number = true;
    }

    #[inline]
    fn built_token(&mut self, build: impl FnOnce(&mut Vec<u8>)) {
        let mut token = std::mem::take(&mut self.scratch);
        token.clear();
        build(&mut token);
        self.token(&token);
        self.scratch = token;
    }

    /// Appends a token and a space, which must both fit on the line.
    #[inline]
    fn token(&mut self, token: &[u8]) {
        if let Some(columns) = self.columns {
            let starts_character = |byte: &&u8| !(0x80..0xc0).contains(*byte);
            let width = token.iter().filter(starts_character).count() + 1;
            if self.used > 0 && self.used + width > columns {
                self.text.pop();
                self.text.push(b'\n');
                self.used = 0;
            }
            self.used += width;
        }
        self.text.extend_from_slice(token);
        self.text.push(b' ');
    }
}
