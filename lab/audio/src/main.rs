//! Fits `model.json` and measures the analysis. `docs/audio.md` gives the commands and their results.

mod data;
mod excerpts;
mod maths;
mod mood;
mod scales;
mod tempo_and_key;

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::Result;
use clap::Parser;
use tactus_audio::model::Model;

#[derive(Parser)]
enum Command {
    /// Fit every coefficient, print the cross-validated scores, and write model.json
    Fit {
        /// The folder that holds deam/ and catalogues/
        data: PathBuf,
        /// The output of lab/peers/render_music.py; only its part "tune" is read
        rendered: PathBuf,
    },
    /// Score the embedded tempo and key on the part "test" of the rendered music, beside essentia
    Evaluate {
        /// The folder that holds deam/
        data: PathBuf,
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
        Command::Fit { data, rendered } => fit(&data, &rendered),
        Command::Evaluate { data, rendered, essentia } => tempo_and_key::evaluate(&data, &rendered, &essentia),
        Command::Excerpts { files } => excerpts::compare(&files),
    }
}

fn fit(data: &Path, rendered: &Path) -> Result<()> {
    let (tempo, key) = tempo_and_key::fit(rendered)?;
    let clips = data::deam(data)?;
    let mut model = Model { tempo, key, mood: mood::fit(&clips.iter().collect::<Vec<_>>()), ..Model::default() };
    let held_out = mood::cross_validate(&clips, &model);
    scales::fit(&mut model, &clips, &held_out, data)?;
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../audio/model.json");
    Ok(fs::write(path, serde_json::to_string(&model)? + "\n")?)
}
