//! Reading labelled audio.

use std::path::Path;

use anyhow::{Context, Result};
use serde::{Deserialize, de::DeserializeOwned};
use tactus_audio::{Coverage, Sound, hear_path};

pub(crate) fn table<Row: DeserializeOwned>(path: &Path) -> Result<Vec<Row>> {
    let rows = csv::Reader::from_path(path).and_then(|reader| reader.into_deserialize().collect());
    rows.with_context(|| format!("cannot read {}", path.display()))
}

pub(crate) fn hear(path: &Path, coverage: Coverage) -> Result<Sound> {
    hear_path(path, coverage).with_context(|| path.display().to_string())
}

#[derive(Deserialize)]
pub(crate) struct Label {
    file: String,
    valence: f32,
    arousal: f32,
    pub genre: String,
    pub subset: u16,
    pub artist_fold: u8,
}

/// Ten seconds of DEAM.
pub(crate) struct Clip {
    pub label: Label,
    pub sound: Sound,
}

impl Clip {
    /// Valence and arousal, from 1 to 9.
    pub(crate) fn ratings(&self) -> [f32; 2] {
        [self.label.valence, self.label.arousal]
    }

    pub(crate) fn descriptors(&self) -> &[f32] {
        self.sound.descriptors().next().expect("a sound has an excerpt")
    }
}

pub(crate) fn deam(data: &Path) -> Result<Vec<Clip>> {
    let folder = data.join("deam");
    let clip = |label: Label| Ok(Clip { sound: hear(&folder.join(&label.file), Coverage::Excerpts)?, label });
    table(&folder.join("labels.csv"))?.into_iter().map(clip).collect()
}
