//! The pictures of knightmoves, shared by the command and the Python package.
//!
//! This crate is an implementation detail of those two, and its interface may change in any release.
//! Nothing in a picture is users' text, so nothing needs escaping.
//!
//! ```
//! use knightmoves_draw::Picture;
//! use knightmoves_search::{Notation, Point, Rules};
//!
//! let route = [Point::new(0, 0), Point::new(2, 1)];
//! let picture = Picture::route(&Rules::default(), &route, Notation::Algebraic);
//! assert!(picture.svg("a1 to c2")?.starts_with("<svg"));
//! # Ok::<(), knightmoves_draw::TooLarge>(())
//! ```

mod palette;
mod shapes;
mod svg;
mod terminal;
mod view;

use knightmoves_bitboard::{Bitboard, Color, Mover, Piece, Placement, Role};
use knightmoves_search::{Board, DistanceMap, Notation, Point, Rules, Safety};

pub use self::svg::{TooLarge, storyboard};
use self::view::View;

/// A board and what is shown on it.
#[derive(Clone, Debug)]
pub struct Picture<'a> {
    board: Board,
    view: View,
    notation: Notation,
    pieces: Vec<(Point, Figure)>,
    /// Squares that the other side attacks, where a route avoids them.
    attacked: Bitboard,
    /// Squares that matter: the ends of a route, the stops of a tour, a king in check.
    marked: Vec<Point>,
    /// Drawn as numbered arrows.
    moves: Vec<(Point, Point)>,
    first_number: usize,
    /// Whether the moves are one piece's, so that each square can show when it is reached.
    is_route: bool,
    heat: Option<&'a DistanceMap>,
}

/// A piece as it is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Figure {
    color: Color,
    /// `None` for a leaper that chess does not have.
    role: Option<Role>,
}

impl From<Piece> for Figure {
    fn from(piece: Piece) -> Self {
        Self { color: piece.color, role: Some(piece.role) }
    }
}

impl<'a> Picture<'a> {
    /// Pieces on a board of at most 8x8.
    pub fn position(board: &Board, placement: &Placement) -> Self {
        let (files, ranks) = board.size().unwrap_or((8, 8));
        Self {
            board: board.clone(),
            view: View { corner: Point::default(), files, ranks },
            notation: Notation::Algebraic,
            pieces: placement.pieces().map(|(square, piece)| (square.into(), piece.into())).collect(),
            attacked: Bitboard::EMPTY,
            marked: Vec::new(),
            moves: Vec::new(),
            first_number: 1,
            is_route: false,
            heat: None,
        }
    }

    /// A piece on the first square of its route, which has at least that square.
    pub fn route(rules: &Rules, route: &[Point], notation: Notation) -> Self {
        let mut picture = Self::mover(rules, route[0], notation);
        picture.moves = route.windows(2).map(|ends| (ends[0], ends[1])).collect();
        picture.is_route = true;
        picture.view = View::around(&rules.board, route);
        picture
    }

    /// A heat map of distances.
    pub fn map(rules: &Rules, map: &'a DistanceMap, notation: Notation) -> Self {
        Self { heat: Some(map), ..Self::mover(rules, map.start(), notation) }
    }

    /// Marks squares, and widens the view to hold them.
    #[must_use]
    pub fn marking(mut self, squares: &[Point]) -> Self {
        self.marked.extend(squares);
        let shown = self.marked.iter().chain(self.pieces.iter().map(|(point, _)| point));
        let shown: Vec<_> = shown.chain(self.moves.iter().map(|(_, to)| to)).copied().collect();
        self.view = View::around(&self.board, &shown);
        self
    }

    fn mover(rules: &Rules, from: Point, notation: Notation) -> Self {
        let placement = rules.position.map_or(Placement::EMPTY, |fen| fen.placement);
        let mut picture = Self { notation, ..Self::position(&rules.board, &placement) };
        let standing = from.square().and_then(|square| placement.piece_at(square));
        let color = match (standing, rules.position, rules.mover) {
            (Some(piece), _, _) => piece.color,
            (_, Some(fen), _) => fen.turn,
            (_, _, Some(Mover::Pawn(color))) => color,
            _ => Color::White,
        };
        if standing.is_none() {
            picture.pieces.push((from, Figure { color, role: rules.mover.unwrap_or(Mover::Knight).role() }));
        }
        picture.attacked = avoided_squares(rules, from).unwrap_or_default();
        picture
    }

    fn is_attacked(&self, point: Point) -> bool {
        point.square().is_some_and(|square| self.attacked.contains(square))
    }

    fn figure_at(&self, point: Point) -> Option<Figure> {
        self.pieces.iter().find(|&&(at, _)| at == point).map(|&(_, figure)| figure)
    }

    fn file_label(&self, file: i64) -> String {
        let name = Point::new(file, 0).display(self.notation).to_string();
        name.split_once(',').map_or(name.trim_end_matches('1'), |(file, _)| file).to_owned()
    }

    fn rank_label(&self, rank: i64) -> String {
        let name = Point::new(0, rank).display(self.notation).to_string();
        name.split_once(',').map_or(&name[1..], |(_, rank)| rank).to_owned()
    }

    /// The greatest distance of the heat map.
    fn hottest(&self) -> u64 {
        self.heat.and_then(|map| map.rows().flatten().flatten().max()).unwrap_or(0)
    }
}

/// Where the piece on `from` could land if it did not mind being attacked; `None` if it does not.
fn avoided_squares(rules: &Rules, from: Point) -> Option<Bitboard> {
    if rules.safety != Safety::AvoidAttacks {
        return None;
    }
    let position = rules.position?;
    let from = from.square()?;
    let safe = rules.area_in(&position, from).ok()?;
    let all = rules.clone().with_safety(Safety::Ignored).area_in(&position, from).ok()?;
    Some(all.landings() - safe.landings() - from)
}

fn is_dark(point: Point) -> bool {
    (point.file ^ point.rank) & 1 == 0
}
