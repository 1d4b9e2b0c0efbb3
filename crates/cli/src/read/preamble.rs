//! What stands before the first query: a count, titles and a header.

use std::io;
use std::time::Duration;

use knightmoves_search::{Board, Origin, Point};

use super::layout::Layout;
use super::line::{self, is_filler};
use super::record::Framing;
use super::text::{normalize, trim};
use crate::io::Chunker;
use crate::message::quote;

pub const MOST_TITLES: usize = 20;
/// How far a header is looked for past the first line in doubt, which bounds memory.
const LOOKAHEAD: usize = 2 << 20;
/// How long a pipe may stay silent after a possible title before that is called a bad line.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub struct Preamble {
    pub layout: Layout,
    /// The lines that were taken from the input.
    pub lines: u64,
    /// The number of queries that the first line announces.
    pub count: Option<u64>,
    /// Line numbers and quotes.
    pub titles: Vec<(u64, String)>,
    /// The search for a header ended at the limit on titles.
    pub has_too_many_titles: bool,
}

/// A place in the input that has been looked at but not taken.
#[derive(Clone, Copy, Default)]
struct Cursor {
    offset: usize,
    lines: u64,
}

/// A line that is a header only if a row below fits it: `# to from` may be a comment, and `from here to
/// there` a title.
struct Guess {
    layouts: Vec<Layout>,
    titles_above: usize,
    end: Cursor,
}

/// Takes the preamble from the input. Possible titles with no header under them are left there, to be
/// reported as the bad lines that they are.
pub fn read(chunker: &mut Chunker, board: &Board, origin: Origin) -> io::Result<Preamble> {
    let patience = if chunker.source.is_terminal() { Duration::ZERO } else { PATIENCE };
    let (mut at, mut taken, mut count) = (Cursor::default(), 0, None);
    let (mut titles, mut guess) = (Vec::new(), None::<Guess>);
    let (mut text, mut normal) = (Vec::new(), Vec::new());

    let header = loop {
        let follows_guess =
            guess.as_ref().is_some_and(|guess| guess.end.offset == at.offset && guess.titles_above == 0);
        let wait = (!titles.is_empty() && !follows_guess).then_some(patience);
        let is_in_reach = titles.len() <= MOST_TITLES && at.offset <= LOOKAHEAD;
        let Some(next) =
            is_in_reach.then(|| peek(chunker, at, Framing::Lines, wait, &mut text)).transpose()?.flatten()
        else {
            break None;
        };
        let free = squares(Layout::Free, &text, origin)
            .filter(|&(from, to)| board.contains(from) && board.contains(to));
        let fits = |layout: &&Layout| squares(**layout, &text, origin).is_some_and(|read| Some(read) != free);
        if let Some((guess, &layout)) =
            guess.as_ref().and_then(|guess| Some((guess, guess.layouts.iter().find(fits)?)))
        {
            titles.truncate(guess.titles_above);
            break Some((layout, guess.end));
        }
        if free.is_some() {
            break None;
        }

        normalize(&text, &mut normal);
        let content = trim(&normal, is_filler);
        let (uncommented, named) = (content.strip_prefix(b"#"), Layout::from_header(&normal));
        match named {
            Some((layout, delimiter)) if is_sure(layout, delimiter, content) => break Some((layout, next)),
            None if uncommented.is_none() => {
                if let Some(header) = wrapped_header(chunker, at, &text, patience)? {
                    break Some(header);
                }
            }
            _ => {}
        }
        let readings = [uncommented.and_then(Layout::from_header), named].into_iter().flatten();
        if let layouts @ [_, ..] = &Vec::from_iter(readings.map(|(layout, _)| layout))[..] {
            guess = Some(Guess { layouts: layouts.to_vec(), titles_above: titles.len(), end: next });
        }
        if let (Some(number), None, []) = (number(content), count, &titles[..]) {
            (count, guess) = (Some(number), None);
        } else if !content.is_empty() && uncommented.is_none() {
            titles.push((next.lines, quote(&text)));
        }
        at = next;
        if titles.is_empty() && guess.is_none() {
            chunker.skip(std::mem::take(&mut at.offset));
            taken = at.lines;
        }
    };

    let has_too_many_titles = titles.len() > MOST_TITLES;
    let (layout, end) = header.unwrap_or((Layout::Free, Cursor { offset: 0, lines: taken }));
    titles.retain(|_| header.is_some());
    chunker.skip(end.offset);
    chunker.framing = layout.framing();
    Ok(Preamble { layout, lines: end.lines, count, titles, has_too_many_titles })
}

/// Copies the record at the cursor, and gives the cursor after it.
fn peek(
    chunker: &mut Chunker,
    at: Cursor,
    framing: Framing,
    patience: Option<Duration>,
    text: &mut Vec<u8>,
) -> io::Result<Option<Cursor>> {
    Ok(chunker.peek(at.offset, framing, patience)?.map(|(found, record)| {
        found.clone_into(text);
        Cursor { offset: record.next, lines: at.lines + record.lines }
    }))
}

fn squares(layout: Layout, text: &[u8], origin: Origin) -> Option<(Point, Point)> {
    layout.query(text, origin, &mut Vec::new()).ok()?.map(|query| (query.from, query.to))
}

/// Whether a line that names its columns can be nothing but a header.
fn is_sure(layout: Layout, delimiter: u8, line: &[u8]) -> bool {
    match delimiter {
        b' ' => layout == Layout::Headed && !line.starts_with(b"#"),
        _ => !line.starts_with(b"# "),
    }
}

/// A header in which a quoted heading goes on in the next line, as spreadsheets wrap them.
fn wrapped_header(
    chunker: &mut Chunker,
    at: Cursor,
    line: &[u8],
    patience: Duration,
) -> io::Result<Option<(Layout, Cursor)>> {
    let mut text = Vec::new();
    if line.iter().filter(|&&byte| byte == b'"').count() % 2 == 1 {
        for delimiter in *b",;\t" {
            let Some(end) = peek(chunker, at, Framing::Quoted(delimiter), Some(patience), &mut text)? else {
                break;
            };
            if let Some((layout, _)) = Layout::from_header(&text).filter(|&(_, found)| found == delimiter) {
                return Ok(Some((layout, end)));
            }
        }
    }
    Ok(None)
}

fn number(line: &[u8]) -> Option<u64> {
    str::from_utf8(trim(line::without_comment(line), is_filler)).ok()?.parse().ok()
}
