//! What the comparison with an engine has shown, in words and in JSON.

use std::io::{self, Write};

use knightmoves_draw::Picture;
use knightmoves_position::Position;
use knightmoves_search::Board;
use serde_json::{Value, json};

use super::hunt::{Agreement, Difference};
use crate::commands::perft::sorted_moves;
use crate::commands::report::Pictures;
use crate::commands::words::plural;

impl Agreement {
    pub fn json(&self) -> Value {
        json!({
            "agrees": true,
            "positions": self.positions,
            "nodes": self.nodes.to_string(),
        })
    }

    pub fn write(&self, out: &mut impl Write, name: &str) -> io::Result<()> {
        writeln!(
            out,
            "{name} agrees on {}, {}.",
            plural(self.positions, "position"),
            plural(self.nodes, "node")
        )?;
        writeln!(out, "To compare speeds, use: knightmoves bench --engine COMMAND")
    }
}

impl Difference {
    pub fn json(&self) -> Value {
        let pair =
            |theirs: u128, ours: u128| json!({ "engine": theirs.to_string(), "nodes": ours.to_string() });
        let counts = self.counts.iter().map(|(uci, theirs, ours)| (uci.clone(), pair(*theirs, *ours)));
        let reasons = self.extra.iter().map(|uci| (uci.clone(), why_extra(&self.position, uci).into()));
        json!({
            "agrees": false,
            "fen": self.root.fen(),
            "path": self.path,
            "missing": self.missing,
            "extra": self.extra,
            "reasons": Value::Object(reasons.collect()),
            "position": self.position.to_string(),
            "depth": self.depth,
            "counts": Value::Object(counts.collect()),
            "total": pair(self.totals.0, self.totals.1),
        })
    }

    pub fn write(
        &self,
        out: &mut impl Write,
        name: &str,
        pictures: Pictures,
        lies_in_making: bool,
    ) -> io::Result<()> {
        let Self { root, position, depth, .. } = self;
        if self.has_wrong_moves() {
            writeln!(out, "{name} has the wrong moves after:")?;
        } else if !self.is_listed {
            writeln!(out, "{name} has the wrong count at depth {depth}, after:")?;
        } else {
            writeln!(out, "{name} has the right moves, but the wrong count at depth {depth}, after:")?;
        }
        writeln!(out, "  {}", root.command(&self.path))?;
        if !self.path.is_empty() {
            writeln!(out, "which is\n  {position}")?;
        }
        let faulty = self.missing.iter().chain(&self.extra);
        let squares = faulty.flat_map(|uci| [&uci[..2], &uci[2..4]]).filter_map(|name| name.parse().ok());
        pictures.write_diagram(
            out,
            Picture::position(&Board::default(), position.placement()).marking(&Vec::from_iter(squares)),
        )?;
        writeln!(out, "\n{} is to move.", position.turn())?;

        for uci in &self.missing {
            let san = position.parse_uci(uci).and_then(|legal_move| position.san(legal_move));
            writeln!(out, "Missing: {uci} ({})", san.expect("it is one of our moves"))?;
        }
        for uci in &self.extra {
            writeln!(out, "Extra: {uci} ({})", why_extra(position, uci))?;
        }
        if lies_in_making {
            writeln!(
                out,
                "Given that FEN itself, it has the right moves. So the fault lies in making the moves before."
            )?;
        }
        if self.lists_differ() { Ok(()) } else { self.write_counts(out) }
    }

    fn write_counts(&self, out: &mut impl Write) -> io::Result<()> {
        for (uci, theirs, ours) in &self.counts {
            writeln!(out, "{uci}: it counts {theirs}, not {ours}")?;
        }
        let (theirs, ours) = self.totals;
        writeln!(out, "In all it counts {theirs}, where there are {ours}.")?;
        if self.has_wrong_moves() {
            let legal = Vec::from_iter(sorted_moves(&self.position).into_iter().map(|(uci, _)| uci));
            writeln!(out, "It lists no moves; the legal ones are: {}", legal.join(" "))?;
        } else if self.depth > 1 && (!self.is_listed || !self.counts.is_empty()) {
            let moves = if self.is_listed { "each of those moves" } else { "each move" };
            writeln!(out, "After {moves} by itself, it is right. So look at what its count keeps from move")?;
            writeln!(out, "to move: taking a move back, or a hash table.")?;
        }
        Ok(())
    }
}

fn why_extra(position: &Position, uci: &str) -> String {
    match position.parse_uci(uci).map(|legal_move| position.uci(legal_move).to_string()) {
        Ok(spelled) if spelled == uci => "it is listed twice".to_owned(),
        Ok(spelled) => format!("UCI spells this move {spelled} here"),
        Err(error) => {
            position.why_illegal(uci).map_or_else(|| error.to_string(), |reason| reason.to_string())
        }
    }
}
