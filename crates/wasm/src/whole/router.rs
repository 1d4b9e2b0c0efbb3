//! Routes, maps and tours under one set of rules.

use std::time::Duration;

use knightmoves_position::pasted_fen;
use knightmoves_search::spelling::{self, End};
use knightmoves_search::{
    self as search, Board, GridParser, Notation, Numbering, Origin, Point, ResolvedRules, RuleOptions,
    RulesError, Safety, TourOptions, TourSwitches,
};
use wasm_bindgen::prelude::*;

use super::{Result, SearchLimitError, error, exact, invalid, parse, refusal};

/// A map becomes arrays of JavaScript, at 8 bytes a square and 200 a row, and a full heap cannot be caught.
const MOST_MAPPED_SQUARES: u64 = 1 << 24;
const MOST_MAPPED_RANKS: u64 = 1 << 20;
pub const NO_ROUTE: i8 = -1;

#[wasm_bindgen]
#[derive(Debug)]
pub struct Router(pub(crate) ResolvedRules);

#[wasm_bindgen]
impl Router {
    #[wasm_bindgen(constructor)]
    #[expect(clippy::too_many_arguments, reason = "one for each rule, as only plain values cross cheaply")]
    pub fn new(
        piece: Option<String>,
        board: Option<String>,
        block: &str,
        grid: Option<String>,
        walls: Option<String>,
        fen: Option<String>,
        safe: bool,
        counts_from_one: bool,
        is_matrix: bool,
    ) -> Result<Self> {
        let mut options = RuleOptions::default();
        options.origin = if counts_from_one { Origin::One } else { Origin::Zero };
        options.is_matrix = is_matrix;
        options.size = board.map(|board| parse("board", &board)).transpose()?;
        options.grid = grid.map(|grid| read_grid(&grid, walls.as_deref())).transpose()?;
        options.mover = piece.map(|piece| parse("piece", &piece)).transpose()?;
        options.position = fen.map(|fen| parse("FEN", &pasted_fen(&fen))).transpose()?;
        options.safety = if safe { Safety::AvoidAttacks } else { Safety::Ignored };
        let numbering = options.numbering().map_err(error)?;
        for line in block.lines() {
            options.blocked.extend(read_squares(line, numbering)?);
        }
        options.resolve().map(Self).map_err(|cause| match cause {
            RulesError::SafetyWithoutPosition => error("safe needs a position; give one as fen"),
            _ => error(cause),
        })
    }

    /// 0 for the infinite board.
    pub fn files(&self) -> f64 {
        self.0.board().size().map_or(0.0, |(files, _)| files as f64)
    }

    pub fn distance(&self, from: &str, to: &str) -> Result<Option<f64>> {
        let (from, to, notation) = self.ends(from, to)?;
        self.0.router.distance(from, to).map_err(refusal(notation))?.map(exact).transpose()
    }

    pub fn route(&self, from: &str, to: &str) -> Result<Option<String>> {
        let (from, to, notation) = self.ends(from, to)?;
        let route = self.0.router.route(from, to).map_err(refusal(notation))?;
        Ok(route.map(|route| spell(&route, notation)))
    }

    pub fn routes(&self, from: &str, to: &str) -> Result<Routes> {
        let (from, to, notation) = self.ends(from, to)?;
        Ok(Routes { routes: self.0.router.routes(from, to).map_err(refusal(notation))?, notation })
    }

    /// The bytes of the number, least first. Decimal digits would bring long division into the module.
    #[wasm_bindgen(js_name = countRoutes)]
    pub fn count_routes(&self, from: &str, to: &str) -> Result<Vec<u8>> {
        let (from, to, notation) = self.ends(from, to)?;
        Ok(self.0.router.count_routes(from, to).map_err(refusal(notation))?.to_bytes_le())
    }

    /// The rows from the top rank down, one after another.
    #[wasm_bindgen(js_name = distanceMap)]
    pub fn distance_map(&self, starts: Vec<String>) -> Result<Vec<i32>> {
        let (starts, notation) = self.read_all(&starts)?;
        let fits =
            |&(files, ranks): &(u64, u64)| ranks <= MOST_MAPPED_RANKS && files <= MOST_MAPPED_SQUARES / ranks;
        let Some((files, ranks)) = self.0.board().size().filter(fits) else {
            return Err(error("a map is limited to 2^24 squares and 2^20 ranks"));
        };
        let map = self.0.router.distance_map_from_any(&starts).map_err(refusal(notation))?;
        let mut distances = Vec::new();
        distances.try_reserve_exact((files * ranks) as usize).map_err(|_| search::Error::OutOfMemory)?;
        for row in map.rows() {
            distances.extend(row.map(|moves| moves.map_or(NO_ROUTE.into(), |moves| moves as i32)));
        }
        Ok(distances)
    }

