//! Scanning a folder, on several threads.

use std::{
    collections::HashSet,
    io,
    num::NonZeroUsize,
    path::{Path, PathBuf},
    sync::{
        atomic::{AtomicBool, AtomicUsize, Ordering},
        mpsc,
    },
    thread,
};

use serde::Serialize;
use tactus_audio::analyze_path;
use tactus_engine::Engine;

use crate::{
    Entry, Outcome, Scanner, Status,
    listing::{Listing, id_of},
    scanner::Moves,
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

/// How far the analysis has come. Unchanged files are not counted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Progress {
    /// Files stored or skipped so far.
    pub done: usize,
    /// Files that need analysing.
    pub total: usize,
}

/// A file or folder that gave no track.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Skipped {
    /// Its path.
    pub file: String,
    /// Why.
    pub cause: String,
}

/// What a scan did.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Summary {
    /// Files that were analysed and stored: new, changed or moved.
    pub imported: usize,
    /// Those of `imported` that took over the history of a track from elsewhere.
    pub moved: usize,
    /// Files whose tracks were up to date.
    pub unchanged: usize,
    /// Tracks whose files have gone.
    pub removed: usize,
    /// Files that were not found but are kept, since their drive or folder is out of reach.
    pub unavailable: usize,
    /// In order of path, with those that failed in earlier scans.
    pub skipped: Vec<Skipped>,
    /// Whether it was stopped before the end.
    pub cancelled: bool,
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
/// `progress` is called on this thread: once when the files are listed, and after each one is stored.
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

    let (scanner, root_id, mut summary) = (Scanner::new(engine), id_of(&root), Summary::default());
    let listed: HashSet<&str> = listing.files.iter().map(|(_, entry)| entry.id.as_str()).collect();
    summary.removed = scanner.remove_missing(|id| {
        let missing = !listed.contains(id) && Path::new(id).starts_with(&root_id);
        let kept = missing && !options.prune && out_of_reach.iter().any(|place| Path::new(id).starts_with(place));
        summary.unavailable += usize::from(kept);
        missing && !kept
    })?;

    let mut changed = Vec::new();
    for (file, status) in listing.files.iter().zip(scanner.check_all(listing.files.iter().map(|(_, entry)| entry))?) {
        match status {
            Status::Unchanged => summary.unchanged += 1,
            Status::Skipped(cause) => summary.skipped.push(Skipped { file: file.1.id.clone(), cause }),
            Status::Changed => changed.push(file),
        }
    }
    let threads = options.threads.or_else(|| thread::available_parallelism().ok()).map_or(1, usize::from);
    Work { scanner, files: &changed, listed: &listed, cancel }.run(threads, &mut summary, progress)?;

    summary.removed = summary.removed.saturating_sub(summary.moved);
    summary.skipped.extend(listing.unreachable);
    summary.skipped.sort();
    Ok(summary)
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

struct Work<'a> {
    scanner: Scanner<'a>,
    files: &'a [&'a (PathBuf, Entry)],
    listed: &'a HashSet<&'a str>,
    cancel: &'a AtomicBool,
}

impl Work<'_> {
    /// Workers analyse, and this thread alone stores, so two copies of a song never claim one history.
    fn run(
        &self,
        threads: usize,
        summary: &mut Summary,
        mut progress: impl FnMut(Progress),
    ) -> tactus_engine::Result<()> {
        let total = self.files.len();
        let mut waiting: HashSet<&str> = self.files.iter().map(|(_, entry)| entry.id.as_str()).collect();
        let (next, mut settled) = (AtomicUsize::new(0), HashSet::new());
        let take =
            || self.files.get(next.fetch_add(1, Ordering::Relaxed)).filter(|_| !self.cancel.load(Ordering::Relaxed));
        progress(Progress { done: 0, total });
        thread::scope(|scope| {
            let (sender, results) = mpsc::sync_channel(0);
            for _ in 0..threads.min(total) {
                let sender = sender.clone();
                let mut analyses = std::iter::from_fn(&take).map(|(path, entry)| (entry, analyze_path(path)));
                scope.spawn(move || analyses.try_for_each(|result| sender.send(result).ok()));
            }
            drop(sender);

            for (done, (entry, analysis)) in (1..).zip(results) {
                waiting.remove(entry.id.as_str());
                // A file that changed may have traded names with this one; one in another folder may have moved here.
                let has_left = |id: &str| waiting.contains(id) || (!self.listed.contains(id) && is_gone(Path::new(id)));
                match self.scanner.store_among(entry, analysis, Moves { has_left: &has_left, settled: &mut settled })? {
                    Outcome::Skipped(cause) => summary.skipped.push(Skipped { file: entry.id.clone(), cause }),
                    outcome => {
                        summary.imported += 1;
                        summary.moved += usize::from(outcome == Outcome::Moved);
                    }
                }
                progress(Progress { done, total });
            }
            summary.cancelled = !waiting.is_empty();
            Ok(())
        })
    }
}

fn is_gone(path: &Path) -> bool {
    path.is_absolute() && path.try_exists().is_ok_and(|exists| !exists)
}
