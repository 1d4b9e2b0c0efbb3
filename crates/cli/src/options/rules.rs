//! The options that say who moves and on what board, resolved into a router.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail};
use knightmoves_base::text::normalized;
use knightmoves_base::text::quote;
use knightmoves_position::{EpdLine, pasted_fen};
use knightmoves_records::Cause;
use knightmoves_search::{
    Error, Fen, Notation, Numbering, Origin, ParsePointError, Point, ResolvedRules, RuleOptions, RulesError,
    Safety, spelling,
};

use super::grid;
use crate::stream::Sink;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Rules of movement")]
pub struct BoardArgs {
    /// knight (default), king, bishop, rook, queen, pawn or its letter; camel, zebra, giraffe, wazir,
    /// ferz, or a leaper as M,N; or xiangqi's horse
    #[arg(long)]
    piece: Option<String>,

    /// N, WxH (files by ranks) or infinite [default: 8]
    #[arg(long, value_name = "SIZE")]
    board: Option<String>,

    /// Squares that cannot be landed on or slid through, as c3,d4 or '2,2 3,3'; may repeat
    #[arg(long, value_name = "SQUARES", allow_hyphen_values = true)]
    block: Vec<String>,

    /// The board as text, top rank first: '#' is blocked; '.' and letters are free, and a letter or
    /// other sign as FROM or TO stands for the nearest square that it marks
    #[arg(long, value_name = "FILE")]
    grid: Option<PathBuf>,

    /// The characters of the grid that are blocked; any other is then free
    #[arg(long, value_name = "CHARS", requires = "grid", allow_hyphen_values = true)]
    walls: Option<String>,

    /// What the first file and rank are called in numeric coordinates
    #[arg(long, default_value_t = 0, value_name = "0|1", value_parser = clap::value_parser!(u8).range(0..=1))]
    origin: u8,

    /// Numeric coordinates are the row and then the column, from the top left
    #[arg(long)]
    matrix: bool,
}

#[derive(Debug, clap::Args)]
pub struct RuleArgs {
    #[command(flatten)]
    pub board: BoardArgs,

    /// A position, or its first field: the piece on FROM moves, and may take with its last move
    #[arg(long)]
    fen: Option<String>,

    /// In a position, never land on a square that the other side attacks or defends
    #[arg(long)]
    safe: bool,
}

impl BoardArgs {
    /// For commands that read their questions there.
    pub fn leave_standard_input(&self) -> Result<()> {
        if self.grid.as_deref() == Some(Path::new("-")) {
            bail!("the grid and the queries cannot both come from standard input");
        }
        Ok(())
    }

    pub fn rule_options(&self, sink: &Sink) -> Result<RuleOptions> {
        let mut options = RuleOptions::default();
        options.origin = if self.origin == 0 { Origin::Zero } else { Origin::One };
        options.is_matrix = self.matrix;
        options.mover = option("--piece", self.piece.as_deref())?;
        options.size = option("--board", self.board.as_deref())?;
        options.grid =
            self.grid.as_deref().map(|path| grid::read(path, self.walls.as_deref(), sink)).transpose()?;
        for list in &self.block {
            let blocked = squares(list.as_bytes(), options.numbering()?)
                .map_err(|cause| anyhow!("--block: {cause}"))?;
            options.blocked.extend(blocked);
        }
        Ok(options)
    }
}

impl RuleArgs {
    /// With `--safe` it need have no position, since the lines of `solve` may bring their own.
    pub fn rule_options(&self, sink: &Sink) -> Result<RuleOptions> {
        let mut rule_options = self.board.rule_options(sink)?;
        rule_options.position = self.fen.as_deref().map(read_fen).transpose()?;
        rule_options.safety = if self.safe { Safety::AvoidAttacks } else { Safety::Ignored };
        Ok(rule_options)
    }

    pub fn resolve(&self, sink: &Sink) -> Result<ResolvedRules> {
        if self.safe && self.fen.is_none() {
            bail!("--safe needs a position; give one with --fen");
        }
        resolve(self.rule_options(sink)?).map_err(anyhow::Error::msg)
    }
}

