//! Scanning a folder, on several threads.

use std::{
    io,
    num::NonZeroUsize,
    panic::resume_unwind,
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering},
    thread,
};

use tactus_audio::analyze_path;
use tactus_engine::Engine;

use crate::{
    Progress, Scan, Scope, Summary,
    listing::{Listing, id_of},
};

/// How to scan a folder.
#[derive(Debug, Clone, Copy, Default)]
pub struct FolderOptions<'a> {
    /// How many files to analyse at once. The default is one for each core.
    pub threads: Option<NonZeroUsize>,
    /// Also remove the tracks of drives and folders that are out of reach.
    pub prune: bool,
    /// Setting this, from any thread, ends the scan after the files in hand.
    pub cancel: Option<&'a AtomicBool>,
}

/// Why a scan could not go on. A bad file is never a cause.
#[derive(Debug, thiserror::Error)]
pub enum ScanError {
    /// The folder itself cannot be listed. Nothing was changed.
    #[error("the folder cannot be read: {0}")]
    Folder(io::Error),
    /// The store failed. What was stored until then is kept.
    #[error(transparent)]
    Store(#[from] tactus_engine::Error),
}

/// Brings the library into step with the audio files under `folder`. A track's id is its absolute path.
///
/// `progress` is called on this thread: once when the files are listed, and then as they are stored.
pub fn scan_folder(
    engine: &Engine,
    folder: &Path,
    options: FolderOptions,
    progress: impl FnMut(Progress),
) -> Result<Summary, ScanError> {
    let root = folder.canonicalize().map_err(ScanError::Folder)?;
    let is_empty = root.read_dir().map_err(ScanError::Folder)?.next().is_none();
    let never = AtomicBool::new(false);
    let cancel = options.cancel.unwrap_or(&never);
    let listing = Listing::of(&root, cancel);
    if cancel.load(Ordering::Relaxed) {
        return Ok(Summary { cancelled: true, ..Summary::default() });
    }

    let mut out_of_reach = unmounted_drives(engine, &root, &listing, options.prune)?;
    out_of_reach.extend(listing.unreachable.iter().map(|place| place.file.clone()));
    // An empty folder is what a drive leaves behind when it is unmounted.
    out_of_reach.extend(is_empty.then(|| id_of(&root)));
    if options.prune {
        out_of_reach.clear();
    }

    let (paths, entries): (Vec<_>, Vec<_>) = listing.files.into_iter().unzip();
    let scan = Scan::begin(engine, entries, Scope::Folder { root: id_of(&root), out_of_reach })?;
    let threads = options.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from);
    analyse(&scan, &paths, threads, cancel, progress)?;

    let mut summary = Summary { not_audio: listing.not_audio, ..scan.finish()? };
    summary.skipped.extend(listing.unreachable.into_iter().chain(listing.passed_over));
    summary.skipped.sort();
    Ok(summary)
}

/// This thread is one of the `threads`.
fn analyse(
    scan: &Scan<&Engine>,
    paths: &[PathBuf],
    threads: usize,
    cancel: &AtomicBool,
    mut progress: impl FnMut(Progress),
) -> tactus_engine::Result<()> {
    let failed = AtomicBool::new(false);
    let work = |after_each: &mut dyn FnMut()| {
        while !cancel.load(Ordering::Relaxed)
            && !failed.load(Ordering::Relaxed)
            && let Some((index, _)) = scan.next_file()
        {
            scan.store(index, analyze_path(&paths[index])).inspect_err(|_| failed.store(true, Ordering::Relaxed))?;
            after_each();
        }
        Ok(())
    };
    progress(scan.progress());
    thread::scope(|scope| {
        let others = 1..threads.min(scan.progress().total);
        let others: Vec<_> = others.map(|_| scope.spawn(|| work(&mut || ()))).collect();
        work(&mut || progress(scan.progress()))?;
        others.into_iter().try_for_each(|other| {
            other.join().unwrap_or_else(|panic| resume_unwind(panic)).inspect(|()| progress(scan.progress()))
        })
    })
}

/// The places under `root` that held a drive in an earlier scan, and hold none now.
fn unmounted_drives(
    engine: &Engine,
    root: &Path,
    listing: &Listing,
    forget: bool,
) -> tactus_engine::Result<Vec<String>> {
    let (drives, root) = (engine.records("scan.drives"), id_of(root));
    let mut known: Vec<String> = drives.all()?.into_iter().map(|(place, _)| place).collect();
    if listing.drives.iter().any(|place| !known.contains(place)) {
        drives.put(listing.drives.iter().map(|place| (place, [])))?;
    }
    known.retain(|place| Path::new(place).starts_with(&root) && !listing.drives.contains(place));
    if forget {
        drives.delete(&known)?;
    }
    Ok(known)
}
