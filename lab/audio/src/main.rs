//! Fits `model.json` and measures the analysis. `docs/audio.md` gives the commands and their results.

mod data;
mod excerpts;
mod linear;
mod maths;
mod mood;
mod peers;
mod scales;
mod softmax;
mod space;
mod speech;
mod tempo_and_key;

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::Result;
use clap::Parser;
use serde_json::Value;
use tactus_audio::model::Model;

use crate::tempo_and_key::Teaching;

#[derive(Parser)]
enum Command {
    /// Fit every coefficient, print the cross-validated scores, and write model.json
    Fit {
        /// The folder that holds deam/ and catalogues/
        data: PathBuf,
        /// The output of lab/peers/render_music.py; only its part "tune" is read
        rendered: PathBuf,
        /// The output of lab/peers/cut_speech.py
        spoken: PathBuf,
        /// The folder that holds essentia.csv, tempocnn.csv and madmom.csv for DEAM, from lab/peers/audio_peers.py
        peers: PathBuf,
    },
    /// Score the embedded tempo and key on the part "test" of the rendered music, beside essentia
    Evaluate {
        /// The output of lab/peers/render_music.py
        rendered: PathBuf,
        /// The output of lab/peers/audio_peers.py essentia
        essentia: PathBuf,
    },
    /// Compare the features of excerpts with those of whole tracks
    Excerpts {
        /// Full-length music
        files: Vec<PathBuf>,
    },
}

fn main() -> Result<()> {
    match Command::parse() {
        Command::Fit { data, rendered, spoken, peers } => fit(&data, &rendered, &spoken, &peers),
        Command::Evaluate { rendered, essentia } => tempo_and_key::evaluate(&rendered, &essentia),
        Command::Excerpts { files } => excerpts::compare(&files),
    }
}

fn fit(data: &Path, rendered: &Path, spoken: &Path, peers: &Path) -> Result<()> {
    let (deam, spoken) = (data::deam(data)?, speech::read(spoken)?);
    let clips: Vec<_> = deam.iter().collect();
    let teaching = Teaching::read(rendered, peers, &clips)?;
    space::cross_validate(&clips);
    speech::cross_validate(&clips, &spoken);
    teaching.cross_validate(&clips);

    let (tempo, key) = teaching.fit(&clips);
    let (mood, space, speech) = (mood::fit(&clips), space::fit(&clips), speech::fit(&clips, spoken.iter()));
    let mut model = Model { tempo, key, mood, space, speech, ..Model::default() };
    let held_out = mood::cross_validate(&deam, &model);
    scales::fit(&mut model, &deam, &held_out, data)?;
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../audio/model.json");
    Ok(fs::write(path, rounded(serde_json::to_value(&model)?).to_string() + "\n")?)
}

/// Each number to four digits. The file ships in the phone's library, and the other digits are noise.
fn rounded(value: Value) -> Value {
    match value {
        Value::Array(values) => values.into_iter().map(rounded).collect(),
        Value::Object(fields) => fields.into_iter().map(|(name, value)| (name, rounded(value))).collect(),
        other => {
            other.as_f64().and_then(|number| format!("{number:.3e}").parse::<f64>().ok()).map_or(other, Value::from)
        }
    }
}
