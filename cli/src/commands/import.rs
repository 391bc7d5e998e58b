mod history;
mod table;

use std::{
    fs::File,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use serde_json::json;
use tactus_import::{
    Clock, Contents, GadgetbridgeError, ReadError, Wear, looks_like_gadgetbridge, read, read_folder, read_gadgetbridge,
};
use tactus_types::Moment;

use crate::shell::{Shell, now};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The file, whose kind is told from its content, or the folder of an unpacked history
    #[arg(required_unless_present = "list")]
    file: Option<PathBuf>,
    /// List the histories that were imported, with the ids that `undo` takes
    #[arg(long, conflicts_with_all = ["file", "zone", "at"])]
    list: bool,
    /// The time zone in which a history was heard, such as Europe/Lisbon [default: this machine's]
    #[arg(long, value_name = "NAME")]
    zone: Option<String>,
    /// The present, as an RFC 3339 time, whose offset stands in for the time zone [default: now]
    #[arg(long, value_name = "TIME")]
    at: Option<Moment>,
}

pub(crate) fn run(Args { file, zone, at, .. }: Args, shell: &Shell) -> Result<()> {
    let Some(file) = file else { return history::list(shell) };
    let clock = clock(at, zone)?;
    import(&file, &clock, shell).with_context(|| format!("cannot import {}", file.display()))
}

fn clock(at: Option<Moment>, zone: Option<String>) -> Result<Clock> {
    match (at, zone) {
        (_, Some(zone)) => Clock::named(at.map_or_else(now, Ok)?, &zone)
            .with_context(|| format!("this machine knows no time zone named {zone:?}")),
        (Some(at), None) => Ok(Clock::fixed(at)),
        (None, None) => Ok(Clock::new(now()?, jiff::tz::TimeZone::system())),
    }
}

fn import(file: &Path, clock: &Clock, shell: &Shell) -> Result<()> {
    if file.is_dir() {
        return history::import(read_folder(file)?, clock, shell);
    }
    match read(File::open(file)?) {
        Ok(Contents::Table(table)) => table::import(table, clock, shell),
        Ok(Contents::History(history)) => history::import(history, clock, shell),
        // A pipe cannot be read a second time.
        Err(ReadError::NoHistory) if file.is_file() && looks_like_gadgetbridge(file) => match read_gadgetbridge(file) {
            Err(error @ GadgetbridgeError::NotAnExport) => Err(error).context(ReadError::NoHistory),
            wear => import_wear(wear?, shell),
        },
        Err(error) => Err(error.into()),
    }
}

fn import_wear(Wear { minutes, samples, skipped, unread }: Wear, shell: &Shell) -> Result<()> {
    shell.engine()?.import_wear(&minutes, &samples)?;
    unread.iter().for_each(|(table, rows)| eprintln!("not read: {rows} rows of {table}"));
    let (minutes, samples) = (minutes.len(), samples.len());
    shell.print(
        &json!({ "imported": minutes + samples, "minutes": minutes, "samples": samples, "skipped": skipped, "unread": unread }),
        || format!("Imported {minutes} minutes and {samples} further pulses. Skipped {skipped} rows."),
    )
}
