//! What stands before the first record: a count, a `sep=` line, titles and a header.

use std::collections::VecDeque;
use std::time::Duration;

use knightmoves_base::text::{is_filler, is_space, normalize, trim};

use super::header::DELIMITERS;
use super::json_lines::{self, JsonLines};
use super::{Header, Quoted, Roles};
use crate::chunker::Cursor;
use crate::error::refuse;
use crate::lines::{Lines, without_comment};
use crate::{Batch, Chunker, Error, Framing};
use knightmoves_base::text::quote;

const MOST_TITLES: usize = 20;
/// How far a header is looked for past the first line in doubt, which bounds memory.
const LOOKAHEAD: usize = 2 << 20;
/// Trying a comment as a header is slow. So it is done for so many first ones, and then only near their end.
const FIRST_COMMENTS: u64 = 1000;
const LAST_COMMENTS: usize = 20;
/// How long a pipe may stay silent after a possible title before that is called a bad line.
const PATIENCE: Duration = Duration::from_secs(1);

/// What a command knows about its records, and the search for a header needs.
pub trait Schema {
    /// Where a header puts what the command reads.
    type Layout;
    /// The columns that a header needs, and how to name them, for a message.
    const ADVICE: &'static str;
    /// The roles that a table may lack, each with its usual names in lower case.
    const OPTIONAL_ROLES: &'static [(&'static str, &'static [&'static str])];

    /// `None` if the header lacks a column that is needed.
    fn layout(&self, header: &Header) -> Option<Self::Layout>;

    /// Whether headings with only spaces between them can be no sentence.
    fn is_unmistakable(&self, layout: &Self::Layout) -> bool;

    /// Whether the line is a record with no header above it.
    fn is_record(&self, line: &[u8]) -> bool;

    /// Whether the line is a record under the layout, and not the same one as with no header.
    fn needs_layout(&self, layout: &Self::Layout, line: &[u8]) -> bool;

    /// Whether a file with no header would take the line for a comment, though it has no `#`.
    fn is_other_comment(&self, _line: &[u8]) -> bool {
        false
    }

    /// Whether a cell holds a value of a record, and so is no heading.
    fn is_value(&self, cell: &[u8]) -> bool;
}

/// What was found before the first record.
#[derive(Debug)]
pub struct Preamble<L> {
    /// The header, and where it puts what is read.
    pub header: Option<(Header, L)>,
    /// The number of records that the first line announces.
    pub count: Option<u64>,
    /// The delimiter that a line `sep=;` declares.
    pub separator: Option<u8>,
    /// Whether it has titles or comments, which no output repeats.
    pub has_notes: bool,
    /// Whether the input ended with no header and no record.
    pub is_empty: bool,
}

impl<L> Default for Preamble<L> {
    /// For a source that starts with its first record.
    fn default() -> Self {
        Self { header: None, count: None, separator: None, has_notes: false, is_empty: false }
    }
}

/// Takes the preamble from the input, and notes the titles that it skips. Possible titles with no header
/// under them are left there, to be reported as the bad lines that they are.
///
/// # Errors
///
/// If reading fails, or the header lacks a column that the roles name.
pub fn read<S: Schema>(
    chunker: &mut Chunker,
    schema: &S,
    roles: &Roles,
    notes: &mut Batch,
) -> Result<Preamble<S::Layout>, Error> {
    let name = chunker.source.name().to_owned();
    if let Some(header) = typed_header(chunker, roles, S::OPTIONAL_ROLES)? {
        let found = format!("{name}: the table of {}", header.listed());
        if let Some(column) = roles.demanded().find(|name| !matches!(header.column(name), Ok(Some(_)))) {
            refuse!("{found} needs one column {}, which --column names", quote(column));
        }
        let Some(layout) = schema.layout(&header) else { refuse!("{found} needs {}", S::ADVICE) };
        return Ok(Preamble { header: Some((header, layout)), ..Preamble::default() });
    }
    let patience = if chunker.source.is_terminal() { Duration::ZERO } else { PATIENCE };
    let mut search = Search {
        chunker,
        schema,
        roles,
        patience,
        at: Cursor::default(),
        titles: Vec::new(),
        guess: None,
        count: None,
        separator: None,
        has_record: false,
        comments: 0,
    };
    let header = search.find_header().map_err(|error| Error::reading(&name, "line", 0, error))?;
    if header.is_some() {
        for (line, title) in &search.titles {
            notes.note(format_args!("{name}, line {line}: skipped the title {}", quote(title)));
        }
    } else {
        search.explain_lack_of_header(&name, notes)?;
    }
    let is_empty = header.is_none() && search.is_empty();
    let has_notes = !search.titles.is_empty() || search.comments > 0;
    Ok(Preamble { header, count: search.count, separator: search.separator, has_notes, is_empty })
}

