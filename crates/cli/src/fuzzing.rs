//! Ways into the readers for the fuzz targets.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use knightmoves_position::Variant;
use knightmoves_search::{Board, InstructionSet, Origin, Router, Rules};

use crate::io::pipeline::Worker;
use crate::io::{Batch, Chunker, Source};
use crate::machine::Machine;
use crate::read::layout::Layout;
use crate::read::{preamble, suite};
use crate::rules::Setting;
use crate::solve::format::{Format, Style};
use crate::solve::job::Job;
use crate::solve::worker::Solver;

static JOBS: LazyLock<[Arc<Job>; 2]> = LazyLock::new(|| {
    [Board::default(), Board::INFINITE].map(|board| {
        let setting = Setting { router: Router::new(Rules::new(board)).unwrap(), origin: Origin::Zero };
        let machine = Machine { instruction_set: InstructionSet::detect(), threads: Some(1) };
        let job =
            Arc::new(Job::new(setting, Style { format: Format::Text, with_route: false }, true, machine));
        // A large chunk makes the job build its table.
        Solver::new(Arc::clone(&job), Layout::Free).work(&b"e2 e4\n".repeat(10_000), &mut Batch::default());
        job
    })
});

/// Checks that a file gets the same answers in large chunks, which take the fast paths, as record by
/// record, where those have too little to look at.
pub fn queries(path: &Path) {
    for job in &*JOBS {
        let answer = |chunk| {
            let mut chunker = Chunker::new(Source::open(path).ok()?);
            let preamble =
                preamble::read(&mut chunker, &job.setting.router.rules().board, Origin::Zero).ok()?;
            let (mut solver, mut buffer, mut batch) =
                (Solver::new(Arc::clone(job), preamble.layout), Vec::new(), Batch::default());
            while let len @ 1.. = chunker.next_chunk(&mut buffer, chunk).ok()? {
                solver.work(&buffer[..len], &mut batch);
            }
            Some((batch.output().to_vec(), batch.lines, batch.queries))
        };
        assert_eq!(answer(64 << 10), answer(0));
    }
}

/// Reads a file as a perft suite.
pub fn suite(path: &Path) {
    drop(Source::open(path).and_then(|source| suite::read(source, Variant::Standard)));
}
