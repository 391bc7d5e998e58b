//! `tactus replay`

use std::{path::PathBuf, sync::Arc};

use anyhow::Result;
use tactus_engine::Mumr;
use tactus_train::Study;

use crate::shell::{Shell, or_dash, table};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A folder in the layout of the MUMR field study; it needs no split/
    dir: PathBuf,
}

pub(crate) fn run(args: Args, shell: &Shell) -> Result<()> {
    let study = Study::load(&args.dir)?;
    let model = shell.options()?.model.map_or_else(|| Mumr::embedded().map(Arc::new), Ok)?;
    let score = tactus_train::replay(&study, model)?;
    shell.print(&score, || {
        let rows = [
            ("MUMR and the personal model", Some(score.rating_mse)),
            ("MUMR alone, as calibrated", score.frozen_rating_mse),
            ("the best constant", Some(score.rating_variance)),
        ];
        let rows = rows.map(|(name, error)| [name.into(), or_dash(error.map(|error| format!("{error:.3}")))]);
        format!(
            "{} listens by {} people, each met as a new listener.\n\n{}\n\n\
             On the study that the model was trained on, these figures are no evidence.",
            score.records,
            study.listeners().len(),
            table(["Predictor", "Rating MSE"], rows)
        )
    })
}
