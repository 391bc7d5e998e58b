//! From a folder of exports to tables and a report.

pub(crate) mod inbox;
mod tables;

use std::{io::Write, path::PathBuf};

use anyhow::{Result, bail};
use serde::Serialize;

use self::inbox::SetAside;
use crate::{Folder, analysis::Analysis, folder::write_whole, report};

/// What a merge found.
#[derive(Debug, Serialize)]
pub struct Merged {
    /// The figures in the report.
    #[serde(flatten)]
    pub analysis: Analysis,
    /// The files that were not used.
    pub set_aside: Vec<SetAside>,
    /// The report's file.
    pub report: PathBuf,
}

impl Folder {
    /// Decrypts `exports/` into `results/`. `on_set_aside` hears of each unused file, even if none can be used.
    pub fn merge(&self, on_set_aside: impl FnMut(&SetAside)) -> Result<Merged> {
        let (_, design) = self.design()?;
        let (exports, set_aside) = inbox::read(&self.export_paths()?, &design, &self.private_key(&design)?);
        set_aside.iter().for_each(on_set_aside);
        if exports.is_empty() {
            let folder = self.exports();
            bail!("{} holds no export of this study; put them there, or run `tactus study rehearse`", folder.display());
        }
        let results = self.results();
        let analysis = Analysis::of(&design.arms.compare, &exports);
        let merged = Merged { analysis, set_aside, report: results.join("report.html") };
        write_whole(&results.join(tables::LISTENS.file), |file| tables::LISTENS.write(&exports, file))?;
        write_whole(&results.join(tables::PROMPTS.file), |file| tables::PROMPTS.write(&exports, file))?;
        write_whole(&results.join("codebook.md"), |file| Ok(file.write_all(tables::codebook().as_bytes())?))?;
        write_whole(&merged.report, |file| Ok(file.write_all(report::render(&design, &merged)?.as_bytes())?))?;
        Ok(merged)
    }
}
