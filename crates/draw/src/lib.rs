//! The pictures of knightmoves, shared by the command and the Python and JavaScript packages.
//!
//! This crate is an implementation detail of those, and its interface may change in any release.
//! Only a [`Chart`] holds users' text, so nothing else needs escaping.
//!
//! A picture starts as a question, and is then given its answer:
//!
//! ```
//! use knightmoves_draw::Picture;
//! use knightmoves_search::{Coverage, Notation, Point, Rules};
//!
//! let route = [Point::new(0, 0), Point::new(2, 1)];
//! let question = Picture::route(&Rules::default(), route[0], route[1], Notation::Algebraic);
//! assert_eq!(question.task(), "Get from a1 to c2 in the fewest knight moves.");
//! assert!(question.with_route(&route).svg("One move")?.starts_with("<svg"));
//! # Ok::<(), knightmoves_draw::TooLarge>(())
//! ```

mod chart;
mod palette;
mod shapes;
mod style;
mod svg;
mod task;
mod terminal;
mod view;

use knightmoves_bitboard::{Bitboard, Color, Mover, Piece, Placement, Role};
use knightmoves_search::{Board, Coverage, DistanceMap, Notation, Origin, Point, Rules, Safety, TourOptions};

pub use self::chart::{Bar, Chart, Group};
pub use self::style::Style;
pub use self::svg::{Storyboard, TooLarge};
use self::view::View;

/// Further starts of a map show only by their colour.
const MOST_STARTS_DRAWN: usize = 256;

