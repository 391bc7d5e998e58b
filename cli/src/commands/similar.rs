use anyhow::Result;
use serde_json::json;
use tactus_types::Track;

use crate::shell::{Shell, or_dash, table};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The track's id, as `tracks` lists it
    id: String,
    /// How many tracks
    #[arg(short = 'n', long, value_name = "N", default_value_t = 10)]
    count: usize,
}

pub(crate) fn run(Args { id, count }: Args, shell: &Shell) -> Result<()> {
    let tracks = shell.engine()?.similar(&id, count)?;
    let fields = |Track { id, title, artist, genre, .. }: &Track| json!({ "id": id, "title": title, "artist": artist, "genre": genre });
    let cells = |Track { id, title, artist, genre, .. }: &Track| {
        [id.clone(), or_dash(title.as_ref()), or_dash(artist.as_ref()), or_dash(genre.as_ref())]
    };
    shell.print(&tracks.iter().map(fields).collect::<Vec<_>>(), || {
        table(["id", "title", "artist", "genre"], tracks.iter().map(cells))
    })
}
