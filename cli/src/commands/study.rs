use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, de::IntoDeserializer};
use serde_json::json;
use tactus_engine::{Engine, LibraryTrack, Strategy};
use tactus_research::{Folder, Rehearsal};
use tactus_scan::FolderOptions;

use crate::shell::{Shell, now, printable};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    step: Step,
}

#[derive(clap::Subcommand)]
enum Step {
    /// Write a commented study.toml, and the private key that opens its exports
    Init {
        /// The study's folder
        dir: PathBuf,
    },
    /// Limit the study to the audio in a folder, which you then hand out
    Pool {
        /// The study's folder
        dir: PathBuf,
        /// The folder of audio
        music: PathBuf,
    },
    /// Run the whole study on simulated people and bands, into DIR/exports
    Rehearse {
        /// The study's folder
        dir: PathBuf,
        /// How many people
        #[arg(long, value_name = "N", default_value_t = 30)]
        participants: usize,
        /// Add stars to one arm's ratings, as in mumr=0.5, to see whether the study would find it
        #[arg(long, value_name = "ARM=STARS", value_parser = effect)]
        plant: Vec<(Strategy, f32)>,
        /// Another seed gives other people
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
    /// Decrypt DIR/exports into tables, a codebook and a report in DIR/results
    Merge {
        /// The study's folder
        dir: PathBuf,
    },
}

pub(crate) fn run(Args { step }: Args, shell: &Shell) -> Result<()> {
    match step {
        Step::Init { dir } => init(&Folder::new(dir), shell),
        Step::Pool { dir, music } => pool(&Folder::new(dir), &music, shell),
        Step::Rehearse { dir, participants, plant, seed } => {
            let rehearsal = Rehearsal { participants, seed, planted: plant, engine: shell.options()? };
            rehearse(&Folder::new(dir), rehearsal, shell)
        }
        Step::Merge { dir } => merge(&Folder::new(dir), shell),
    }
}

fn init(folder: &Folder, shell: &Shell) -> Result<()> {
    folder.init(now()?.local().date())?;
    let (study, key) = (folder.study_file(), folder.key_file());
    shell.print(&json!({"study": study.to_string_lossy(), "private_key": key.to_string_lossy()}), || {
        format!(
            "Wrote {}. Edit it, try it with `tactus study rehearse`, and give it to participants.\n\
             Wrote {}. Keep it to yourself and back it up: nothing else opens the exports.",
            study.display(),
            key.display()
        )
    })
}

fn pool(folder: &Folder, music: &Path, shell: &Shell) -> Result<()> {
    // Find a mistake in the study before the slow analysis, not after it.
    folder.design()?;
    let engine = Engine::in_memory(shell.options()?)?;
    super::scan::scan(&engine, music, FolderOptions::default(), shell)?;
    let root = music.canonicalize()?;
    let named = |LibraryTrack { track, .. }| {
        Some((printable(&Path::new(&track.id).strip_prefix(&root).ok()?.to_string_lossy()), track.fingerprint?))
    };
    let mut tracks: Vec<_> = engine.tracks()?.into_iter().filter_map(named).collect();
    tracks.sort();
    let count = folder.add_pool(tracks)?;
    shell.print(&json!({"tracks": count}), || format!("Listed {count} tracks in {}.", folder.study_file().display()))
}

fn rehearse(folder: &Folder, rehearsal: Rehearsal, shell: &Shell) -> Result<()> {
    let bar = shell.progress("Rehearsing", rehearsal.participants as u64);
    let done = folder.rehearse(rehearsal, || bar.inc(1))?;
    drop(bar);
    if done.ran_out_of_tracks > 0 {
        eprintln!(
            "warning: {} ran out of tracks; the pool is too small.",
            counted(done.ran_out_of_tracks, "participant")
        );
    }
    shell.print(&done, || {
        let (people, tasks, exports) =
            (counted(done.participants, "participant"), counted(done.listens, "task"), done.exports.display());
        format!("Simulated {people} and {tasks} into {exports}. Next: `tactus study merge`.")
    })
}

fn merge(folder: &Folder, shell: &Shell) -> Result<()> {
    let merged = folder.merge(|file| eprintln!("not used: {}", printable(&file.to_string())))?;
    shell.print(&merged, || {
        let analysis = &merged.analysis;
        let kind = if analysis.simulated { "simulated participant" } else { "participant" };
        let (people, tasks) = (counted(analysis.participants, kind), counted(analysis.listens, "task"));
        let mut lines = vec![format!("Merged {people} and {tasks}.")];
        lines.extend(analysis.comparisons.iter().filter_map(|comparison| comparison.finding()));
        lines.push(format!("Open {}.", merged.report.display()));
        lines.join("\n")
    })
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn effect(text: &str) -> Result<(Strategy, f32)> {
    let (arm, stars) = text.split_once('=').context("give an arm and a number of stars, as in mumr=0.5")?;
    let arm: Result<_, serde::de::value::Error> = Strategy::deserialize(arm.into_deserializer());
    Ok((arm?, stars.parse()?))
}
