//! Earlier times, which a generator must not fall behind.

use std::path::Path;

use anyhow::{Context, Result, bail};
use knightmoves_base::text::{file_name, quote};

use super::tasks::Task;
use super::{OURSELVES, Timing, geometric_mean};
use crate::stream::message;

pub struct Baseline {
    name: String,
    timings: Vec<Timing>,
}

impl Baseline {
    pub fn read(path: &Path) -> Result<Self> {
        let name = file_name(path);
        let bytes = std::fs::read(path).with_context(|| format!("cannot read {name}"))?;
        // PowerShell saves a command's output as UTF-16.
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let timings: Vec<Timing> = serde_json::Deserializer::from_str(&text)
            .into_iter()
            .collect::<Result<_, _>>()
            .with_context(|| format!("--baseline {name}: expected what 'bench --format json' writes"))?;
        if timings.iter().any(|timing| timing.seconds <= 0.0) {
            bail!("--baseline {name}: expected seconds above 0");
        }
        Ok(Self { name, timings })
    }

    fn find(&self, engine: &str, fen: &str, depth: u32) -> Option<&Timing> {
        self.timings
            .iter()
            .find(|timing| (&*timing.engine, &*timing.fen, timing.depth) == (engine, fen, depth))
    }

    /// A generator that it does not know would pass unseen.
    pub fn check_covers(&self, labels: &[&str], tasks: &[Task]) -> Result<()> {
        for label in labels {
            if let Some(task) =
                tasks.iter().find(|task| self.find(label, &task.root.fen(), task.depth).is_none())
            {
                let advice = if *label == OURSELVES { "--suite" } else { "--engine" };
                bail!(
                    "--baseline {} has no time of {} for depth {} of {}; give the same {advice} as then",
                    self.name,
                    quote(label),
                    task.depth,
                    task.root.fen()
                );
            }
        }
        Ok(())
    }

    /// Whether no generator is slower by more than a percentage. It tells of each that is.
    pub fn holds(&self, generators: &[Vec<Timing>], tolerance: f64) -> bool {
        const PERCENT: f64 = 100.0;
        let mut holds = true;
        for timings in generators {
            let ratio =
                |now: &Timing| Some(now.seconds / self.find(&now.engine, &now.fen, now.depth)?.seconds);
            let slower = PERCENT * (geometric_mean(timings.iter().filter_map(ratio)) - 1.0);
            if slower > tolerance {
                let label = quote(&timings[0].engine);
                message::note(format_args!("{label} takes {slower:.0}% longer than in {}", self.name));
                holds = false;
            }
        }
        if self.timings.iter().any(|before| before.cpu != generators[0][0].cpu) {
            message::warning(format_args!("{} was measured on another processor", self.name));
        }
        holds
    }
}
