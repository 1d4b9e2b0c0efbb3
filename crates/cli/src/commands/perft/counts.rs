//! Files of positions with their perft counts.
//!
//! | form | lines |
//! |---|---|
//! | EPD | `FEN ;D1 20 ;D2 400` or `FEN perft1 20; perft2 400;`, among other opcodes |
//! | list | `FEN,20,400` |
//! | table | `fen,depth,nodes` in any order, then a count in each row |
//! | blocks | `epd FEN`, then lines `perft 1 20`; `id` lines name the positions |

use knightmoves_base::text::quote;
use knightmoves_base::text::{is_filler, normalized};
use knightmoves_position::{EpdError, Faults, ParsePositionError, Position, Square, Variant};
use knightmoves_records::table::{Header, Shape, whole_number};
use knightmoves_records::{Cause, Chunker};

use super::checked_depth;

/// A count is looked for only after so many fields.
const FEWEST_FEN_FIELDS: usize = 2;
/// The fields of a FEN before its clocks, after which a word can only be an opcode.
const EPD_FIELDS: usize = 4;
/// Between the ranks of a FEN.
const SLASHES: usize = 7;
const DELIMITERS: [u8; 3] = *b",;\t";
/// The headings of a table's position, depth and count.
const HEADINGS: [&[&str]; 3] = [&["fen", "epd"], &["depth"], &["nodes", "count", "perft", "expected"]];

/// A position, and the en passant square of its FEN.
type Written = (Position, Option<Square>);

/// What a line says.
#[derive(Clone, Debug)]
pub struct Entry {
    pub position: Position,
    /// As the FEN has it, even if nobody can take there.
    pub en_passant: Option<Square>,
    /// Depths with their counts. There are none on a line that only gives the position.
    pub counts: Vec<(u32, u128)>,
    /// Whether its counts come on the lines below.
    pub is_heading: bool,
}

#[derive(Clone, Debug)]
pub struct CountReader {
    variant: Variant,
    /// The position of the last `epd` line.
    current: Option<Written>,
    /// Under a header: its shape, and the columns of [`HEADINGS`].
    table: Option<(Shape, [usize; 3])>,
}

impl CountReader {
    pub fn new(variant: Variant) -> Self {
        Self { variant, current: None, table: None }
    }

    pub fn shape(&self) -> Shape {
        self.table.map_or(Shape::of_line(b' '), |(shape, _)| shape)
    }

    /// For a table in Parquet or JSON Lines.
    pub fn take_header(&mut self, header: &Header, chunker: &mut Chunker) -> Result<(), Cause> {
        let column = |names: &[&str]| names.iter().find_map(|name| header.column(name).ok()?);
        let [Some(fen), Some(depth), Some(nodes)] = HEADINGS.map(column) else {
            return Err(
                Cause::new("expected the columns fen, depth and nodes").about(chunker.source().name())
            );
        };
        chunker.read_columns([fen, depth, nodes]);
        self.table = Some((header.shape(), [fen, depth, nodes]));
        Ok(())
    }

    fn read_row(&self, shape: Shape, columns: [usize; 3], line: &[u8]) -> Result<Option<Entry>, Cause> {
        let cells = cells(shape, line)?;
        let [fen, depth, nodes] = columns.map(|column| cells.get(column).map_or("", String::as_str));
        let (position, en_passant) = self.position(&words_of(fen))?;
        Ok(Some(Entry { position, en_passant, counts: vec![count(depth, nodes)?], is_heading: false }))
    }

    pub fn read(&mut self, line: &[u8]) -> Result<Option<Entry>, Cause> {
        if let Some((shape, columns)) = self.table.filter(|(shape, _)| shape.is_packed() && !line.is_empty())
        {
            return self.read_row(shape, columns, line);
        }
        let text = String::from_utf8_lossy(line);
        let text = normalized(&text);
        let clauses = clauses(&text);
        let words: Vec<_> = clauses.concat();
        if words.is_empty() || self.read_header(line)? {
            return Ok(None);
        }
        let entry = |(position, en_passant), counts| {
            Ok(Some(Entry { position, en_passant, counts, is_heading: false }))
        };
        if let Some((shape, columns)) = self.table {
            return self.read_row(shape, columns, line);
        }
        match words[..] {
            ["id", ..] => Ok(None),
            ["epd", ref fen @ ..] => {
                self.current = None;
                let (position, en_passant) = *self.current.insert(self.position(fen)?);
                Ok(Some(Entry { position, en_passant, counts: Vec::new(), is_heading: true }))
            }
            ["perft", depth, nodes] => {
                let position = self.current.ok_or_else(|| Cause::new("expected an 'epd' line above it"))?;
                entry(position, vec![count(depth, nodes)?])
            }
            _ => match (0..words.len()).find(|&index| is_opcode(words[index], index)) {
                Some(start) => entry(self.position(&words[..start])?, operations(&clauses, start)?),
                None => self.read_list(&text, &words).map(Some),
            },
        }
    }