/// A board and what is shown on it.
#[derive(Clone, Debug)]
pub struct Picture<'a> {
    kind: Kind,
    task: String,
    board: Board,
    view: View,
    notation: Notation,
    pieces: Vec<(Point, Figure)>,
    /// Squares that matter: the ends of a route or a move, or the stops of a tour.
    marked: Vec<Point>,
    /// Squares that the other side attacks, where a route avoids them. They are part of the answer.
    attacked: Bitboard,
    is_answered: bool,
    /// Every landing of one piece, with its start.
    route: &'a [Point],
    /// Moves that each stand alone.
    moves: Vec<(Point, Point)>,
    heat: Option<&'a DistanceMap>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Position,
    /// The move with this number in a shuffle.
    Step(usize),
    Route,
    Tour,
    WholeTour,
    Map,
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
        Self {
            kind: Kind::Position,
            task: String::new(),
            board: board.clone(),
            view: View::whole(board),
            notation: Notation::Algebraic,
            pieces: placement.pieces().map(|(square, piece)| (square.into(), piece.into())).collect(),
            marked: Vec::new(),
            attacked: Bitboard::EMPTY,
            is_answered: false,
            route: &[],
            moves: Vec::new(),
            heat: None,
        }
    }

    /// Asks for the legal moves of a position; see [`Picture::with_moves`].
    pub fn legal_moves(placement: &Placement, turn: Color) -> Self {
        Self { task: task::legal_moves(turn), ..Self::position(&Board::default(), placement) }
    }

    /// Asks for a route; see [`Picture::with_route`].
    pub fn route(rules: &Rules, from: Point, to: Point, notation: Notation) -> Self {
        let task = task::route(rules, from, to, notation);
        Self { kind: Kind::Route, task, ..Self::movers(rules, &[from], notation) }.marking(&[from, to])
    }

    /// Asks for a tour of some stops, which are at least one; see [`Picture::with_route`].
    pub fn tour(rules: &Rules, stops: &[Point], options: TourOptions, notation: Notation) -> Self {
        if options.coverage == Coverage::Whole {
            return Self::whole_tour(rules, stops[0], options, notation);
        }
        let task = task::tour(rules, stops[0], "each star", options);
        Self { kind: Kind::Tour, task, ..Self::movers(rules, &stops[..1], notation) }.marking(stops)
    }

    /// Asks for a tour of a whole finite board; see [`Picture::with_route`].
    pub fn whole_tour(rules: &Rules, start: Point, options: TourOptions, notation: Notation) -> Self {
        let has_blockers = rules.position.is_some() || rules.board.has_blocked_squares();
        let task = task::tour(
            rules,
            start,
            if has_blockers { "every free square" } else { "every square" },
            options,
        );
        Self { kind: Kind::WholeTour, task, ..Self::movers(rules, &[start], notation) }
    }

    /// Asks for the distances from some starts, which are at least one; see [`Picture::with_map`].
    pub fn map(rules: &Rules, starts: &[Point], notation: Notation) -> Self {
        Self {
            kind: Kind::Map,
            task: task::map(rules, starts, notation),
            ..Self::movers(rules, starts, notation)
        }
    }

    /// What it asks, as a caption.
    pub fn task(&self) -> &str {
        &self.task
    }

    /// Answers with every landing of a route and its start, or with none if there is no route.
    #[must_use]
    pub fn with_route(self, route: &'a [Point]) -> Self {
        Self { route, is_answered: true, ..self }.marking(&[])
    }

    /// Answers with a heat map.
    #[must_use]
    pub fn with_map(self, map: &'a DistanceMap) -> Self {
        Self { heat: Some(map), is_answered: true, ..self }
    }

    /// Answers with an arrow for each move.
    #[must_use]
    pub fn with_moves(self, moves: impl IntoIterator<Item = (Point, Point)>) -> Self {
        let mut arrows = Vec::new();
        // In order, and once each: the promotions of a pawn share an arrow. A sort would enlarge the WebAssembly.
        for arrow in moves {
            if let Err(place) = arrows.binary_search(&arrow) {
                arrows.insert(place, arrow);
            }
        }
        Self { moves: arrows, is_answered: true, ..self }
    }

    /// Seen from Black's side, if so.
    #[must_use]
    pub const fn flipped(mut self, is_flipped: bool) -> Self {
        self.view.is_flipped = is_flipped;
        self
    }

    /// Marks squares, and fits the view to what it shows.
    #[must_use]
    pub fn marking(mut self, squares: &[Point]) -> Self {
        self.marked.extend(squares);
        if matches!(self.kind, Kind::Route | Kind::Tour) {
            let fitted = View::around(&self.board, self.marked.iter().chain(self.route));
            self.view = View { is_flipped: self.view.is_flipped, ..fitted };
        }
        self
    }

    fn movers(rules: &Rules, starts: &[Point], notation: Notation) -> Self {
        let placement = rules.position.map_or(Placement::EMPTY, |fen| fen.placement);
        let mut picture = Self { notation, ..Self::position(&rules.board, &placement) };
        let color = match (rules.position, rules.mover) {
            (Some(fen), _) => fen.turn,
            (_, Some(Mover::Pawn(color))) => color,
            _ => Color::White,
        };
        let mover = rules.mover.filter(|&mover| mover != Mover::Horse).unwrap_or(Mover::Knight);
        for &start in starts.iter().take(MOST_STARTS_DRAWN) {
            if picture.figure_at(start).is_none() {
                picture.pieces.push((start, Figure { color, role: mover.role() }));
            }
        }
        if let [only] = *starts {
            picture.attacked = avoided_squares(rules, only).unwrap_or_default();
        }
        picture
    }

    /// The attacked squares that it shows.
    fn crosses(&self) -> Bitboard {
        if self.is_answered { self.attacked } else { Bitboard::EMPTY }
    }

    fn is_tour(&self) -> bool {
        matches!(self.kind, Kind::Tour | Kind::WholeTour)
    }

    fn route_moves(&self) -> usize {
        self.route.len().saturating_sub(1)
    }

    fn figure_at(&self, point: Point) -> Option<Figure> {
        self.pieces.iter().find(|&&(at, _)| at == point).map(|&(_, figure)| figure)
    }

    /// What the file and the rank of a square are called in numbers, or would be if files had no letters.
    fn axis_numbers(&self, point: Point) -> [i64; 2] {
        let numbering = self.notation.numbering().unwrap_or(Origin::One.into());
        let [first, second] = numbering.numbers(point);
        if numbering.is_matrix() { [second, first] } else { [first, second] }
    }

    fn file_label(&self, file: i64) -> String {
        let point = Point::new(file, 0);
        match self.notation {
            Notation::Algebraic if file >= 0 => point.to_string().trim_end_matches('1').to_owned(),
            Notation::Algebraic => file.to_string(),
            _ => self.axis_numbers(point)[0].to_string(),
        }
    }

    fn rank_label(&self, rank: i64) -> String {
        self.axis_numbers(Point::new(0, rank))[1].to_string()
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
