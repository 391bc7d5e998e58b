use anyhow::Result;
use serde::Serialize;
use tactus_engine::LibraryTrack;
use tactus_types::{Emotion, Feature};

use crate::shell::{Shell, or_dash};

#[derive(clap::Args)]
pub(crate) struct Args {}

#[derive(Serialize)]
struct Row {
    #[serde(flatten)]
    stored: LibraryTrack,
    tempo: Option<f32>,
    emotion: Option<Emotion>,
}

pub(crate) fn run(_: Args, shell: &Shell) -> Result<()> {
    let row = |stored: LibraryTrack| {
        let features = stored.track.features;
        Row { stored, tempo: features.get(Feature::Tempo), emotion: features.emotion() }
    };
    let cells = |Row { stored: LibraryTrack { track, banned }, tempo, emotion }: Row| {
        let [artist, title, genre] = [track.artist, track.title, track.genre].map(or_dash);
        let (tempo, banned) = (or_dash(tempo.map(f32::round)), if banned { "banned" } else { "" });
        [track.id, tempo, or_dash(emotion), artist, title, genre, or_dash(track.year), banned.into()]
    };
    let engine = shell.engine()?;
    let rows = || engine.iter_tracks().map(|stored| Ok(row(stored?)));
    shell.print_rows(rows, ["id", "tempo", "emotion", "artist", "title", "genre", "year", ""], cells)
}
