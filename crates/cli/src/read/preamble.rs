//! What stands before the first query: a count, titles and a header.

use std::io;
use std::time::Duration;

use knightmoves_search::Origin;

use super::layout::Layout;
use super::line::{self, is_filler};
use super::text::{normalize, trim};
use crate::io::Chunker;
use crate::message::quote;

const MOST_TITLES: usize = 20;
/// How far past a possible title a header is looked for, which bounds memory.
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
}

/// Takes the preamble from the input. Possible titles with no header under them are left there, to be
/// reported as the bad lines that they are.
pub fn read(chunker: &mut Chunker, origin: Origin) -> io::Result<Preamble> {
    let mut preamble = Preamble { layout: Layout::Free, lines: 0, count: None, titles: Vec::new() };
    let patience = if chunker.source.is_terminal() { Duration::ZERO } else { PATIENCE };
    // Since the last line that was taken: possible titles, and how far the search has looked.
    let (mut titles, mut offset, mut number) = (Vec::new(), 0, 0);
    let mut header = None;
    // What a comment such as `# to from` would mean as a header. The first query decides.
    let mut readings = Vec::new();
    let (mut normal, mut scratch) = (Vec::new(), Vec::new());

    while preamble.titles.len() + titles.len() <= MOST_TITLES && offset <= LOOKAHEAD {
        let Some((text, next)) = chunker.peek(offset, (!titles.is_empty()).then_some(patience))? else {
            break;
        };
        number += 1;
        normalize(text, &mut normal);
        let content = trim(&normal, is_filler);
        let mut is_query = |layout: Layout| matches!(layout.query(text, origin, &mut scratch), Ok(Some(_)));
        if let Some(&layout) = readings.iter().find(|&&layout| is_query(layout)) {
            // With no column to tell apart, the comment may as well stay one.
            if layout != Layout::Headed || !titles.is_empty() {
                preamble.layout = layout;
                preamble.titles.append(&mut titles);
                preamble.lines = number - 1;
                chunker.skip(offset);
            }
            break;
        }
        if is_query(preamble.layout) {
            break;
        }
        if let (Some(comment), None) = (content.strip_prefix(b"# "), &header) {
            if let Some(layout) = Layout::from_header(comment) {
                readings = [Some(layout), Layout::from_header(&normal)].into_iter().flatten().collect();
            }
        } else if let Some(layout) = Layout::from_header(&normal) {
            // A title can look like a header, until the real one follows.
            preamble.titles.extend(header.replace((number, quote(text))));
            preamble.titles.append(&mut titles);
            preamble.layout = layout;
            readings.clear();
        } else if header.is_some() && !content.is_empty() {
            break;
        } else if let (Some(count), None, []) = (count(content), preamble.count, &titles[..]) {
            preamble.count = Some(count);
        } else if !content.is_empty() && !content.starts_with(b"#") {
            titles.push((number, quote(text)));
        }
        offset = next;
        if titles.is_empty() {
            chunker.skip(std::mem::take(&mut offset));
            preamble.lines = number;
        }
    }
    chunker.framing = preamble.layout.framing();
    Ok(preamble)
}

fn count(line: &[u8]) -> Option<u64> {
    str::from_utf8(trim(line::without_comment(line), is_filler)).ok()?.parse().ok()
}
