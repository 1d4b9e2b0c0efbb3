//! A game with its variations, comments and NAGs, which can be edited and written.

mod annotations;
mod movetext;
mod reading;
mod tags;
mod walk;
mod writing;

use alloc::vec;
use alloc::vec::Vec;

pub use self::annotations::{Annotations, Comments};
pub use self::tags::{TagError, Tags};
pub use self::walk::Step;
pub use self::writing::Omit;
pub(super) use self::writing::write_tag;
use crate::{Move, MoveError, Position};

/// A whole game: its tags, and a node for the start and for each move of each variation. The default has the
/// start position and no moves.
///
/// Whatever is read or edited into a tree, [`Tree::write`] gives PGN that reads as an equal tree. Nothing
/// recurses, so variations may nest to any depth.
///
/// ```
/// use knightmoves_position::Position;
/// use knightmoves_position::pgn::{NodeId, Tree};
///
/// let mut tree = Tree::read(b"1. e4! (1. d4 {solid}) e5 *", Position::default())?;
/// let e4 = tree.children(NodeId::ROOT)[0];
/// let sicilian = tree.add_move(e4, tree.position(e4).parse_san("c5")?)?;
/// tree.annotations_mut(sicilian).comments.push("sharper");
/// tree.tags_mut().set("White", "North")?;
///
/// let mut pgn = Vec::new();
/// tree.write(&mut pgn);
/// assert!(pgn.ends_with(b"\n1. e4 $1 (1. d4 {solid}) 1... e5 (1... c5 {sharper}) *\n\n"));
/// assert_eq!(Tree::read(&pgn, Position::default())?, tree);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tree {
    tags: Tags,
    /// A removed node keeps its place, so that no [`NodeId`] ever changes its meaning.
    nodes: Vec<Node>,
}

/// A node of one [`Tree`]. That tree's methods may panic if they are given a node of another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NodeId(usize);

impl NodeId {
    /// The start of a game, before any move.
    pub const ROOT: Self = Self(0);
}

#[derive(Clone, Debug)]
struct Node {
    /// The node before it, and the move that leads from there.
    origin: Option<(NodeId, Move)>,
    position: Position,
    children: Vec<NodeId>,
    annotations: Annotations,
}

impl Node {
    fn new(origin: Option<(NodeId, Move)>, position: Position) -> Self {
        Self { origin, position, children: Vec::new(), annotations: Annotations::default() }
    }
}

impl Tree {
    /// A game of no moves. Any start but the usual one is given in its tags.
    pub fn new(start: Position) -> Self {
        Self::with_tags(start, Tags::default())
    }

    fn with_tags(start: Position, mut tags: Tags) -> Self {
        let start = tags.describe_start(start);
        Self { tags, nodes: vec![Node::new(None, start)] }
    }

    /// The tags, and the result.
    pub fn tags(&self) -> &Tags {
        &self.tags
    }

    /// The tags, to be changed.
    pub fn tags_mut(&mut self) -> &mut Tags {
        &mut self.tags
    }

    /// The position at a node, after its move.
    pub fn position(&self, node: NodeId) -> &Position {
        &self.nodes[node.0].position
    }

    /// The node before one, and the move that leads from there; `None` for the root.
    pub fn origin(&self, node: NodeId) -> Option<(NodeId, Move)> {
        self.nodes[node.0].origin
    }

    /// The nodes that follow one. The first goes on with its line, and each other starts a variation.
    pub fn children(&self, node: NodeId) -> &[NodeId] {
        &self.nodes[node.0].children
    }

    /// The nodes of the line that follows one. From the root, that is the main line.
    pub fn line_after(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let next = |node: &NodeId| self.children(*node).first().copied();
        core::iter::successors(next(&node), next)
    }

    /// What is said of a node.
    pub fn annotations(&self, node: NodeId) -> &Annotations {
        &self.nodes[node.0].annotations
    }

    /// What is said of a node, to be changed.
    pub fn annotations_mut(&mut self, node: NodeId) -> &mut Annotations {
        &mut self.nodes[node.0].annotations
    }

    /// Adds a move as the last child of a node, and gives its node.
    ///
    /// # Errors
    ///
    /// As [`Position::play`].
    pub fn add_move(&mut self, parent: NodeId, candidate: Move) -> Result<NodeId, MoveError> {
        self.position(parent).play(candidate)?;
        Ok(self.add_legal_move(parent, candidate))
    }

    fn add_legal_move(&mut self, parent: NodeId, legal_move: Move) -> NodeId {
        let child = NodeId(self.nodes.len());
        let position = self.position(parent).play_unchecked(legal_move);
        self.nodes.push(Node::new(Some((parent, legal_move)), position));
        self.nodes[parent.0].children.push(child);
        child
    }

    /// Takes a node out of the game, with all that follows it. The root stays.
    pub fn remove(&mut self, node: NodeId) {
        if let Some((parent, _)) = self.origin(node) {
            self.nodes[parent.0].children.retain(|&child| child != node);
        }
    }

    /// Gives a node another place among its siblings, or the last if there are too few. At 0 it goes on with its
    /// parent's line. A node that was removed comes back.
    pub fn reorder(&mut self, node: NodeId, place: usize) {
        self.remove(node);
        if let Some((parent, _)) = self.origin(node) {
            let siblings = &mut self.nodes[parent.0].children;
            siblings.insert(place.min(siblings.len()), node);
        }
    }
}

impl Default for Tree {
    fn default() -> Self {
        Self::new(Position::default())
    }
}

impl PartialEq for Tree {
    /// Whether they are the same game, however their nodes are numbered.
    fn eq(&self, other: &Self) -> bool {
        fn contents(tree: &Tree) -> impl Iterator<Item = (Option<Move>, usize, &Annotations)> {
            let moves = tree.walk().filter_map(Step::node);
            [NodeId::ROOT].into_iter().chain(moves).map(|node| {
                (
                    tree.origin(node).map(|(_, played)| played),
                    tree.children(node).len(),
                    tree.annotations(node),
                )
            })
        }
        self.tags == other.tags
            && self.position(NodeId::ROOT) == other.position(NodeId::ROOT)
            && contents(self).eq(contents(other))
    }
}

impl Eq for Tree {}
