mod days;
mod study;

use std::{path::PathBuf, sync::Arc};

use anyhow::{Result, ensure};
use tactus_engine::{Engine, Options};
use tactus_scan::FolderOptions;
use tactus_sim::{demo::DEMO_TRACKS, made_up_library};

use crate::shell::Shell;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Play a participant's real minutes, from a folder in the layout of the MUMR field study
    #[arg(long, value_name = "DIR", conflicts_with_all = ["music", "days"])]
    study: Option<PathBuf>,
    /// Whose minutes to play [default: the first participant's]
    #[arg(long, value_name = "ID", requires = "study")]
    participant: Option<u32>,
    /// Pick from this music folder instead of a made-up library
    #[arg(long, value_name = "DIR")]
    music: Option<PathBuf>,
    /// How many days to simulate, up to 60
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..=60))]
    days: u16,
    /// Another seed gives another listener, library and exploration
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub(crate) fn run(Args { study, participant, music, days, seed }: Args, shell: &Shell) -> Result<()> {
    let engine = Arc::new(Engine::in_memory(Options { seed, ..shell.options()? })?);
    if let Some(dir) = study {
        return study::run(&engine, &dir, participant, shell);
    }
    let tracks = if let Some(dir) = &music {
        let tracks = super::scan::scan(&engine, dir, FolderOptions::default(), shell)?.imported;
        ensure!(tracks > 0, "{} holds no music that can be analysed", dir.display());
        tracks
    } else {
        engine.upsert_tracks(&made_up_library(DEMO_TRACKS, seed))?
    };
    days::run(&engine, days::Library { tracks, is_made_up: music.is_none() }, days, seed, shell)
}
