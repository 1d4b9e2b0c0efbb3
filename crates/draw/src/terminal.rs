//! A picture as text. Colour only repeats what the characters say, so it can be stripped.

use std::collections::HashMap;
use std::fmt::Write;

use anstyle::Style;
use knightmoves_bitboard::{Color, Role};
use knightmoves_search::Point;

use crate::palette::{self, ATTACKED, BLOCKED, DARK, LIGHT, MARKED, ROUTE, Rgb, UNREACHED};
use crate::view::LARGEST_WHOLE_SIDE;
use crate::{Kind, Picture, is_dark};

const SIGNS: [(char, &str); 4] = [('#', "blocked"), ('x', "attacked"), ('*', "to visit"), ('-', "no route")];

struct Cell {
    text: String,
    background: Rgb,
    ink: Rgb,
}

impl Picture<'_> {
    /// Whether it has at most 64 squares a side.
    pub fn fits_a_diagram(&self) -> bool {
        let (files, ranks) = self.board.size().unwrap_or((self.view.files, self.view.ranks));
        files.max(ranks) <= LARGEST_WHOLE_SIDE
    }

    /// Lines of text with ANSI colours, if it [fits](Picture::fits_a_diagram).
    pub fn diagram(&self) -> Option<String> {
        if !self.fits_a_diagram() {
            return None;
        }
        let mut numbers = HashMap::<Point, Vec<String>>::new();
        for (number, &to) in self.route.iter().enumerate().skip(1) {
            numbers.entry(to).or_default().push(format!("{number}"));
        }
        let hottest = self.hottest();
        let row = |rank| {
            self.view.files().map(|file| self.cell(Point::new(file, rank), &numbers, hottest)).collect()
        };
        let rows: Vec<(String, Vec<Cell>)> =
            self.view.ranks().map(|rank| (self.rank_label(rank), row(rank))).collect();
        let labels: Vec<_> = self.view.files().map(|file| self.file_label(file)).collect();

        let texts = rows.iter().flat_map(|(_, cells)| cells).map(|cell| &cell.text);
        let width = 1 + texts.chain(&labels).map(String::len).max()?;
        let margin = rows.iter().map(|(label, _)| label.len()).max()?;
        let mut out = String::new();
        for (label, cells) in &rows {
            write!(out, "{label:>margin$} ").ok()?;
            for Cell { text, background, ink } in cells {
                let style = Style::new().bg_color(Some(background.ansi())).fg_color(Some(ink.ansi())).bold();
                write!(out, "{style}{text:>width$} {style:#}").ok()?;
            }
            out.push('\n');
        }
        write!(out, "{:margin$}", "").ok()?;
        labels.iter().try_for_each(|label| write!(out, " {label:>width$}")).ok()?;
        out.push('\n');
        let key = key(&rows);
        if !key.is_empty() {
            writeln!(out, "{:margin$}  {key}", "").ok()?;
        }
        Some(out)
    }

    fn cell(&self, point: Point, numbers: &HashMap<Point, Vec<String>>, hottest: u64) -> Cell {
        let on = |background: Rgb, text: String| Cell { text, background, ink: background.contrast() };
        if !self.board.is_free(point) {
            return on(BLOCKED, "#".into());
        }
        let letter = self.figure_at(point).map(|figure| {
            let letter = figure.role.map_or('L', Role::letter);
            if figure.color == Color::White { letter } else { letter.to_ascii_lowercase() }
        });
        let letter = String::from_iter(letter);
        let distance = self.heat.map(|map| map.get(point));
        let is_marked = self.marked.contains(&point);
        let plain = match distance {
            Some(_) => UNREACHED,
            None if is_marked && !self.is_tour() => MARKED,
            None if is_dark(point) => DARK,
            None => LIGHT,
        };
        // On a route with two marks, they are simply its ends.
        let marks_are_stops = self.marked.len() > 2 || self.route_moves() == 0;
        let star = if is_marked && letter.is_empty() && marks_are_stops { "*" } else { "" };
        match (distance, numbers.get(&point)) {
            (Some(Some(0)), _) if !letter.is_empty() => on(palette::heat(0, hottest), letter),
            (Some(Some(distance)), _) => on(palette::heat(distance, hottest), format!("{letter}{distance}")),
            (_, Some(numbers)) => {
                let is_wanted = is_marked || self.kind == Kind::WholeTour;
                on(if is_wanted { plain } else { ROUTE }, format!("{letter}{star}{}", numbers.join(",")))
            }
            _ if !letter.is_empty() || is_marked => on(plain, letter + star),
            _ if point.square().is_some_and(|square| self.crosses().contains(square)) => {
                Cell { ink: ATTACKED, ..on(plain, "x".into()) }
            }
            (Some(None), _) => on(plain, "-".into()),
            (None, None) => on(plain, ".".into()),
        }
    }
}

/// What each sign that the cells show means.
fn key(rows: &[(String, Vec<Cell>)]) -> String {
    let cells = rows.iter().flat_map(|(_, cells)| cells);
    let mut entries = Vec::new();
    for (sign, meaning) in SIGNS {
        if cells.clone().any(|cell| cell.text.contains(sign)) {
            entries.push(format!("{sign} {meaning}"));
        }
    }
    entries.join("   ")
}