    /// A header may come again, where files were joined.
    fn read_header(&mut self, line: &[u8]) -> Result<bool, Cause> {
        if line.starts_with(b"sep=") {
            return Ok(true);
        }
        let names_position =
            |word: &[u8]| HEADINGS[0].iter().any(|name| word.eq_ignore_ascii_case(name.as_bytes()));
        // Each of those names has an e, as few lines of counts do.
        let near = |at: usize| &line[at.saturating_sub(1)..line.len().min(at + "epd".len())];
        if !memchr::memchr2_iter(b'e', b'E', line).any(|at| near(at).windows("epd".len()).any(names_position))
        {
            return Ok(false);
        }
        for delimiter in DELIMITERS {
            let shape = Shape::of_line(delimiter);
            let cells = cells(shape, line).unwrap_or_default();
            let column =
                |names: &[&str]| cells.iter().position(|cell| names.contains(&&*cell.to_lowercase()));
            match HEADINGS.map(column) {
                [Some(fen), Some(depth), Some(nodes)] => self.table = Some((shape, [fen, depth, nodes])),
                // The other columns are then the counts of depth 1, 2 and so on.
                [Some(0), None, None] if cells[1..].iter().zip(1..).all(names_depth) => self.table = None,
                [Some(_), ..] if cells.len() > 1 => {
                    return Err(Cause::new("expected the headings fen, depth and nodes"));
                }
                _ => continue,
            }
            return Ok(true);
        }
        Ok(false)
    }

    fn read_list(&self, text: &str, words: &[&str]) -> Result<Entry, Cause> {
        let text = text.split('#').next().unwrap_or_default().as_bytes();
        let mut split =
            DELIMITERS.into_iter().filter_map(|delimiter| cells(Shape::of_line(delimiter), text).ok());
        let cells = split.find(|cells| cells.len() > 1).unwrap_or_else(|| vec![words.join(" ")]);
        let numbered = cells.iter().enumerate().skip(1).filter(|(_, cell)| !cell.is_empty());
        let (position, en_passant) = self.position(&words_of(&cells[0]))?;
        let counts =
            numbered.map(|(depth, nodes)| count(&depth.to_string(), nodes)).collect::<Result<_, _>>()?;
        Ok(Entry { position, en_passant, counts, is_heading: false })
    }

    /// Suites do not say which positions are Chess960, so their castling rights have to.
    fn position(&self, fields: &[&str]) -> Result<Written, ParsePositionError> {
        let fen = fields.join(" ");
        let position = match Position::from_fen(&fen, self.variant) {
            Err(ParsePositionError::Illegal(Faults::CHESS960_CASTLING)) => {
                Position::from_fen(&fen, Variant::Chess960)
            }
            read => read,
        };
        Ok((position?, fields.get(EPD_FIELDS - 1).and_then(|field| field.parse().ok())))
    }
}

/// The words between semicolons, up to a comment. A quoted operand is text, and has none.
fn clauses(text: &str) -> Vec<Vec<&str>> {
    const FEN_FIELDS: usize = 6;
    let mut clauses = vec![Vec::with_capacity(FEN_FIELDS)];
    let mut words_so_far = 0;
    let mut in_foreign_clause = false;
    for (nth, piece) in text.split('"').enumerate() {
        if nth % 2 == 1 && in_foreign_clause {
            continue;
        }
        let (live, comment) = piece.split_once('#').map_or((piece, None), |(live, rest)| (live, Some(rest)));
        for (nth, part) in live.split(';').enumerate() {
            if nth > 0 {
                clauses.push(Vec::new());
                in_foreign_clause = false;
            }
            for word in each_word(part) {
                in_foreign_clause |= is_opcode(word, words_so_far) && depth_of(word).is_none();
                words_so_far += 1;
                clauses.last_mut().expect("there is a first").push(word);
            }
        }
        if comment.is_some() {
            break;
        }
    }
    clauses
}

