//! Squares, pieces and distances in the words that all commands use for them.

use knightmoves_search::{Mover, Notation, Point};

/// What an answer is about.
#[derive(Clone, Copy, Debug)]
pub struct Question {
    pub from: Point,
    pub to: Point,
    pub notation: Notation,
    pub mover: Mover,
}

/// Builds a line without the cost of `format!`. Nothing in it is users' text, so nothing needs escaping.
pub struct Line<'a> {
    pub out: &'a mut Vec<u8>,
    pub notation: Notation,
}

/// Text that a [`Line`] builds.
pub fn text(notation: Notation, build: impl FnOnce(&mut Line)) -> String {
    let mut out = Vec::new();
    build(&mut Line { out: &mut out, notation });
    String::from_utf8(out).expect("lines are ASCII")
}

/// "1 move", "2 knight moves".
pub fn plural(count: impl ToString, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

impl Line<'_> {
    #[inline(always)]
    pub fn text(&mut self, text: &str) -> &mut Self {
        self.out.extend_from_slice(text.as_bytes());
        self
    }

    #[inline(always)]
    pub fn number(&mut self, number: Option<u64>, none: &str) -> &mut Self {
        match number {
            Some(digit @ 0..=9) => self.out.push(b'0' + digit as u8),
            Some(number) => self.out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
            None => self.out.extend_from_slice(none.as_bytes()),
        }
        self
    }

    #[inline]
    pub fn square(&mut self, point: Point) -> &mut Self {
        point.write_ascii(self.notation, self.out);
        self
    }

    pub fn squares(&mut self, points: &[Point], separator: &str) -> &mut Self {
        for (index, &point) in points.iter().enumerate() {
            self.text(if index > 0 { separator } else { "" }).square(point);
        }
        self
    }

    /// A square as sentences spell it.
    #[inline]
    pub fn place(&mut self, point: Point) -> &mut Self {
        match self.notation {
            Notation::Algebraic => self.square(point),
            _ => self.text("(").square(point).text(")"),
        }
    }

    /// A piece as sentences name it.
    #[inline]
    pub fn piece(&mut self, mover: Mover) -> &mut Self {
        match mover.name() {
            Some(name) => self.text(name),
            None => self.text(&format!("({mover})-leaper")),
        }
    }

    /// The judges' sentence, which says "moves" also after 1.
    #[inline]
    pub fn sentence(&mut self, question: &Question, moves: Option<u64>) -> &mut Self {
        let &Question { from, to, mover, .. } = question;
        if moves.is_none() {
            self.text("There is no ").piece(mover).text(" route from ");
            return self.place(from).text(" to ").place(to).text(".");
        }
        self.text("To get from ").place(from).text(" to ").place(to);
        self.text(" takes ").number(moves, "").text(" ").piece(mover).text(" moves.")
    }
}
