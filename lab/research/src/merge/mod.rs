//! From a folder of exports to tables and a report.

mod first_format;
pub(crate) mod inbox;
mod tables;
pub(crate) mod terms;

use std::{io::Write, path::PathBuf};

use anyhow::{Result, bail};
use serde::Serialize;

use self::{
    inbox::{Inbox, SetAside},
    tables::Source,
    terms::Mismatch,
};
use crate::{Folder, analysis::Analysis, folder::write_whole, report};

/// What a merge found.
#[derive(Debug, Serialize)]
pub struct Merged {
    /// The figures in the report.
    #[serde(flatten)]
    pub analysis: Analysis,
    /// The files that were not used.
    pub set_aside: Vec<SetAside>,
    /// The participants whose study file was not the folder's.
    pub mismatches: Vec<Mismatch>,
    /// How many exports are of format 1, which names no terms and gives away hints of readings.
    pub first_format: usize,
    /// The report's file.
    pub report: PathBuf,
}

impl Folder {
    /// Decrypts `exports/` into `results/`. `on_set_aside` hears of each unused file, even if none can be used.
    pub fn merge(&self, on_set_aside: impl FnMut(&SetAside)) -> Result<Merged> {
        let (_, design) = self.design()?;
        let Inbox { exports, predictions, set_aside } =
            inbox::read(&self.export_paths()?, &design, &self.private_key(&design)?);
        set_aside.iter().for_each(on_set_aside);
        if exports.is_empty() {
            let folder = self.exports();
            bail!("{} holds no export of this study; put them there, or run `tactus study rehearse`", folder.display());
        }
        let results = self.results();
        let terms = design.terms();
        let merged = Merged {
            analysis: Analysis::of(&design, &exports),
            set_aside,
            mismatches: exports.iter().filter_map(|export| Mismatch::of(export, &terms)).collect(),
            first_format: predictions.len(),
            report: results.join("report.html"),
        };
        let source = Source { exports: &exports, predictions: &predictions, terms: &terms };
        tables::LISTENS.write(&source, &results)?;
        tables::PROMPTS.write(&source, &results)?;
        tables::PARTICIPANTS.write(&source, &results)?;
        write_whole(&results.join("codebook.md"), |file| Ok(file.write_all(tables::codebook().as_bytes())?))?;
        write_whole(&merged.report, |file| Ok(file.write_all(report::render(&design, &merged)?.as_bytes())?))?;
        Ok(merged)
    }
}
