//! From one request to its answer, under the run's rules or those of its own row.

use std::collections::HashMap;

use knightmoves_base::text::normalize;
use knightmoves_records::Cause;
use knightmoves_search::{
    Area, Board, Fen, Numbering, Point, ResolvedRules, RuleOptions, Safety, Square, Unsupported,
};

use super::request::{Ends, Request};
use crate::commands::words::Question;
use crate::options::{explain, parse, resolve};

/// Rules that a worker keeps for rows to come.
const MOST_SETTINGS: usize = 4096;
/// How many of them may search, and so hold the walls and maps of a large board.
const MOST_SEARCHING: usize = 64;

#[derive(Clone, Debug)]
pub struct Answer {
    pub question: Question,
    pub moves: Option<u64>,
    /// Empty if there is none, or none is wanted.
    pub route: Vec<Point>,
}

/// What an answer has to hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    Distance,
    Route,
}

impl Answer {
    pub fn of_distance(question: Question, moves: Option<u64>) -> Self {
        Self { question, moves, route: Vec::new() }
    }

    fn of_route(question: Question, route: Option<Vec<Point>>) -> Self {
        let moves = route.as_ref().map(|route| route.len() as u64 - 1);
        Self { question, moves, route: route.unwrap_or_default() }
    }
}

/// For a record with no position of its own.
#[inline]
pub fn question(resolved: &ResolvedRules, Ends { from, to, notation }: Ends) -> Result<Question, Cause> {
    let rules = resolved.router.rules();
    if rules.safety != Safety::Ignored && rules.position.is_none() {
        return Err(Cause::new("--safe needs a position; expected a FEN after the squares, or --fen"));
    }
    let notation = resolved.notation(notation);
    let mover = resolved.router.mover(from).map_err(|error| explain(error, notation))?;
    Ok(Question { from, to, notation, mover })
}

#[inline]
pub fn on_board(resolved: &ResolvedRules, ends: Ends, depth: Depth) -> Result<Answer, Cause> {
    let question = question(resolved, ends)?;
    let answer = match depth {
        Depth::Distance => {
            resolved.router.distance(ends.from, ends.to).map(|moves| Answer::of_distance(question, moves))
        }
        Depth::Route => {
            resolved.router.route(ends.from, ends.to).map(|route| Answer::of_route(question, route))
        }
    };
    answer.map_err(|error| explain(error, question.notation))
}

/// The squares that a request's marks stand for.
pub fn nearest_ends(resolved: &ResolvedRules, request: &Request) -> Result<Ends, Cause> {
    let Request { ends: Ends { from, to, notation }, marks: [from_mark, to_mark], .. } = *request;
    let board = &resolved.router.rules().board;
    let squares = |mark: Option<char>, point| mark.map_or(Ok(vec![point]), |letter| board.marked(letter));
    let nearest = || resolved.router.nearest_or_first(&squares(from_mark, from)?, &squares(to_mark, to)?);
    let (from, to) = nearest().map_err(|error| explain(error, notation))?;
    Ok(Ends { from, to, notation })
}

/// A query in a position of its own.
#[derive(Clone, Copy, Debug)]
pub struct InPosition {
    pub area: Area,
    pub from: Square,
    pub to: Square,
    pub question: Question,
}

impl InPosition {
    #[inline]
    pub fn read(
        resolved: &ResolvedRules,
        Ends { from, to, notation }: Ends,
        fen: &[u8],
    ) -> Result<Self, Cause> {
        let rules = resolved.router.rules();
        if rules.board.size().is_none_or(|(files, ranks)| files.max(ranks) > 8) {
            return Err(Unsupported::PositionOnOtherBoard.into());
        }
        let (Some(from_square), Some(to_square)) = (from.square(), to.square()) else {
            let off_board = [from, to].into_iter().find_map(|point| rules.board.check(point).err());
            return Err(explain(off_board.unwrap_or(Unsupported::PositionOnOtherBoard.into()), notation));
        };
        let mut normal = Vec::new();
        if !fen.is_ascii() {
            normalize(fen, &mut normal);
        }
        let position = Fen::from_ascii(if normal.is_empty() { fen } else { normal.trim_ascii() })?;
        let area = rules.area_in(&position, from_square).map_err(|error| explain(error, notation))?;
        let question = Question { from, to, notation, mover: area.mover() };
        Ok(Self { area, from: from_square, to: to_square, question })
    }

    pub fn answer(&self, depth: Depth) -> Answer {
        let Self { area, from, to, question } = *self;
        match depth {
            Depth::Distance => Answer::of_distance(question, area.distance(from, to).map(u64::from)),
            Depth::Route => {
                let route = area.route(from, to).map(|route| route.into_iter().map(Point::from).collect());
                Answer::of_route(question, route)
            }
        }
    }
}

/// The rules for rows that name their own piece or board, by what they name.
#[derive(Debug, Default)]
pub struct RowRules {
    known: HashMap<Vec<u8>, ResolvedRules>,
    searching: usize,
    key: Vec<u8>,
}

impl RowRules {
    pub fn get(
        &mut self,
        rule_options: &RuleOptions,
        Request { piece, board, .. }: &Request,
    ) -> Result<&ResolvedRules, Cause> {
        self.key.clear();
        for part in [&piece.len().to_le_bytes()[..], piece, board] {
            self.key.extend_from_slice(part);
        }
        if !self.known.contains_key(&self.key) {
            if self.known.len() == MOST_SETTINGS || self.searching == MOST_SEARCHING {
                self.known.clear();
                self.searching = 0;
            }
            let mut in_row = rule_options.clone();
            in_row.mover = cell("the piece", piece)?.or(in_row.mover);
            in_row.size = cell("the board", board)?.or(in_row.size);
            let resolved = resolve(in_row)?;
            let is_light = resolved.router.answers_at_once() && !resolved.board().has_blocked_squares();
            self.searching += usize::from(!is_light);
            self.known.insert(self.key.clone(), resolved);
        }
        Ok(&self.known[&self.key])
    }
}

/// Each worker has its own.
impl Clone for RowRules {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// The numbering for a row that may name its own board. A bad name is reported with the row's rules.
#[inline]
pub fn numbering_on(numbering: Numbering, board: &[u8]) -> Numbering {
    let size = || cell::<Board>("the board", board).ok()??.size();
    numbering.is_matrix().then(size).flatten().map_or(numbering, |(_, rows)| numbering.with_rows(rows))
}

/// A spreadsheet may have made `8.0` of a board's size.
fn cell<T: std::str::FromStr<Err: std::error::Error>>(name: &str, text: &[u8]) -> Result<Option<T>, Cause> {
    let text = text.strip_suffix(b".0").unwrap_or(text);
    (!text.is_empty()).then(|| parse(name, &String::from_utf8_lossy(text))).transpose()
}
