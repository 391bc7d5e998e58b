use std::{
    fmt::Display,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use serde::de::{DeserializeOwned, IntoDeserializer};
use serde_json::json;
use tactus_engine::{Engine, LibraryTrack};
use tactus_research::{
    Folder, Plan, Power, Rehearsal, Schedule, Template, is_opus, read_design,
    wording::{arm_name, counted, outcome_name, unit},
};
use tactus_scan::FolderOptions;
use tactus_study::Arm;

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
        /// The study to start from: paper, or calming against a control
        #[arg(long, value_name = "NAME", default_value = "paper", value_parser = named::<Template>)]
        template: Template,
    },
    /// Limit the study to the audio in a folder, which you then hand out
    Pool {
        /// The study's folder
        dir: PathBuf,
        /// The folder of audio
        music: PathBuf,
    },
    /// Look for mistakes in a study file, and print its schedule
    Check {
        /// The study's folder, or the file itself
        #[arg(value_name = "DIR")]
        path: PathBuf,
    },
    /// Work out the chance of a finding, for several effects and numbers of participants
    Power {
        /// The study's folder
        dir: PathBuf,
        /// How many people send an export
        #[arg(long, value_name = "N,...", value_delimiter = ',', default_value = "10,20,30,60")]
        participants: Vec<usize>,
        /// By how much one arm differs from the others, in stars or points of mood [default: five usual amounts]
        #[arg(long, value_name = "SIZE,...", value_delimiter = ',')]
        effects: Vec<f64>,
        /// The arm that differs [default: the study's last]
        #[arg(long, value_parser = named::<Arm>)]
        arm: Option<Arm>,
        /// Another seed gives other people
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
    /// Run the whole study on simulated people and bands, into DIR/exports
    Rehearse {
        /// The study's folder
        dir: PathBuf,
        /// How many people
        #[arg(long, value_name = "N", default_value_t = 30)]
        participants: usize,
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
        Step::Init { dir, template } => init(&Folder::new(dir), template, shell),
        Step::Pool { dir, music } => pool(&Folder::new(dir), &music, shell),
        Step::Check { path } => check(&path, shell),
        Step::Power { dir, participants, effects, arm, seed } => {
            power(&Folder::new(dir), Plan { participants, effects, arm, seed, engine: shell.options()? }, shell)
        }
        Step::Rehearse { dir, participants, seed } => {
            rehearse(&Folder::new(dir), Rehearsal { participants, seed, engine: shell.options()? }, shell)
        }
        Step::Merge { dir } => merge(&Folder::new(dir), shell),
    }
}

fn init(folder: &Folder, template: Template, shell: &Shell) -> Result<()> {
    folder.init(template, now()?.local().date())?;
    let (study, key) = (folder.study_file(), folder.key_file());
    shell.print(&json!({"study": study.to_string_lossy(), "private_key": key.to_string_lossy()}), || {
        format!(
            "Wrote {}. Edit it, try it with `tactus study check` and `rehearse`, and give it to participants.\n\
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
    let pooled = |LibraryTrack { track, .. }| {
        Some((printable(&Path::new(&track.id).strip_prefix(&root).ok()?.to_string_lossy()), track.fingerprint?))
    };
    let library = engine.tracks()?;
    let paths = library.iter().map(|found| &found.track.id);
    let opus: Vec<_> = paths.filter(|path| is_opus(Path::new(path))).map(|path| printable(path)).collect();
    ensure!(
        opus.is_empty(),
        "phones cannot recognise a pool's tracks in Opus; convert these to MP3, FLAC or Ogg Vorbis:\n{}",
        opus.join("\n")
    );
    let mut tracks: Vec<_> = library.into_iter().filter_map(pooled).collect();
    tracks.sort();
    let count = folder.add_pool(tracks)?;
    warn_of_design(folder)?;
    shell.print(&json!({"tracks": count}), || format!("Listed {count} tracks in {}.", folder.study_file().display()))
}

fn check(path: &Path, shell: &Shell) -> Result<()> {
    let (_, design) = if path.is_dir() { Folder::new(path).design()? } else { read_design(path)? };
    let schedule = Schedule::of(&design);
    shell.print(&schedule, || &schedule)?;
    warn(&schedule.warnings);
    Ok(())
}

fn power(folder: &Folder, plan: Plan, shell: &Shell) -> Result<()> {
    warn_of_design(folder)?;
    let bar = shell.progress("Rehearsing", plan.participants.iter().max().map_or(0, |most| *most as u64));
    let powers = folder.power(plan, || bar.inc(1))?;
    drop(bar);
    shell.print(&powers, || power_grid(&powers))
}

/// A row for each number of participants, and a column for each effect.
fn power_grid(powers: &[Power]) -> String {
    let rows: Vec<_> = powers.chunk_by(|one, next| one.participants == next.participants).collect();
    let cells =
        |row: &[Power], cell: fn(&Power) -> String| row.iter().map(|case| format!("{:>7}", cell(case))).collect();
    let effects: String = cells(rows[0], |case| case.effect.to_string());
    let Power { arm, outcome, .. } = powers[0];
    let (arm, outcome, unit) = (arm_name(arm), outcome_name(outcome), unit(outcome));
    let mut lines = vec![
        format!("The chance of a finding if the {outcome} differs by so many {unit} between {arm} and the rest."),
        "At 0 the arms do not differ, and any finding is false.\n".into(),
        format!("participants{effects}"),
    ];
    for row in rows {
        lines.push(format!("{:>12}{}", row[0].participants, cells(row, |case| format!("{:.0}%", 100.0 * case.power))));
    }
    lines.join("\n")
}

fn rehearse(folder: &Folder, rehearsal: Rehearsal, shell: &Shell) -> Result<()> {
    warn_of_design(folder)?;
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
    warn(&merged.mismatches);
    if merged.first_format > 0 {
        let exports = counted(merged.first_format, "export");
        warn([format!(
            "the rows of {exports} from release 0.1.0 can reveal posture and movement; do not pass them on"
        )]);
    }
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

fn warn_of_design(folder: &Folder) -> Result<()> {
    warn(Schedule::of(&folder.design()?.1).warnings);
    Ok(())
}

fn warn(warnings: impl IntoIterator<Item = impl Display>) {
    warnings.into_iter().for_each(|warning| eprintln!("warning: {warning}."));
}

/// A value by the name that a study file would give it.
fn named<T: DeserializeOwned>(name: &str) -> Result<T, serde::de::value::Error> {
    T::deserialize(name.into_deserializer())
}