/// The header of a source that is Parquet or JSON Lines, whose rows then come packed. See
/// [`Schema::OPTIONAL_ROLES`] for `optional`.
///
/// # Errors
///
/// If reading fails.
pub fn typed_header(
    chunker: &mut Chunker,
    roles: &Roles,
    optional: &[(&str, &[&'static str])],
) -> Result<Option<Header>, Error> {
    let name = chunker.source.name().to_owned();
    let failure = |error| Error::reading(&name, "line", 0, error);
    if let Some(header) = chunker.open_parquet().map_err(failure)? {
        return Ok(Some(header));
    }
    let Some(mut header) = json_lines::header(chunker).map_err(failure)? else { return Ok(None) };
    let mut late_roles = Vec::new();
    for &(role, usual) in optional {
        match (roles.column(&header, role, usual), roles.given(role)) {
            (Ok(None), None) => late_roles.extend(usual),
            (Ok(None), Some(key)) if usual.contains(&&*key.to_lowercase()) => header = header.with_key(key),
            _ => {}
        }
    }
    chunker.json_lines = Some(JsonLines::new(&header, late_roles).into());
    Ok(Some(header))
}

/// A line that is a header only if a row below fits it: `# to from` may be a comment, and `from here to
/// there` a title.
struct Guess<L> {
    readings: Vec<(Header, L)>,
    titles_above: usize,
    end: Cursor,
}

struct Search<'a, S: Schema> {
    chunker: &'a mut Chunker,
    schema: &'a S,
    roles: &'a Roles,
    patience: Duration,
    at: Cursor,
    /// With their line numbers.
    titles: Vec<(u64, Vec<u8>)>,
    guess: Option<Guess<S::Layout>>,
    count: Option<u64>,
    separator: Option<u8>,
    /// Whether the search ended at a line that needs no header.
    has_record: bool,
    comments: u64,
}

type Headed<S> = (Header, <S as Schema>::Layout);

impl<S: Schema> Search<'_, S> {
    fn find_header(&mut self) -> std::io::Result<Option<Headed<S>>> {
        while self.titles.len() <= MOST_TITLES && self.at.offset <= LOOKAHEAD {
            if self.comments > FIRST_COMMENTS {
                self.pass_comments();
            }
            let follows_guess =
                self.guess.as_ref().is_some_and(|guess| guess.end == self.at && guess.titles_above == 0);
            let patience = (!self.titles.is_empty() && !follows_guess).then_some(self.patience);
            let Some((line, next)) = self.peek(&Lines, patience)? else { break };
            if let Some(header) = self.confirmed_guess(&line) {
                return Ok(Some(header));
            }
            if self.schema.is_record(&line) {
                self.has_record = true;
                break;
            }
            if let Some(header) = self.sure_header(&line, next)? {
                return Ok(Some(header));
            }
            self.pass(line, next);
        }
        Ok(None)
    }

    /// Goes past the comments that have arrived, but for the last ones.
    fn pass_comments(&mut self) {
        let mut starts = VecDeque::from([self.at.offset]);
        let mut end = self.at.offset;
        while let text @ [b'#', ..] = &self.chunker.ahead()[end..]
            && let Some(line) = Lines.first_record(text, false)
        {
            end += line.next;
            starts.push_back(end);
            if starts.len() > LAST_COMMENTS {
                starts.pop_front();
                self.at = Cursor { offset: starts[0], lines: self.at.lines + 1 };
            }
        }
    }

    fn peek(
        &mut self,
        framing: &dyn Framing,
        patience: Option<Duration>,
    ) -> std::io::Result<Option<(Vec<u8>, Cursor)>> {
        Ok(self.chunker.peek(self.at, framing, patience)?.map(|(text, next)| (text.to_vec(), next)))
    }

    fn confirmed_guess(&mut self, line: &[u8]) -> Option<Headed<S>> {
        let guess = self.guess.as_mut()?;
        let fitting = guess.readings.iter().position(|(_, layout)| self.schema.needs_layout(layout, line))?;
        self.titles.truncate(guess.titles_above);
        self.chunker.skip(guess.end);
        Some(guess.readings.swap_remove(fitting))
    }

    /// Takes the line if it can be nothing but a header.
    fn sure_header(&mut self, line: &[u8], next: Cursor) -> std::io::Result<Option<Headed<S>>> {
        let content = content(line);
        let is_comment = content.starts_with(b"#");
        let is_demanded = self.roles.demanded().next().is_some();
        let is_sure = |(header, layout): &Headed<S>| match header.delimiter {
            b' ' => !is_comment && (is_demanded || self.schema.is_unmistakable(layout)),
            _ => !content.starts_with(b"# ") && !self.schema.is_other_comment(line),
        };
        let found = match self.headed(line) {
            None if !is_comment => self.wrapped_header(line)?,
            headed => headed.filter(is_sure).map(|headed| (headed, next)),
        };
        Ok(found.map(|(headed, end)| {
            self.chunker.skip(end);
            headed
        }))
    }

    /// A header in which a quoted heading goes on in the next line, as spreadsheets wrap them.
    fn wrapped_header(&mut self, line: &[u8]) -> std::io::Result<Option<(Headed<S>, Cursor)>> {
        if line.iter().filter(|&&byte| byte == b'"').count() % 2 == 1 {
            for delimiter in *b",;\t" {
                let Some((text, end)) = self.peek(&Quoted(delimiter), Some(self.patience))? else { break };
                if let Some(headed) = self.headed(&text).filter(|(header, _)| header.delimiter == delimiter) {
                    return Ok(Some((headed, end)));
                }
            }
        }
        Ok(None)
    }

    /// Each way to cut a line into headings.
    fn headers(&self, line: &[u8]) -> impl Iterator<Item = Header> {
        self.separator.iter().chain(DELIMITERS).filter_map(|&delimiter| Header::new(line, delimiter))
    }

    fn headed(&self, line: &[u8]) -> Option<Headed<S>> {
        let mut complete = self.headers(line).filter(|header| self.missing(header).next().is_none());
        complete.find_map(|header| self.schema.layout(&header).map(|layout| (header, layout)))
    }

    /// The names that `--column` gives and the header lacks, or has twice.
    fn missing(&self, header: &Header) -> impl Iterator<Item = &str> {
        self.roles.demanded().filter(|name| !matches!(header.column(name), Ok(Some(_))))
    }

    /// Goes past a line that is neither a record nor sure to be a header.
    fn pass(&mut self, line: Vec<u8>, next: Cursor) {
        let content = content(&line);
        let uncommented = content.strip_prefix(b"#");
        let readings =
            Vec::from_iter(uncommented.into_iter().chain([&line[..]]).flat_map(|text| self.headed(text)));
        if !readings.is_empty() {
            self.guess = Some(Guess { readings, titles_above: self.titles.len(), end: next });
        }
        self.comments += u64::from(content.contains(&b'#'));
        let is_first = self.titles.is_empty();
        if let Some(count) = number(&content).filter(|_| is_first && self.count.is_none()) {
            self.count = Some(count);
            self.guess = None;
        } else if let Some(separator) = declared_separator(&line).filter(|_| is_first) {
            self.separator = Some(separator);
        } else if !content.is_empty() && uncommented.is_none() {
            self.titles.push((self.chunker.skipped_lines + next.lines, line));
        }
        self.at = next;
        if self.titles.is_empty() && self.guess.is_none() {
            self.chunker.skip(std::mem::take(&mut self.at));
        }
    }

    fn is_empty(&self) -> bool {
        self.titles.is_empty() && !self.has_record && self.chunker.ends_at(self.at)
    }

    /// The first title that has the look of a header, with its line number.
    fn likely_header(&self) -> Option<(u64, Header)> {
        let is_word = |name: &Vec<u8>| {
            name.iter().filter(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii()).count() > 1
        };
        let has_lines_below = self.titles.len() > 1 || self.has_record;
        let is_likely = |header: &Header| {
            let names = &header.names;
            (header.delimiter != b' ' || has_lines_below)
                && !names.iter().any(|name| self.schema.is_value(name))
                && (names.len() > 2 || names.iter().any(is_word))
        };
        self.titles.iter().find_map(|(line, title)| {
            let header = self.headers(title).find(|header| header.names.len() > 1)?;
            is_likely(&header).then_some((*line, header))
        })
    }

    /// Without the header that `--column` speaks of, rows would be misread, so that is an error.
    fn explain_lack_of_header(&self, name: &str, notes: &mut Batch) -> Result<(), Error> {
        let likely = self.likely_header();
        let is_demanded = self.roles.demanded().next().is_some() && !self.is_empty();
        if let Some((line, header)) = likely {
            let found = format!("{name}, line {line}: the header {}", header.listed());
            match self.missing(&header).next() {
                Some(column) if header.column(column).is_err() => {
                    refuse!("{found} has the column {} twice, so --column cannot name it", quote(column))
                }
                Some(column) => refuse!("{found} has no column {}, which --column names", quote(column)),
                None if is_demanded => refuse!("{found} needs {}", S::ADVICE),
                None => notes.note(format_args!("{found} needs {}", S::ADVICE)),
            }
        } else if is_demanded {
            let names = Vec::from_iter(self.roles.demanded().map(quote)).join(", ");
            refuse!("{name} has no header with the columns that --column names: {names}");
        } else if self.titles.len() > MOST_TITLES {
            notes.note(format_args!(
                "{name}: found no record, nor a header under at most {MOST_TITLES} titles"
            ));
        }
        Ok(())
    }
}

/// The line in ASCII, without what means nothing around it.
fn content(line: &[u8]) -> Vec<u8> {
    let mut normal = Vec::new();
    normalize(line, &mut normal);
    trim(&normal, is_filler).to_vec()
}

fn number(line: &[u8]) -> Option<u64> {
    str::from_utf8(trim(without_comment(line), is_filler)).ok()?.parse().ok()
}

/// The delimiter of a line like `sep=;`, by which a file tells Excel how to open it.
fn declared_separator(line: &[u8]) -> Option<u8> {
    let (word, rest) = line.strip_prefix(b"\"").unwrap_or(line).split_at_checked("sep=".len())?;
    let (&separator, rest) = rest.split_first()?;
    let is_delimiter = is_space(separator) || separator.is_ascii_punctuation() && separator != b'"';
    let is_all = rest.iter().all(|&byte| byte == separator || is_filler(byte));
    (word.eq_ignore_ascii_case(b"sep=") && is_delimiter && is_all).then_some(separator)
}
