use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use tactus_backtest::{Blocks, Log, SIGNALS, Score, Weights, fit};

use crate::shell::{Shell, or_dash, table};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Folders that each hold one person's tracks.csv and plays.csv, and perhaps steps.csv
    #[arg(required = true, value_name = "DIR")]
    logs: Vec<PathBuf>,
    /// Only each log's first N plays
    #[arg(long, value_name = "N")]
    plays: Option<usize>,
    /// Also score each log with weights fitted on all plays of the others, and show those that fit them all
    #[arg(long)]
    refit: bool,
    /// Also write each scored play with its signals as CSV, for other learners to try
    #[arg(long, value_name = "FILE")]
    signals: Option<PathBuf>,
}

#[derive(Serialize)]
struct Row {
    log: String,
    model: &'static str,
    concordance: Option<f64>,
    top_pick_skips: Option<f64>,
    calibration_error: Option<f64>,
    blocks: usize,
}

impl Row {
    fn new(log: &Path, model: &'static str, score: Option<Score>) -> Self {
        Self {
            log: log.display().to_string(),
            model,
            concordance: score.map(|score| score.concordance),
            top_pick_skips: score.map(|score| score.top_pick_skips),
            calibration_error: score.map(|score| score.calibration_error),
            blocks: score.map_or(0, |score| score.blocks),
        }
    }

    fn figures(&self) -> [Option<f64>; 3] {
        [self.concordance, self.top_pick_skips, self.calibration_error]
    }
}

pub(crate) fn run(Args { logs, plays, refit, signals }: Args, shell: &Shell) -> Result<()> {
    ensure!(!refit || logs.len() > 1, "leaving one person out takes at least two logs");
    let options = shell.options()?;
    let progress = shell.progress("Replaying", (logs.len() * (1 + usize::from(refit))) as u64);
    let replay = |plays: usize| -> Result<Vec<Blocks>> {
        let blocks =
            |log: &PathBuf| Log::read(log, plays)?.blocks(options.clone()).with_context(|| log.display().to_string());
        logs.iter().map(blocks).inspect(|_| progress.inc(1)).collect()
    };
    let scored = replay(plays.unwrap_or(usize::MAX))?;
    let whole = if refit { replay(usize::MAX)? } else { Vec::new() };
    drop(progress);

    let mut rows = Vec::new();
    for (person, (log, blocks)) in logs.iter().zip(&scored).enumerate() {
        rows.push(Row::new(log, "tactus", Score::of(blocks, |trial| trial.chance)));
        if refit {
            let others: Vec<_> = whole[..person].iter().chain(&whole[person + 1..]).collect();
            let weights = fit(&others)?;
            rows.push(Row::new(log, "tactus-left-out", Score::of(blocks, |trial| weights.chance(&trial.signals))));
        }
        rows.push(Row::new(log, "count", Score::of(blocks, |trial| trial.count)));
    }
    if refit {
        let Weights(weights) = fit(&whole.iter().collect::<Vec<_>>())?;
        let cells = SIGNALS.iter().zip(weights).map(|(name, weight)| [name.to_string(), format!("{weight:.2}")]);
        eprintln!("{}\n", table(["signal", "weight on all logs"], cells));
    }
    if let Some(path) = signals {
        write_signals(&path, &scored).with_context(|| format!("cannot write {}", path.display()))?;
    }
    shell.print(&rows, || text(&rows, rows.len() / logs.len()))
}

fn write_signals(path: &Path, logs: &[Blocks]) -> Result<()> {
    let mut file = csv::WriterBuilder::new().has_headers(false).from_path(path)?;
    file.write_record(["log", "block", "track", "finished"].iter().chain(&SIGNALS))?;
    for (log, blocks) in logs.iter().enumerate() {
        for (block, trials) in blocks.iter().enumerate() {
            for trial in trials {
                file.serialize((log, block, trial.key.0, u8::from(trial.finished), trial.signals))?;
            }
        }
    }
    Ok(file.flush()?)
}

fn text(rows: &[Row], models: usize) -> String {
    let cells = |log: &str, model: &str, figures: [Option<f64>; 3]| {
        let [concordance, skips, calibration] =
            figures.map(|figure| or_dash(figure.map(|figure| format!("{figure:.3}"))));
        [log.into(), model.into(), concordance, skips, calibration]
    };
    let mean = |model: usize| {
        let figures = std::array::from_fn(|figure| {
            let values: Vec<_> =
                rows.iter().skip(model).step_by(models).filter_map(|row| row.figures()[figure]).collect();
            (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
        });
        cells("mean", rows[model].model, figures)
    };
    let each = rows.iter().map(|row| cells(&row.log, row.model, row.figures()));
    let means = (0..models).filter(|_| rows.len() > models).map(mean);
    format!(
        "{}\n\nConcordance is the share of (finished, skipped) pairs in the right order. The top pick's skips are over the \
         average track's.",
        table(["log", "model", "concordance", "top pick's skips", "calibration error"], each.chain(means))
    )
}