fn words_of(text: &str) -> Vec<&str> {
    each_word(text).collect()
}

fn each_word(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |symbol| u8::try_from(symbol).is_ok_and(|byte| byte == 0 || is_filler(byte));
    text.split(is_gap).filter(|word| !word.is_empty())
}

/// Among the first fields, a small `d5` would be an en passant square.
fn is_opcode(word: &str, index: usize) -> bool {
    match index {
        ..FEWEST_FEN_FIELDS => false,
        FEWEST_FEN_FIELDS..EPD_FIELDS => depth_of(word).is_some() && !word.starts_with('d'),
        _ => word.starts_with(|first: char| first.is_ascii_alphabetic()),
    }
}

/// The counts among the operations, which start after so many words.
fn operations(clauses: &[Vec<&str>], mut skipped: usize) -> Result<Vec<(u32, u128)>, Cause> {
    let mut counts = Vec::new();
    for clause in clauses {
        let of_fen = skipped.min(clause.len());
        skipped -= of_fen;
        let mut words = clause[of_fen..].iter().copied();
        let mut is_foreign = false;
        while let Some(word) = words.next() {
            let next_is_number = words
                .clone()
                .next()
                .is_some_and(|next| next.starts_with(|first: char| first.is_ascii_digit()));
            match depth_of(word).filter(|_| next_is_number || !is_foreign) {
                Some(depth) => counts.push(count(depth, words.next().unwrap_or_default())?),
                None if !is_foreign && word == "moves" => return Err(EpdError::Moves.into()),
                None if !is_foreign && word.matches('/').count() == SLASHES => {
                    return Err(EpdError::SecondFen.into());
                }
                None if is_foreign || is_opcode(word, EPD_FIELDS) && !["D", "perft"].contains(&word) => {
                    is_foreign = true
                }
                None => {
                    return Err(Cause::new(format_args!(
                        "expected a depth and a count, such as 'D1 20', at {}",
                        quote(word)
                    )));
                }
            }
        }
    }
    Ok(counts)
}

fn cells(shape: Shape, line: &[u8]) -> Result<Vec<String>, Cause> {
    let mut places = Vec::new();
    let (cells, outcome) = shape.split(line, &mut places);
    outcome?;
    let values = (0..cells.len()).map(|column| cells.value(column).unwrap_or_default());
    Ok(values.map(|value| String::from_utf8_lossy(&value).trim().to_owned()).collect())
}

fn count(depth: &str, nodes: &str) -> Result<(u32, u128), Cause> {
    let refuse = |expected, found| Cause::new(format_args!("expected {expected}, not {}", quote(found)));
    // As it stands, or as a spreadsheet has written it.
    let number = |text: &str| {
        text.parse::<u128>().ok().or_else(|| whole_number(text.as_bytes()).ok()?.try_into().ok())
    };
    let depth =
        number(depth).and_then(|depth| depth.try_into().ok()).ok_or_else(|| refuse("a depth", depth))?;
    Ok((checked_depth(depth)?, number(nodes).ok_or_else(|| refuse("a count below 2^128", nodes))?))
}

/// The digits of `D5` or `perft5`.
fn depth_of(word: &str) -> Option<&str> {
    let digits = word.strip_prefix(['D', 'd']).or(word.strip_prefix("perft"))?;
    digits.starts_with(|symbol: char| symbol.is_ascii_digit()).then_some(digits)
}

/// Whether a heading such as `d3` or `depth 3` names this depth.
fn names_depth((heading, depth): (&String, u32)) -> bool {
    heading.trim_start_matches(|symbol: char| !symbol.is_ascii_digit()).parse() == Ok(depth)
}

/// Reads a text as the lines of a suite.
#[cfg(fuzzing)]
pub fn fuzz_suite(text: &[u8]) {
    let mut reader = CountReader::new(Variant::Standard);
    let mut batch = knightmoves_records::Batch::<()>::default();
    knightmoves_records::lines::answer_each(text, &mut batch, |line, _| reader.read(line).map(drop));
}