    /// `None` if there is none. With `whole`, the one stop is the start.
    pub fn tour(
        &self,
        stops: Vec<String>,
        whole: bool,
        open: bool,
        revisit: bool,
        seconds: f64,
    ) -> Result<Option<Tour>, JsValue> {
        let (stops, notation) = self.read_all(&stops)?;
        let mut options = TourOptions::from(TourSwitches { whole, open, revisit });
        options.time_limit = Duration::try_from_secs_f64(seconds).ok();
        let tour = self.0.router.tour(&stops, options).map_err(refusal(notation))?;
        match (tour.route(), tour.lower_bound()) {
            (Some(route), Some(bound)) => {
                Ok(Some(Tour { route: spell(route, notation), bound: bound as f64 }))
            }
            (_, None) => Ok(None),
            (None, Some(bound)) => Err(SearchLimitError::new(&format!(
                "no tour was found in time; none has under {bound} moves"
            ))
            .into()),
        }
    }
}

impl Router {
    /// The squares of some texts, each a list or a mark, and how answers about them are spelled.
    pub(crate) fn read_all(&self, texts: &[impl AsRef<str>]) -> Result<(Vec<Point>, Notation)> {
        let mut squares = Vec::new();
        for text in texts.iter().map(AsRef::as_ref) {
            match self.0.mark(text.as_bytes()) {
                Some(letter) => {
                    squares.extend(
                        self.0.board().marked(letter)?.into_iter().map(|point| (point, Notation::Algebraic)),
                    );
                }
                None => squares.extend(read_squares(text, self.0.numbering)?),
            }
        }
        let &(_, first) = squares.first().ok_or_else(|| error("expected at least one square"))?;
        Ok((squares.into_iter().map(|(point, _)| point).collect(), self.0.notation(first)))
    }

    /// The two squares that a route joins, and how it is spelled.
    fn ends(&self, from: &str, to: &str) -> Result<(Point, Point, Notation)> {
        let from = self.read_end(from)?;
        let to = self.read_end(to)?;
        let notation = self.0.notation(from.notation().unwrap_or_default());
        let starts = from.squares(self.0.board())?;
        let targets = to.squares(self.0.board())?;
        let (from, to) = self.0.router.nearest_or_first(&starts, &targets).map_err(refusal(notation))?;
        Ok((from, to, notation))
    }

    fn read_end(&self, text: &str) -> Result<End> {
        self.0.read_end(text.as_bytes()).map_err(|cause| invalid("square", text, cause))
    }
}

#[wasm_bindgen]
#[derive(Debug)]
pub struct Routes {
    routes: search::Routes,
    notation: Notation,
}

#[wasm_bindgen]
impl Routes {
    pub fn skip(&mut self, routes: f64) {
        for _ in 0..routes as u64 {
            self.routes.next_route();
        }
    }

    #[wasm_bindgen(js_name = nextRoute)]
    pub fn next_route(&mut self) -> Option<String> {
        self.routes.next_route().map(|route| spell(route, self.notation))
    }
}

#[wasm_bindgen(getter_with_clone)]
#[derive(Debug)]
pub struct Tour {
    #[wasm_bindgen(readonly)]
    pub route: String,
    #[wasm_bindgen(readonly, js_name = lowerBound)]
    pub bound: f64,
}

/// With a space between each two.
pub fn spell(points: &[Point], notation: Notation) -> String {
    let mut text = Vec::new();
    for point in points {
        point.write_ascii(notation, &mut text);
        text.push(b' ');
    }
    text.pop();
    String::from_utf8_lossy(&text).into_owned()
}

fn read_squares(text: &str, numbering: Numbering) -> Result<Vec<(Point, Notation)>> {
    spelling::squares(text.as_bytes(), numbering)
        .map_err(|fault| invalid("square", &String::from_utf8_lossy(&fault.word), fault.cause))
}

fn read_grid(text: &str, walls: Option<&str>) -> Result<Board> {
    let parser = walls.map_or_else(GridParser::default, GridParser::with_walls);
    parser.parse(text).map_err(|cause| {
        let hint = if cause.concerns_walls() { "; name the blocked characters as walls" } else { "" };
        error(format_args!("Invalid grid: {cause}{hint}"))
    })
}
