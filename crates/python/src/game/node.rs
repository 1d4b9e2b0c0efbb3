//! A node of a game. Its lists and sets are Python's own, so that changes to them are changes to the game.

use knightmoves_position::BoardState;
use pyo3::exceptions::PyAttributeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PySet, PyString, PyTuple};
use pyo3::{PyTraverseError, PyVisit};

use super::time::last_time;
use super::{append_text, as_string};
use crate::board::{BoardCore, State};
use crate::chess_move::Fields;
use crate::value_error;

type Object<'py> = Bound<'py, PyAny>;

/// The comments and NAGs on one side of a move.
#[derive(Debug, Default)]
pub struct Notes {
    /// The only comment, until their list is asked for. Most never are.
    lone_comment: Option<Box<[u8]>>,
    comments: Option<Py<PyList>>,
    nags: Option<Py<PySet>>,
}

impl Notes {
    pub fn comments<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        if let Some(comments) = &self.comments {
            return Ok(comments.bind(py).clone());
        }
        let lone = self.lone_comment.as_deref().map(|text| as_string(py, text)).transpose()?;
        let comments = PyList::new(py, lone)?;
        self.lone_comment = None;
        self.comments = Some(comments.clone().unbind());
        Ok(comments)
    }

    pub fn nags<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PySet>> {
        if let Some(nags) = &self.nags {
            return Ok(nags.bind(py).clone());
        }
        Ok(self.nags.insert(PySet::empty(py)?.unbind()).bind(py).clone())
    }

    #[inline]
    pub fn add_comment(&mut self, py: Python<'_>, text: &[u8]) -> PyResult<()> {
        if self.lone_comment.is_some() || self.comments.is_some() {
            return self.comments(py)?.append(as_string(py, text)?);
        }
        self.lone_comment = Some(text.into());
        Ok(())
    }

    /// Calls a function with each comment.
    #[inline]
    pub fn each_comment(&self, py: Python<'_>, mut take: impl FnMut(&[u8])) -> PyResult<()> {
        self.lone_comment.as_deref().into_iter().for_each(&mut take);
        for comment in self.comments.iter().flat_map(|comments| comments.bind(py)) {
            let mut text = Vec::new();
            append_text(&comment, &mut text)?;
            take(&text);
        }
        Ok(())
    }

    #[inline]
    pub fn sorted_nags(&self, py: Python<'_>) -> PyResult<Vec<i64>> {
        let mut nags = self
            .nags
            .iter()
            .flat_map(|nags| nags.bind(py))
            .map(|nag| nag.extract())
            .collect::<PyResult<Vec<_>>>()?;
        nags.sort_unstable();
        Ok(nags)
    }

    fn time(&self, py: Python<'_>, command: &str) -> PyResult<Option<f64>> {
        let mut last = None;
        self.each_comment(py, |comment| last = last_time(command, comment).or(last))?;
        Ok(last)
    }

    fn set_comments(&mut self, comments: &Object<'_>) -> PyResult<()> {
        let list = match comments.cast::<PyList>() {
            Ok(list) => list.clone(),
            // A text would fall apart into its characters.
            Err(_) if comments.is_instance_of::<PyString>() => PyList::new(comments.py(), [comments])?,
            Err(_) => comments.py().get_type::<PyList>().call1((comments,))?.cast_into()?,
        };
        self.lone_comment = None;
        self.comments = Some(list.unbind());
        Ok(())
    }

    fn set_nags(&mut self, nags: &Object<'_>) -> PyResult<()> {
        let set = match nags.cast::<PySet>() {
            Ok(set) => set.clone(),
            Err(_) => nags.py().get_type::<PySet>().call1((nags,))?.cast_into()?,
        };
        self.nags = Some(set.unbind());
        Ok(())
    }
}

/// Where a node hangs in its game.
#[derive(Debug)]
struct Link {
    parent: Py<Node>,
    root: Py<Node>,
    played: Py<PyAny>,
    depth: usize,
}

/// The state at a node, which holds while the game has this start.
#[derive(Debug)]
struct Known {
    start: BoardState,
    here: BoardState,
}

/// The base of `GameNode`.
#[pyclass(subclass, module = "knightmoves._native")]
#[derive(Debug)]
pub struct Node {
    /// `None` for a game.
    link: Option<Link>,
    variations: Py<PyList>,
    pub before: Option<Box<Notes>>,
    pub after: Notes,
    known: Option<Box<Known>>,
    /// Set in a game whose nodes are made only when they are asked for, by its `_read_movetext`.
    #[pyo3(get, set)]
    _is_unread: bool,
}

