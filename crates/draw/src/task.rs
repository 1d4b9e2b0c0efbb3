//! The captions of pictures that ask: each states a task, and says nothing of its answer.

use knightmoves_bitboard::{Color, Mover};
use knightmoves_search::{Ending, Notation, Point, Rules, Safety, TourOptions, Visits};

pub const SHUFFLE: &str = "Get from the start to the goal in the fewest moves.";
pub const NEAREST_START: &str = "the nearest start";

pub fn route(rules: &Rules, from: Point, to: Point, notation: Notation) -> String {
    let moves = moves_of(rules, from);
    let [from, to] = [from, to].map(|point| place(point, notation));
    format!("Get from {from} to {to} in the fewest {moves}.")
}

/// `goals` names what the tour lands on.
pub fn tour(rules: &Rules, start: Point, goals: &str, options: TourOptions) -> String {
    let how_often = if options.visits == Visits::Once { " once" } else { "" };
    let ending = if options.ending == Ending::Closed { " and return" } else { "" };
    format!("Land on {goals}{how_often}{ending}, in the fewest {}.", moves_of(rules, start))
}

pub fn map(rules: &Rules, starts: &[Point], notation: Notation) -> String {
    let from = if let [only] = *starts { place(only, notation) } else { NEAREST_START.to_owned() };
    let is_one_piece = starts.iter().all(|&start| mover(rules, start) == mover(rules, starts[0]));
    let moves = if is_one_piece { moves_of(rules, starts[0]) } else { "moves".to_owned() };
    format!("How many {moves} is each square from {from}?")
}

pub fn legal_moves(turn: Color) -> String {
    format!("Find every legal move for {turn}.")
}

fn mover(rules: &Rules, from: Point) -> Mover {
    let standing = rules.position.zip(from.square()).and_then(|(fen, from)| rules.area_in(&fen, from).ok());
    standing.map(|area| area.mover()).or(rules.mover).unwrap_or(Mover::Knight)
}

fn moves_of(rules: &Rules, from: Point) -> String {
    let mover = mover(rules, from);
    let name = mover.name().map_or_else(|| format!("({mover})-leaper"), str::to_owned);
    let safe = if rules.safety == Safety::AvoidAttacks { "safe " } else { "" };
    format!("{safe}{name} moves")
}

fn place(point: Point, notation: Notation) -> String {
    let name = point.display(notation);
    if notation == Notation::Algebraic { name.to_string() } else { format!("({name})") }
}
