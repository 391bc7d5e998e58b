//! Reading labelled audio.

use std::{collections::BTreeSet, path::Path};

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
    pub artist: String,
    pub title: String,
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
    /// Its file's name.
    pub(crate) fn name(&self) -> &str {
        self.label.file.rsplit('/').next().unwrap_or_default()
    }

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

/// For each artist fold, the clips outside it and those in it.
pub(crate) fn folds<'a>(clips: &[&'a Clip]) -> Vec<(Vec<&'a Clip>, Vec<&'a Clip>)> {
    let numbers: BTreeSet<u8> = clips.iter().map(|clip| clip.label.artist_fold).collect();
    numbers.into_iter().map(|fold| clips.iter().partition(|clip| clip.label.artist_fold != fold)).collect()
}