impl Node {
    /// Borrows a node, with all that follows it in place.
    #[inline]
    pub fn read<'py>(this: &Bound<'py, Self>) -> PyResult<PyRefMut<'py, Self>> {
        let mut node = this.try_borrow_mut()?;
        if !node._is_unread {
            return Ok(node);
        }
        node._is_unread = false;
        drop(node);
        this.call_method0("_read_movetext")?;
        Ok(this.try_borrow_mut()?)
    }

    #[inline]
    pub fn children<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyList>> {
        Ok(Self::read(this)?.variations.bind(this.py()).clone())
    }

    #[inline]
    pub fn attach(this: &Bound<'_, Self>, parent: &Bound<'_, Self>, played: Object<'_>) -> PyResult<()> {
        let py = this.py();
        let above = Self::read(parent)?;
        let root = above.link.as_ref().map_or(parent.as_unbound(), |link| &link.root).clone_ref(py);
        let link = Link {
            parent: parent.clone().unbind(),
            root,
            played: played.unbind(),
            depth: above._depth() + 1,
        };
        let mut node = this.try_borrow_mut()?;
        if node.link.is_some() || !node.variations.bind(py).is_empty() {
            return Err(value_error("a node cannot be given another parent"));
        }
        node.link = Some(link);
        above.variations.bind(py).append(this)
    }

    /// A game has no move, so nothing that stood before it could be written.
    fn notes_before(&mut self) -> PyResult<&mut Notes> {
        self.link
            .as_ref()
            .ok_or_else(|| PyAttributeError::new_err("only a node with a move has notes before it"))?;
        Ok(self.before.get_or_insert_default())
    }

    /// The move that leads here; the null move for a game.
    #[inline]
    pub fn fields(&self, py: Python<'_>) -> PyResult<Fields> {
        self.link.as_ref().map_or(Ok(Fields::NULL), |link| Fields::read(link.played.bind(py)))
    }

    /// The nodes from just after the last one that passes a test, or after the root, to this one.
    fn path<'py>(
        this: &Bound<'py, Self>,
        is_first: impl Fn(&Self) -> bool,
    ) -> PyResult<(Bound<'py, Self>, Vec<Bound<'py, Self>>)> {
        let mut later = Vec::new();
        let mut node = this.clone();
        loop {
            let borrowed = node.try_borrow()?;
            let Some(parent) = borrowed.parent(this.py()).filter(|_| !is_first(&borrowed)) else { break };
            later.push(std::mem::replace(&mut node, parent));
        }
        later.reverse();
        Ok((node, later))
    }
}

#[pymethods]
impl Node {
    /// The arguments are for `__init__`.
    #[new]
    #[pyo3(signature = (*_args, **_keywords), text_signature = "(*args, **keywords)")]
    fn new(_args: &Bound<'_, PyTuple>, _keywords: Option<&Bound<'_, PyDict>>) -> Self {
        let variations = PyList::empty(_args.py()).unbind();
        Self { link: None, variations, before: None, after: Notes::default(), known: None, _is_unread: false }
    }