/// Checks options that need have no position yet, and words any fault in terms of the command line.
pub fn resolve(options: RuleOptions) -> Result<ResolvedRules, Cause> {
    options.resolve_for_positions_to_come().map_err(|error| match error {
        RulesError::GridSize { files, ranks } => {
            Cause::new(format_args!("the grid is {files}x{ranks}, which is not the size that --board gives"))
        }
        RulesError::Block(error, notation) => explain(error, notation).about("--block"),
        _ => error.into(),
    })
}

/// Reads an argument that is a square or a mark. Gives its squares, and the notation that its answer takes.
pub fn end(rules: &ResolvedRules, argument: &str) -> Result<(Vec<Point>, Notation)> {
    if !rules.is_drawn && spelling::mark(argument.as_bytes()).is_some() {
        bail!(
            "{}: {}; a single character needs a --grid that it marks",
            quote(argument),
            ParsePointError::Syntax
        );
    }
    let end = rules.read_end(argument.as_bytes()).with_context(|| quote(argument))?;
    Ok((end.squares(rules.board())?, rules.notation(end.notation().unwrap_or_default())))
}

/// Reads arguments that are lists of squares, or marks.
pub fn stops(rules: &ResolvedRules, arguments: &[String]) -> Result<Vec<(Point, Notation)>> {
    let is_mark = |argument: &String| rules.mark(argument.as_bytes()).is_some();
    let is_number = |argument: &String| argument.trim().parse::<i64>().is_ok();
    let mut all = Vec::new();
    // The two numbers of a square may be two arguments.
    let go_together = |first: &String, second: &String| {
        !is_mark(first) && !is_mark(second) || is_number(first) && is_number(second)
    };
    for run in arguments.chunk_by(go_together) {
        if run.len() == 1 && is_mark(&run[0]) {
            let (marked, notation) = end(rules, &run[0])?;
            all.extend(marked.into_iter().map(|point| (point, notation)));
        } else {
            all.extend(squares(run.join(" ").as_bytes(), rules.numbering).map_err(anyhow::Error::msg)?);
        }
    }
    Ok(all)
}

/// Reads any number of squares, such as `c3,d4` or `2,2 3,3`.
pub fn squares(text: &[u8], numbering: Numbering) -> Result<Vec<(Point, Notation)>, Cause> {
    spelling::squares(text, numbering).map_err(|error| Cause::from(error.cause).quoting(error.word))
}

/// [`explain`] for a question about several squares: one off the board keeps its own notation.
pub fn explain_among(error: Error, squares: &[(Point, Notation)], notation: Notation) -> Cause {
    let is_culprit = |square| matches!(error, Error::OffBoard { point, .. } if point == square);
    let culprit = squares.iter().find(|&&(square, _)| is_culprit(square));
    explain(error, culprit.map_or(notation, |&(_, notation)| notation))
}

/// The library's error in the user's notation, with the option that mends it.
#[cold]
pub fn explain(error: Error, notation: Notation) -> Cause {
    let hint = match error {
        Error::NoPiece(_) => "; name one with --piece",
        _ => "",
    };
    Cause::new(format_args!("{}{hint}", error.display(notation)))
}

/// Parsed here and not by clap, which would print the user's text unescaped.
pub fn parse<T: FromStr<Err: std::error::Error>>(name: &str, value: &str) -> Result<T, Cause> {
    let parsed = normalized(value).trim().parse();
    parsed.map_err(|error| Cause::from(error).about(format_args!("{name} {}", quote(value))))
}

fn option<T: FromStr<Err: std::error::Error>>(name: &str, value: Option<&str>) -> Result<Option<T>> {
    value.map(|value| parse(name, value)).transpose().map_err(anyhow::Error::msg)
}

/// It need not be a position of chess.
fn read_fen(argument: &str) -> Result<Fen> {
    let line = pasted_fen(&normalized(argument));
    let fen = Fen::from_ascii(EpdLine::fen_of(line.as_bytes())).map_err(Cause::from);
    let checked = fen.and_then(|fen| Ok(EpdLine::check_operations(line.as_bytes()).map(|()| fen)?));
    checked.map_err(|cause| anyhow!("--fen {}: {cause}", quote(argument)))
}
