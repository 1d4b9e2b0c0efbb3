//! The keywords of the functions that read many games, and their errors.

use std::path::PathBuf;

use knightmoves_games::{Choice, Error, OpeningNames, Reader, Shard, Source};
use knightmoves_position::Variant;
use pyo3::prelude::*;

use crate::value_error;

/// As `_choices.py` has checked them.
#[derive(Clone, Debug, FromPyObject)]
#[pyo3(from_item_all)]
pub struct Keywords {
    #[pyo3(item("where"))]
    clauses: Vec<String>,
    reaches: Option<String>,
    material: Option<String>,
    has: Option<String>,
    either_side: bool,
    unique: Option<Vec<String>>,
    limit: Option<u64>,
    shard: Option<(u32, u32)>,
    names: Vec<PathBuf>,
    column: Vec<String>,
    chess960: bool,
    lenient: bool,
    threads: Option<usize>,
}

impl Keywords {
    pub fn reader(&self) -> PyResult<Reader> {
        let build = || {
            let mut reader = Reader::new()
                .with_variant(Variant::chess960_if(self.chess960))
                .with_lenient_rights(self.lenient)
                .with_choice(self.choice()?)
                .with_columns(&self.column)?;
            if !self.names.is_empty() {
                let mut names = OpeningNames::default();
                self.names.iter().try_for_each(|path| names.read(Source::open(path)?))?;
                reader = reader.with_names(names);
            }
            Ok::<_, Error>(self.threads.into_iter().fold(reader, Reader::with_threads))
        };
        build().map_err(failure)
    }

    fn choice(&self) -> Result<Choice, Error> {
        let mut choice = Choice::new().with_either_side(self.either_side);
        choice = self.clauses.iter().try_fold(choice, |choice, clause| choice.with_clause(clause))?;
        choice = self.reaches.iter().try_fold(choice, |choice, fen| choice.with_position(fen))?;
        choice = self.material.iter().try_fold(choice, |choice, pieces| choice.with_material(pieces))?;
        choice = self.has.iter().try_fold(choice, |choice, pieces| choice.with_pieces(pieces))?;
        choice = self.unique.iter().fold(choice, |choice, names| choice.with_unique(names));
        Ok(self.limit.into_iter().fold(choice, Choice::with_limit))
    }

    /// The share of some files, each opened when its turn comes.
    pub fn sources(
        &self,
        paths: Vec<PathBuf>,
    ) -> PyResult<impl Iterator<Item = Result<Source, knightmoves_records::Error>> + Send + use<>> {
        let shard = self.shard.map(|(nth, count)| {
            Shard::new(nth, count).map_err(|error| value_error(format_args!("shard: {error}")))
        });
        let ranges = shard.transpose()?.map(|shard| shard.ranges(&paths)).transpose().map_err(failure)?;
        let mut ranges = ranges.into_iter().flatten();
        Ok(paths
            .into_iter()
            .map(move |path| Ok(ranges.next().into_iter().fold(Source::open(path)?, Source::with_range))))
    }
}

/// An OSError, or the exception that a Python file raised.
pub fn failure(error: impl Into<Error>) -> PyErr {
    match error.into() {
        Error::Source(knightmoves_records::Error::Io { attempt, source, .. }) => {
            if source.get_ref().is_some_and(|inner| inner.is::<PyErr>()) {
                return source.into();
            }
            std::io::Error::new(source.kind(), format!("{attempt}: {source}")).into()
        }
        other => value_error(other),
    }
}

/// Gives a scan's notes as warnings.
pub fn warn(py: Python<'_>, notes: &[String]) -> PyResult<()> {
    notes.iter().try_for_each(|note| py.import("warnings")?.call_method1("warn", (note,)).map(drop))
}
