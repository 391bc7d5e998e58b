//! What other estimators say of DEAM's clips. Where independent ones agree, the clip is model-labelled.

use std::{collections::HashMap, path::Path};

use anyhow::Result;
use serde::Deserialize;
use tactus_audio::Key;

use crate::{data::table, tempo_and_key::same_tempo};

/// A row of the rendered music's labels, or of an estimator's answers.
#[derive(Deserialize)]
pub(crate) struct Row {
    pub file: String,
    pub part: Option<String>,
    pub tempo: Option<f32>,
    pub percival_tempo: Option<f32>,
    key: Option<u8>,
    mode: Option<String>,
}

impl Row {
    pub(crate) fn key(&self) -> Option<Key> {
        Some(Key { tonic: self.key?, major: self.mode.as_ref()? == "major" })
    }
}

/// The answers for one clip.
pub(crate) struct Answers {
    pub essentia: Row,
    pub tempocnn: Option<f32>,
    pub madmom: Option<Key>,
}

impl Answers {
    pub(crate) fn agreed_tempo(&self) -> Option<f32> {
        let others = [self.essentia.tempo, self.essentia.percival_tempo];
        self.tempocnn.filter(|&tempo| others.into_iter().flatten().any(|other| same_tempo(other, tempo)))
    }

    pub(crate) fn agreed_key(&self) -> Option<Key> {
        self.madmom.filter(|&key| self.essentia.key() == Some(key))
    }
}

/// By the name of the clip's file.
pub(crate) fn answers(folder: &Path) -> Result<HashMap<String, Answers>> {
    let (tempocnn, madmom) = (by_file(&folder.join("tempocnn.csv"))?, by_file(&folder.join("madmom.csv"))?);
    let join = |(file, essentia): (String, Row)| {
        let (tempocnn, madmom) = (tempocnn.get(&file).and_then(|row| row.tempo), madmom.get(&file).and_then(Row::key));
        (file, Answers { essentia, tempocnn, madmom })
    };
    Ok(by_file(&folder.join("essentia.csv"))?.into_iter().map(join).collect())
}

pub(crate) fn by_file(path: &Path) -> Result<HashMap<String, Row>> {
    Ok(table::<Row>(path)?.into_iter().map(|row| (row.file.clone(), row)).collect())
}
