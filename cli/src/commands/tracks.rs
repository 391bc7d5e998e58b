use anyhow::Result;
use serde::Serialize;
use tactus_engine::LibraryTrack;
use tactus_types::{Emotion, Feature};

use crate::shell::{Shell, or_dash, table};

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
    let rows: Vec<Row> = shell.engine()?.tracks()?.into_iter().map(row).collect();
    let cells = |Row { stored: LibraryTrack { track, banned }, tempo, emotion }: &Row| {
        let (title, artist) = (or_dash(track.title.as_ref()), or_dash(track.artist.as_ref()));
        let banned = if *banned { "banned" } else { "" };
        [track.id.clone(), or_dash(tempo.map(f32::round)), or_dash(*emotion), artist, title, banned.into()]
    };
    shell.print(&rows, || table(["id", "tempo", "emotion", "artist", "title", ""], rows.iter().map(cells)))
}
