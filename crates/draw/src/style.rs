//! Answers as SVG under short captions, for the packages. The command has sentences of its own.

use knightmoves_search::{Color, Diagram, DistanceMap, Placement, Point, Square};

use crate::{Picture, Storyboard, TooLarge, task};

/// How an answer is drawn.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    /// Whether it is seen from Black's side.
    pub is_flipped: bool,
    /// Whether the task is drawn without its answer.
    pub is_question: bool,
}

impl Style {
    /// A route or a tour, with its start.
    ///
    /// # Errors
    ///
    /// As [`Picture::svg`].
    pub fn route<'a>(self, question: Picture<'a>, route: &'a [Point]) -> Result<String, TooLarge> {
        self.draw(question, &moves(route.len().saturating_sub(1)), |picture| picture.with_route(route))
    }

    /// A heat map.
    ///
    /// # Errors
    ///
    /// As [`Picture::svg`].
    pub fn map<'a>(self, question: Picture<'a>, map: &'a DistanceMap) -> Result<String, TooLarge> {
        let from = match map.starts() {
            [only] => only.display(question.notation).to_string(),
            _ => task::NEAREST_START.to_owned(),
        };
        self.draw(question, &format!("Fewest moves from {from}"), |picture| picture.with_map(map))
    }

    /// A shuffle.
    ///
    /// # Errors
    ///
    /// As [`Picture::svg`].
    pub fn shuffle(
        self,
        start: &Diagram,
        goal: &Diagram,
        steps: &[(Square, Square)],
    ) -> Result<String, TooLarge> {
        let question = Storyboard { start, goal, steps: &[], is_flipped: self.is_flipped };
        if self.is_question {
            return question.svg(Storyboard::TASK);
        }
        Storyboard { steps, ..question }.svg(&moves(steps.len()))
    }

    /// A position, with marks on the ends of its last move and an arrow for each of some moves.
    pub fn position(
        self,
        placement: &Placement,
        turn: Color,
        last_move: Option<[Square; 2]>,
        arrows: impl IntoIterator<Item = [Square; 2]>,
    ) -> String {
        let marks = Vec::from_iter(last_move.into_iter().flatten().map(Point::from));
        let question = Picture::legal_moves(placement, turn).marking(&marks);
        let arrows = arrows.into_iter().map(|[from, to]| (from.into(), to.into()));
        self.draw(question, &format!("{turn} to move"), |picture| picture.with_moves(arrows))
            .expect("no 8x8 board is too large")
    }

    fn draw<'a>(
        self,
        question: Picture<'a>,
        title: &str,
        answer: impl FnOnce(Picture<'a>) -> Picture<'a>,
    ) -> Result<String, TooLarge> {
        let question = question.flipped(self.is_flipped);
        if self.is_question { question.svg(question.task()) } else { answer(question).svg(title) }
    }
}

fn moves(count: usize) -> String {
    format!("{count} move{}", if count == 1 { "" } else { "s" })
}
