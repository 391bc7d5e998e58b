use std::{
    cmp::Reverse,
    collections::BTreeMap,
    num::NonZeroUsize,
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering},
};

use anyhow::{Context, Result, ensure};
use serde_json::json;
use tactus_engine::Engine;
use tactus_scan::{FolderOptions, Summary, scan_folder};

use crate::shell::{Shell, printable};

/// A home folder holds hundreds of kinds of file; `--json` lists them all.
const EXTENSIONS_SHOWN: usize = 8;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The music folder
    dir: PathBuf,
    /// How many files to analyse at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Also remove the tracks of unmounted drives, and of a folder that is now empty
    #[arg(long)]
    prune: bool,
}

pub(crate) fn run(Args { dir, threads, prune }: Args, shell: &Shell) -> Result<()> {
    ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))?;
    let options = FolderOptions { threads, prune, cancel: Some(&INTERRUPTED) };
    let Summary { imported, moved, unchanged, removed, unavailable, skipped, not_audio, cancelled } =
        scan(&shell.engine()?, &dir, options, shell)?;
    let result = json!({
        "imported": imported, "moved": moved, "unchanged": unchanged, "removed": removed, "unavailable": unavailable,
        "skipped": skipped.len(), "rejected": skipped, "not_audio": not_audio, "cancelled": cancelled,
    });
    shell.print(&result, || {
        let skipped = skipped.len();
        format!("Imported {imported} tracks, {moved} of them moved. Unchanged {unchanged}, removed {removed}, skipped {skipped}.")
    })?;
    ensure!(!cancelled, "the scan was stopped; run it again to resume");
    Ok(())
}

/// Scans with a progress bar, and says on standard error what was passed over.
pub(crate) fn scan(engine: &Engine, dir: &Path, options: FolderOptions, shell: &Shell) -> Result<Summary> {
    let bar = shell.progress("Analysing", 0);
    let summary = scan_folder(engine, dir, options, |progress| {
        bar.set_length(progress.total as u64);
        bar.set_position(progress.done as u64);
    });
    drop(bar);
    let summary = summary.with_context(|| format!("cannot scan {}", dir.display()))?;
    for skipped in &summary.skipped {
        eprintln!("{}: {}", printable(&skipped.file), skipped.cause);
    }
    if !summary.not_audio.is_empty() {
        eprintln!("Passed over as not audio: {}.", by_extension(&summary.not_audio));
    }
    if summary.unavailable > 0 {
        let count = summary.unavailable;
        eprintln!(
            "warning: {count} files are out of reach, as on an unmounted drive. Their tracks stay; --prune removes them."
        );
    }
    Ok(summary)
}

/// Such as "12 .jpg, 3 .log, 1 other".
fn by_extension(counts: &BTreeMap<String, usize>) -> String {
    let mut named: Vec<_> = counts.iter().filter(|(extension, _)| !extension.is_empty()).collect();
    named.sort_by_key(|(_, count)| Reverse(**count));
    named.truncate(EXTENSIONS_SHOWN);
    let other = counts.values().sum::<usize>() - named.iter().map(|(_, count)| **count).sum::<usize>();
    let named = named.iter().map(|(extension, count)| format!("{count} .{}", printable(extension)));
    named.chain((other > 0).then(|| format!("{other} other"))).collect::<Vec<_>>().join(", ")
}