    /// Makes it the last child of another node.
    fn _attach(this: &Bound<'_, Self>, parent: &Bound<'_, Self>, r#move: Object<'_>) -> PyResult<()> {
        Self::attach(this, parent, r#move)
    }

    /// The node before this one, or None for a game.
    #[getter]
    #[inline]
    pub fn parent<'py>(&self, py: Python<'py>) -> Option<Bound<'py, Self>> {
        self.link.as_ref().map(|link| link.parent.bind(py).clone())
    }

    /// The move that leads here, or None for a game.
    #[getter(r#move)]
    fn played<'py>(&self, py: Python<'py>) -> Option<Object<'py>> {
        self.link.as_ref().map(|link| link.played.bind(py).clone())
    }

    /// The nodes that follow. The first goes on with this line, and each other starts a variation.
    #[getter]
    fn variations<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyList>> {
        Self::children(this)
    }

    #[setter]
    fn set_variations(this: &Bound<'_, Self>, nodes: Bound<'_, PyList>) -> PyResult<()> {
        let old = std::mem::replace(&mut Self::read(this)?.variations, nodes.unbind());
        drop(old);
        Ok(())
    }

    /// The comments that follow the move.
    #[getter]
    fn comments<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyList>> {
        Self::read(this)?.after.comments(this.py())
    }

    #[setter]
    fn set_comments(this: &Bound<'_, Self>, comments: &Object<'_>) -> PyResult<()> {
        Self::read(this)?.after.set_comments(comments)
    }

    /// The NAGs that follow the move.
    #[getter]
    fn nags<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PySet>> {
        Self::read(this)?.after.nags(this.py())
    }

    #[setter]
    fn set_nags(this: &Bound<'_, Self>, nags: &Object<'_>) -> PyResult<()> {
        Self::read(this)?.after.set_nags(nags)
    }

    /// The comments before the move, as at the start of a variation.
    #[getter]
    fn starting_comments<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.notes_before()?.comments(py)
    }

    #[setter]
    fn set_starting_comments(&mut self, comments: &Object<'_>) -> PyResult<()> {
        self.notes_before()?.set_comments(comments)
    }

    /// The NAGs before the move.
    #[getter]
    fn starting_nags<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PySet>> {
        self.notes_before()?.nags(py)
    }

    #[setter]
    fn set_starting_nags(&mut self, nags: &Object<'_>) -> PyResult<()> {
        self.notes_before()?.set_nags(nags)
    }

    /// The seconds that the mover has left, by the last [%clk] in the comments.
    fn clock(this: &Bound<'_, Self>) -> PyResult<Option<f64>> {
        Self::read(this)?.after.time(this.py(), "clk")
    }

    /// The seconds that the move took, by the last [%emt].
    fn emt(this: &Bound<'_, Self>) -> PyResult<Option<f64>> {
        Self::read(this)?.after.time(this.py(), "emt")
    }

    /// The game that it belongs to.
    fn game<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, Self>> {
        Ok(this.try_borrow()?.link.as_ref().map_or(this, |link| link.root.bind(this.py())).clone())
    }

    /// The next node of this line, or None at its end.
    #[inline]
    fn next<'py>(this: &Bound<'py, Self>) -> PyResult<Option<Object<'py>>> {
        let node = Self::read(this)?;
        let variations = node.variations.bind(this.py());
        (!variations.is_empty()).then(|| variations.get_item(0)).transpose()
    }

    /// The last node of this line.
    fn end<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, Self>> {
        let mut last = this.clone();
        while let Some(next) = Self::next(&last)? {
            last = next.cast_into()?;
        }
        Ok(last)
    }

    /// The number of moves from the start of its game.
    fn _depth(&self) -> usize {
        self.link.as_ref().map_or(0, |link| link.depth)
    }

    /// The nodes of the line after it, or only their moves.
    fn _line(this: Py<Self>, gives_moves: bool) -> LineIterator {
        LineIterator { node: Some(this), gives_moves }
    }

    /// Plays the moves that lead here on a board that has the game's start.
    fn _replay(this: &Bound<'_, Self>, board: &Bound<'_, BoardCore>) -> PyResult<()> {
        let py = this.py();
        let state = &mut board.as_super().try_borrow_mut()?.0;
        for node in Self::path(this, |_| false)?.1 {
            state.push(py, state.find(node.try_borrow()?.fields(py)?)?)?;
        }
        Ok(())
    }

    /// Sets a board that has the game's start to the position here, with no stack. Asked of each node of a line in
    /// turn, it plays each move once.
    fn _jump(this: &Bound<'_, Self>, board: &Bound<'_, BoardCore>) -> PyResult<()> {
        let py = this.py();
        let state: &mut State = &mut board.as_super().try_borrow_mut()?.0;
        let start = *state.now();
        let known =
            |node: &Self| node.known.as_ref().filter(|known| known.start == start).map(|known| known.here);
        let (first, later) = Self::path(this, |node| known(node).is_some())?;
        let mut here = known(&*first.try_borrow()?).unwrap_or(start);
        state.set(py, here, Default::default())?;
        for node in later {
            let mut node = node.try_borrow_mut()?;
            here = state.after(state.find(node.fields(py)?)?);
            state.set(py, here, Default::default())?;
            node.known = Some(Box::new(Known { start, here }));
        }
        Ok(())
    }

    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        if let Some(link) = &self.link {
            visit.call(&link.parent)?;
            visit.call(&link.root)?;
            visit.call(&link.played)?;
        }
        for notes in self.before.as_deref().into_iter().chain([&self.after]) {
            visit.call(&notes.comments)?;
            visit.call(&notes.nags)?;
        }
        visit.call(&self.variations)
    }

    fn __clear__(&mut self) {
        self.link = None;
    }
}

/// Goes down a line, by the first variation that each node has when it is left.
#[pyclass(module = "knightmoves._native")]
#[derive(Debug)]
pub struct LineIterator {
    node: Option<Py<Node>>,
    gives_moves: bool,
}

#[pymethods]
impl LineIterator {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        let Some(node) = self.node.take() else { return Ok(None) };
        let Some(next) = Node::next(node.bind(py))? else { return Ok(None) };
        let next = next.cast_into::<Node>()?;
        let item =
            if self.gives_moves { next.try_borrow()?.played(py) } else { Some(next.clone().into_any()) };
        self.node = Some(next.unbind());
        Ok(item)
    }
}
