//! Tells the header of a file of queries from its records.

use knightmoves_records::table::preamble::Schema;
use knightmoves_records::table::{Header, Roles, whole_number};
use knightmoves_search::{Board, Numbering, spelling};

use super::layout::{Columns, EndColumns, Layout};
use super::reader::Reader;
use super::request::{Ends, Request};

/// What the search for a header needs to know of queries.
pub struct QuerySchema<'a> {
    pub board: &'a Board,
    pub numbering: Numbering,
    pub roles: &'a Roles,
}

impl QuerySchema<'_> {
    fn ends(&self, layout: Layout, line: &[u8]) -> Option<Ends> {
        let mut reader = Reader::new(layout, self.numbering, None).taking_marks(true);
        let Request { ends, marks, .. } = reader.read(line).request.ok()??;
        // Letters that the board lacks may be headings.
        marks.into_iter().flatten().all(|letter| self.board.has_mark(letter)).then_some(ends)
    }

    /// Off the board, they may be headings such as `x1`.
    fn free_ends(&self, line: &[u8]) -> Option<Ends> {
        self.ends(Layout::FREE, line)
            .filter(|ends| self.board.contains(ends.from) && self.board.contains(ends.to))
    }
}

impl Schema for QuerySchema<'_> {
    type Layout = Layout;

    const ADVICE: &'static str = "the columns from and to, or x1, y1, x2 and y2, once each; \
        to read others, use --column from=NAME --column to=NAME";
    const OPTIONAL_ROLES: &'static [(&'static str, &'static [&'static str])] =
        &[("fen", &["fen"]), ("piece", &["piece"]), ("board", &["board"])];

    fn layout(&self, header: &Header) -> Option<Layout> {
        Layout::new(header, self.roles)
    }

    fn is_unmistakable(&self, layout: &Layout) -> bool {
        matches!(
            layout,
            Layout::Headed(_) | Layout::Columns(Columns { ends: EndColumns::Coordinates(_), .. })
        )
    }

    fn is_record(&self, line: &[u8]) -> bool {
        self.free_ends(line).is_some()
    }

    fn needs_layout(&self, layout: &Layout, line: &[u8]) -> bool {
        let points = |ends: Ends| (ends.from, ends.to);
        self.ends(*layout, line).is_some_and(|ends| Some(points(ends)) != self.free_ends(line).map(points))
    }

    fn is_value(&self, cell: &[u8]) -> bool {
        let square = spelling::square(cell, self.numbering);
        whole_number(cell).is_ok() || square.is_ok_and(|(point, _)| point.square().is_some())
    }
}
