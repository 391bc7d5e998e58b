use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde::Serialize;
use tactus_audio::{Analysis, analyze_path};
use tactus_types::{Content, Emotion, Feature, SoundVector, TrackFeatures};

use crate::shell::{Shell, or_dash, printable, table};

const NOTES: [&str; 12] = ["C", "C#", "D", "Eb", "E", "F", "F#", "G", "Ab", "A", "Bb", "B"];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Audio files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

#[derive(Default, Serialize)]
struct Row {
    file: String,
    title: Option<String>,
    artist: Option<String>,
    album: Option<String>,
    genre: Option<String>,
    year: Option<u16>,
    content: Option<Content>,
    duration: Option<f32>,
    tempo: Option<f32>,
    key: Option<usize>,
    mode: Option<&'static str>,
    loudness: Option<f32>,
    valence: Option<f32>,
    arousal: Option<f32>,
    emotion: Option<Emotion>,
    features: TrackFeatures,
    sound: Option<SoundVector>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

impl Row {
    fn new(file: String, Analysis { features, tags, sound, content, .. }: Analysis) -> Self {
        Self {
            file,
            title: tags.title,
            artist: tags.artist,
            album: tags.album,
            genre: tags.genre,
            year: tags.year,
            content: Some(content),
            duration: features.get(Feature::Duration),
            tempo: features.get(Feature::Tempo),
            key: features.get(Feature::Key).map(|key| key as usize),
            mode: features.get(Feature::Mode).map(|mode| if mode > 0.5 { "major" } else { "minor" }),
            loudness: features.get(Feature::Loudness),
            valence: features.mood().map(|mood| mood.valence),
            arousal: features.mood().map(|mood| mood.arousal),
            emotion: features.emotion(),
            features,
            sound: Some(sound),
            error: None,
        }
    }

    fn cells(&self) -> [String; 8] {
        let number = |value: Option<f32>, decimals: usize| or_dash(value.map(|value| format!("{value:.decimals$}")));
        [
            self.file.clone(),
            number(self.tempo, 0),
            or_dash(self.key.zip(self.mode).map(|(key, mode)| format!("{} {mode}", NOTES[key]))),
            number(self.loudness, 1),
            number(self.valence, 2),
            number(self.arousal, 2),
            or_dash(self.emotion),
            or_dash(self.content.map(|content| format!("{content:?}").to_lowercase())),
        ]
    }
}

pub(crate) fn run(Args { files }: Args, shell: &Shell) -> Result<()> {
    let bar = shell.progress("Analysing", files.len() as u64);
    let analyze = |path: &PathBuf| {
        let file = path.display().to_string();
        match analyze_path(path) {
            Ok(analysis) => Row::new(file, analysis),
            Err(error) => {
                bar.suspend(|| eprintln!("{}: {error}", printable(&file)));
                Row { file, error: Some(error.to_string()), ..Row::default() }
            }
        }
    };
    let rows: Vec<Row> = bar.wrap_iter(files.iter()).map(analyze).collect();
    let header = ["File", "Tempo", "Key", "Loudness", "Valence", "Arousal", "Emotion", "Content"];
    shell.print(&rows, || table(header, rows.iter().map(Row::cells)))?;
    ensure!(rows.iter().any(|row| row.error.is_none()), "no file could be analysed");
    Ok(())
}
