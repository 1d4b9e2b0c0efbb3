//! What a walk through movetext reports to: a visitor in Python, or the builder of nodes.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;

use super::as_string;
use super::node::{Node, Notes};
use crate::board::BoardCore;
use crate::chess_move::Fields;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Continue,
    Skip,
}

/// The methods of `BaseVisitor` that concern the movetext.
pub trait Visitor<'py> {
    fn board(&mut self, _board: &Bound<'py, BoardCore>) -> PyResult<()> {
        Ok(())
    }

    fn begin_move(&mut self, _board: &Bound<'py, BoardCore>, _san: &[u8]) -> PyResult<Flow> {
        Ok(Flow::Continue)
    }

    fn played(&mut self, before: &Bound<'py, BoardCore>, played: Fields) -> PyResult<()>;
    fn comment(&mut self, text: &[u8]) -> PyResult<()>;
    fn nag(&mut self, nag: u32) -> PyResult<()>;
    fn begin_variation(&mut self) -> PyResult<Flow>;
    fn end_variation(&mut self) -> PyResult<()>;
    fn result(&mut self, result: &'static str) -> PyResult<()>;
    fn error(&mut self, error: PyErr) -> PyResult<()>;
}

/// A visitor in Python.
pub struct Foreign<'py> {
    pub visitor: Bound<'py, PyAny>,
    /// What it returns to skip something.
    pub skip: Bound<'py, PyAny>,
}

impl Foreign<'_> {
    fn flow(&self, answer: Bound<'_, PyAny>) -> Flow {
        if answer.is(&self.skip) { Flow::Skip } else { Flow::Continue }
    }
}

impl<'py> Visitor<'py> for Foreign<'py> {
    fn board(&mut self, board: &Bound<'py, BoardCore>) -> PyResult<()> {
        self.visitor.call_method1(intern!(board.py(), "visit_board"), (board,)).map(drop)
    }

    fn begin_move(&mut self, board: &Bound<'py, BoardCore>, san: &[u8]) -> PyResult<Flow> {
        let py = board.py();
        let san = san.strip_suffix(b"+").or(san.strip_suffix(b"#")).unwrap_or(san);
        Ok(self
            .flow(self.visitor.call_method1(intern!(py, "begin_parse_san"), (board, as_string(py, san)?))?))
    }

    fn played(&mut self, before: &Bound<'py, BoardCore>, played: Fields) -> PyResult<()> {
        self.visitor.call_method1(intern!(before.py(), "visit_move"), (before, played)).map(drop)
    }

    fn comment(&mut self, text: &[u8]) -> PyResult<()> {
        let py = self.visitor.py();
        self.visitor.call_method1(intern!(py, "visit_comment"), (as_string(py, text)?,)).map(drop)
    }

    fn nag(&mut self, nag: u32) -> PyResult<()> {
        self.visitor.call_method1("visit_nag", (nag,)).map(drop)
    }

    fn begin_variation(&mut self) -> PyResult<Flow> {
        Ok(self.flow(self.visitor.call_method0("begin_variation")?))
    }

    fn end_variation(&mut self) -> PyResult<()> {
        self.visitor.call_method0("end_variation").map(drop)
    }

    fn result(&mut self, result: &'static str) -> PyResult<()> {
        self.visitor.call_method1("visit_result", (result,)).map(drop)
    }

    fn error(&mut self, error: PyErr) -> PyResult<()> {
        self.visitor.call_method1("handle_error", (error,)).map(drop)
    }
}

/// How far the main line, or one variation, has been built.
struct Line<'py> {
    node: Bound<'py, Node>,
    /// What has been said at the start of a variation, until its first move comes.
    ahead: Option<Notes>,
}

/// Does what `GameBuilder` does, with no call into Python but to make the nodes.
pub struct Builder<'py> {
    line: Line<'py>,
    outer: Vec<Line<'py>>,
    new_node: Bound<'py, PyAny>,
    node_class: Bound<'py, PyType>,
    pub result: Option<&'static str>,
    pub errors: Vec<PyErr>,
}

impl<'py> Builder<'py> {
    pub fn new(game: Bound<'py, Node>) -> PyResult<Self> {
        static CHILD: PyOnceLock<Py<PyType>> = PyOnceLock::new();
        let py = game.py();
        let node_class = CHILD.import(py, "knightmoves._chess._nodes", "ChildNode")?.clone();
        let new_node = node_class.getattr(intern!(py, "__new__"))?;
        let line = Line { node: game, ahead: None };
        Ok(Self { line, outer: Vec::new(), new_node, node_class, result: None, errors: Vec::new() })
    }

    fn note(&mut self, add: impl FnOnce(&mut Notes) -> PyResult<()>) -> PyResult<()> {
        match &mut self.line.ahead {
            Some(ahead) => add(ahead),
            None => add(&mut self.line.node.try_borrow_mut()?.after),
        }
    }
}

impl<'py> Visitor<'py> for Builder<'py> {
    #[inline]
    fn played(&mut self, before: &Bound<'py, BoardCore>, played: Fields) -> PyResult<()> {
        let child = self.new_node.call1((&self.node_class,))?.cast_into::<Node>()?;
        Node::attach(&child, &self.line.node, played.into_pyobject(before.py())?.into_any())?;
        if let Some(ahead) = self.line.ahead.take() {
            child.try_borrow_mut()?.before = Some(Box::new(ahead));
        }
        self.line.node = child;
        Ok(())
    }

    fn comment(&mut self, text: &[u8]) -> PyResult<()> {
        let py = self.new_node.py();
        if text.is_empty() { Ok(()) } else { self.note(|notes| notes.add_comment(py, text)) }
    }

    fn nag(&mut self, nag: u32) -> PyResult<()> {
        let py = self.new_node.py();
        self.note(|notes| notes.nags(py)?.add(nag))
    }

    fn begin_variation(&mut self) -> PyResult<Flow> {
        let parent = self.line.node.try_borrow()?.parent(self.new_node.py());
        let variation =
            Line { node: parent.unwrap_or_else(|| self.line.node.clone()), ahead: Some(Notes::default()) };
        self.outer.push(std::mem::replace(&mut self.line, variation));
        Ok(Flow::Continue)
    }

    /// What a variation with no moves says goes to the move before it.
    fn end_variation(&mut self) -> PyResult<()> {
        let py = self.new_node.py();
        let ended = self.outer.pop().map(|resumed| std::mem::replace(&mut self.line, resumed));
        let Some(mut left_over) = ended.and_then(|line| line.ahead) else { return Ok(()) };
        let notes = &mut self.line.node.try_borrow_mut()?.after;
        left_over.comments(py)?.iter().try_for_each(|comment| notes.comments(py)?.append(comment))?;
        left_over.nags(py)?.iter().try_for_each(|nag| notes.nags(py)?.add(nag))
    }

    fn result(&mut self, result: &'static str) -> PyResult<()> {
        self.result = self.result.filter(|&first| first != "*").or(Some(result));
        Ok(())
    }

    fn error(&mut self, error: PyErr) -> PyResult<()> {
        self.errors.push(error);
        Ok(())
    }
}
