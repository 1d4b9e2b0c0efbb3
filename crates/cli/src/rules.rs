//! The options that say who moves and on what board, resolved into a router.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail};
use knightmoves_search::{Board, Error, GridParser, Mover, Notation, Origin, Point, Router, Rules, Safety};

use crate::io::Source;
use crate::message::quote;
use crate::read::{line, text};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Rules of movement")]
pub struct BoardArgs {
    /// knight (default), king, bishop, rook, queen, pawn, camel, zebra, giraffe, or a leaper as M,N
    #[arg(long)]
    piece: Option<String>,

    /// N, WxH (files by ranks) or infinite [default: 8]
    #[arg(long, value_name = "SIZE")]
    board: Option<String>,

    /// Squares that cannot be landed on or slid through, as c3,d4 or '2,2 3,3'; may repeat
    #[arg(long, value_name = "SQUARES", allow_hyphen_values = true)]
    block: Vec<String>,

    /// The board as text, top rank first: '#' is blocked; '.' and letters are free
    #[arg(long, value_name = "FILE")]
    grid: Option<PathBuf>,

    /// What the first file and rank are called in numeric coordinates
    #[arg(long, default_value_t = 0, value_name = "0|1", value_parser = clap::value_parser!(u8).range(0..=1))]
    origin: u8,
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

/// Checked rules, and how their squares are spelled.
#[derive(Debug)]
pub struct Setting {
    pub router: Router,
    pub origin: Origin,
}

impl BoardArgs {
    /// For commands that read their questions there.
    pub fn leave_standard_input(&self) -> Result<()> {
        if self.grid.as_deref() == Some(Path::new("-")) {
            bail!("the grid and the queries cannot both come from standard input");
        }
        Ok(())
    }

    pub fn resolve(&self) -> Result<Setting> {
        Ok(Setting { router: Router::new(self.rules()?)?, origin: self.origin() })
    }

    fn origin(&self) -> Origin {
        if self.origin == 0 { Origin::Zero } else { Origin::One }
    }

    fn rules(&self) -> Result<Rules> {
        let piece = option::<Mover>("--piece", self.piece.as_deref())?;
        let size = option::<Board>("--board", self.board.as_deref())?;
        let mut board = match &self.grid {
            Some(path) => read_grid(path)?,
            None => size.clone().unwrap_or_default(),
        };
        if let (Some(size), Some((files, ranks))) = (size, board.size())
            && size.size() != board.size()
        {
            bail!("the grid is {files}x{ranks}, which is not the size that --board gives");
        }
        for list in &self.block {
            for (point, notation) in line::squares(list.as_bytes(), self.origin()).context("--block")? {
                board.block(point).map_err(|error| explain(error, notation)).context("--block")?;
            }
        }
        let mut rules = Rules::new(board);
        rules.mover = piece;
        Ok(rules)
    }
}

impl RuleArgs {
    /// For `solve`, whose lines may bring their own positions.
    pub fn resolve_for_lines(&self) -> Result<Setting> {
        let mut rules = self.board.rules()?;
        rules.position = option("--fen", self.fen.as_deref())?;
        rules.safety = if self.safe { Safety::AvoidAttacks } else { Safety::Ignored };
        Ok(Setting { router: Router::new(rules)?, origin: self.board.origin() })
    }

    pub fn resolve(&self) -> Result<Setting> {
        if self.safe && self.fen.is_none() {
            bail!("--safe needs a position; give one with --fen");
        }
        self.resolve_for_lines()
    }
}

impl Setting {
    /// Reads a square given as an argument, with the notation that its answer takes.
    pub fn square(&self, argument: &str) -> Result<(Point, Notation)> {
        let (point, notation) =
            line::square(argument.as_bytes(), self.origin).with_context(|| quote(argument))?;
        Ok((point, self.notation(notation)))
    }

    /// How answers are spelled when the first square was spelled so.
    #[inline]
    pub fn notation(&self, first: Notation) -> Notation {
        if self.router.rules().board.size().is_some() { first } else { Notation::Numeric(self.origin) }
    }
}

/// The library's error in the user's notation, with the option that mends it.
pub fn explain(error: Error, notation: Notation) -> anyhow::Error {
    let hint = match error {
        Error::NoPiece(_) => "; name one with --piece",
        _ => "",
    };
    anyhow!("{}{hint}", error.display(notation))
}

/// Parsed here and not by clap, which would print the user's text unescaped.
pub fn parse<T: FromStr<Err: Into<anyhow::Error>>>(name: &str, value: &str) -> Result<T> {
    text::normalized(value)
        .trim()
        .parse()
        .map_err(Into::into)
        .with_context(|| format!("{name} {}", quote(value)))
}

fn option<T: FromStr<Err: Into<anyhow::Error>>>(name: &str, value: Option<&str>) -> Result<Option<T>> {
    value.map(|value| parse(name, value)).transpose()
}

fn read_grid(path: &Path) -> Result<Board> {
    let mut source = Source::open(path)?;
    let (mut parser, mut buffer) = (GridParser::default(), vec![0; 128 << 10]);
    let name = source.name.clone();
    loop {
        match source.read(&mut buffer).with_context(|| format!("cannot read {name}"))? {
            0 => return parser.finish().context(name),
            read => parser.feed(&buffer[..read]).with_context(|| name.clone())?,
        }
    }
}
