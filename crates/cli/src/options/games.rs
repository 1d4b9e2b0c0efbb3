//! The options of commands that read games: which files, and which of their games.

use std::path::PathBuf;

use anyhow::Result;
use knightmoves_games::{Choice, OpeningNames, Reader};
use knightmoves_position::Variant;

use super::{Machine, RecordArgs};
use crate::stream::{self, Inputs, Sink};

#[derive(Debug, clap::Args)]
pub struct GameArgs {
    /// Files of games or positions; none or - is standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// In lines and columns of FEN, drop castling rights that cannot be used, as is done in PGN
    #[arg(long)]
    lenient: bool,

    /// Name openings by a table with eco, name and pgn, or by PGN with the tags ECO and Opening; may repeat
    #[arg(long, value_name = "FILE")]
    names: Vec<PathBuf>,

    #[command(flatten)]
    records: RecordArgs,

    #[command(flatten)]
    choice: ChoiceArgs,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Choosing (all that are given must hold)")]
struct ChoiceArgs {
    /// Keep those in which a field, tag or column fits, as in 'WhiteElo >= 2000' or 'White|Black ~ tal'; may repeat.
    /// OP is = != < <= > >=, or ~ and !~ for a regular expression
    #[arg(long = "where", value_name = "NAME OP VALUE")]
    clauses: Vec<String>,

    /// Keep those that reach these pieces, with this side to move if one is given
    #[arg(long, value_name = "FEN")]
    reaches: Option<String>,

    /// Keep those that reach this material, with White's first, as in KRPvKR; P* is any number and R+ at least one
    #[arg(long, value_name = "PIECES")]
    material: Option<String>,

    /// Keep those that reach a position with these pieces, as in 'Nd5 pd6'; capitals are White's
    #[arg(long, value_name = "PIECES")]
    has: Option<String>,

    /// Also take that position with the ranks reversed and the colours exchanged
    #[arg(long)]
    either_side: bool,

    /// Keep only the first of those that are alike: games in players, start and moves, or all in these fields
    #[arg(long, value_name = "A,B", num_args = 0..=1, require_equals = true, value_delimiter = ',')]
    unique: Option<Vec<String>>,

    /// Stop reading once N are kept
    #[arg(long, value_name = "N")]
    limit: Option<u64>,
}

impl GameArgs {
    /// What is read and how. All that can be checked before any work has been.
    pub fn resolve(&self, variant: Variant, machine: Machine, sink: &Sink) -> Result<(Inputs, Reader)> {
        let mut reader = Reader::new()
            .with_variant(variant)
            .with_lenient_rights(self.lenient)
            .with_instruction_set(machine.instruction_set)
            .with_choice(self.choice.resolve()?)
            .with_columns(&self.records.column)?;
        let inputs = self.records.inputs(&self.files, machine, "games", "1. e4 e5 *")?;
        inputs.check(sink)?;
        if !self.names.is_empty() {
            let mut names = OpeningNames::default();
            for path in &self.names {
                let source = stream::open(path)?;
                sink.keep_apart_from(&source)?;
                names.read(source)?;
            }
            reader = reader.with_names(names);
        }
        Ok((inputs, reader))
    }
}

impl ChoiceArgs {
    fn resolve(&self) -> Result<Choice> {
        let mut choice = Choice::new().with_either_side(self.either_side);
        choice = self.clauses.iter().try_fold(choice, |choice, clause| choice.with_clause(clause))?;
        choice = self.reaches.iter().try_fold(choice, |choice, fen| choice.with_position(fen))?;
        choice = self.material.iter().try_fold(choice, |choice, pieces| choice.with_material(pieces))?;
        choice = self.has.iter().try_fold(choice, |choice, pieces| choice.with_pieces(pieces))?;
        choice = self.unique.iter().fold(choice, |choice, names| choice.with_unique(names));
        Ok(self.limit.into_iter().fold(choice, Choice::with_limit))
    }
}
