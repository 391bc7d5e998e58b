//! One scan from start to end, whoever lists and opens the files.

use std::{
    collections::{BTreeMap, HashMap, HashSet, VecDeque},
    fs::File,
    io::{self, Seek},
    ops::Deref,
    sync::Mutex,
};

use serde::Serialize;
use tactus_audio::{Analysis, AudioError, analyze_file};
use tactus_engine::{Arrival, Engine, Result};
use tactus_types::{InvalidValue, lock};

use crate::{
    Entry, Scope,
    scanner::{Outcome, Scanner, Status},
    scope::Absence,
};

/// How far the analysis has come. Unchanged files are not counted.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Progress {
    /// Files stored or skipped so far.
    pub done: usize,
    /// Files that need analysing.
    pub total: usize,
}

/// A file or folder that gave no track.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Skipped {
    /// Its id or path.
    pub file: String,
    /// Why.
    pub cause: String,
}

/// What a scan did.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Summary {
    /// Files that were analysed and stored: new, changed or moved.
    pub imported: usize,
    /// Those of `imported` that took over a track from elsewhere.
    pub moved: usize,
    /// Files whose tracks were up to date.
    pub unchanged: usize,
    /// Tracks whose files have gone.
    pub removed: usize,
    /// Files that were not found but are kept, since their drive or folder is out of reach.
    pub unavailable: usize,
    /// In order of id, with those that failed in earlier scans.
    pub skipped: Vec<Skipped>,
    /// How many files in a folder are not named like audio, for each extension.
    pub not_audio: BTreeMap<String, usize>,
    /// Whether files were left unanalysed.
    pub cancelled: bool,
}

/// What came of handing a file to a [`Scan`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Step {
    /// Its track is in the library.
    Stored,
    /// It gave no track, for this cause.
    Skipped(String),
    /// Tactus cannot decode it. Try the platform's decoder, and call [`Scan::decoded`].
    Decode,
}

/// What the platform's decoder made of a file.
#[derive(Debug)]
#[expect(clippy::large_enum_variant, reason = "one is passed for each file, and none is kept")]
pub enum Decoded {
    /// Its samples went through a [`PcmAnalyzer`](tactus_audio::PcmAnalyzer), with this result.
    Heard(std::result::Result<Analysis, AudioError>),
    /// The decoder is in use, so the next scan tries again.
    Busy,
    /// The platform cannot decode it either.
    Never,
}

/// A scan under way. Any number of threads may take files from it, and dropping it loses nothing that was stored.
///
/// ```no_run
/// # use tactus_scan::{Decoded, Entry, Scan, Scope, Step};
/// # fn example(engine: &tactus_engine::Engine, files: Vec<Entry>) -> tactus_engine::Result<()> {
/// let scan = Scan::begin(engine, files, Scope::Whole)?;
/// while let Some((index, entry)) = scan.next_file() {
///     if scan.read(index, std::fs::File::open(&entry.id))? == Step::Decode {
///         scan.decoded(index, Decoded::Never)?;
///     }
/// }
/// println!("{:?}", scan.finish()?);
/// # Ok(())
/// # }
/// ```
pub struct Scan<E> {
    engine: E,
    files: Vec<Entry>,
    listed: HashSet<String>,
    scope: Scope,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    waiting: VecDeque<usize>,
    /// Why Tactus could not decode the files that the platform is now trying.
    declined: HashMap<usize, AudioError>,
    /// The tracks that this scan removed, and that have not turned up since.
    removed: HashSet<String>,
    progress: Progress,
    summary: Summary,
}

impl State {
    fn skip(&mut self, entry: &Entry, cause: String) {
        self.summary.skipped.push(Skipped { file: entry.id.clone(), cause });
    }
}

impl<E: Deref<Target = Engine>> Scan<E> {
    /// Removes the tracks whose files have gone, and finds the files that are new or changed. None is opened.
    pub fn begin(engine: E, files: Vec<Entry>, scope: Scope) -> Result<Self> {
        let (scanner, mut state, mut listed) = (Scanner::new(&engine), State::default(), HashSet::new());
        let known = scanner.known()?;
        for (index, entry) in files.iter().enumerate() {
            match known.status(entry) {
                _ if !listed.insert(entry.id.clone()) => state.skip(entry, "another file has the same id".into()),
                Status::Unchanged => state.summary.unchanged += 1,
                Status::Skipped(cause) => state.skip(entry, cause),
                Status::Changed => state.waiting.push_back(index),
            }
        }
        state.progress.total = state.waiting.len();

        let absent =
            |how| known.ids().filter(|id| !listed.contains(*id) && scope.absence_of(id) == how).cloned().collect();
        let [deleted, out_of_reach]: [Vec<_>; 2] = [absent(Absence::Deleted), absent(Absence::OutOfReach)];
        scanner.forget(&deleted)?;
        state.removed.extend(deleted.into_iter().filter(|id| known.has_track(id)));
        state.summary.unavailable = out_of_reach.len();
        Ok(Self { engine, files, listed, scope, state: Mutex::new(state) })
    }

    /// The next file to open and [read](Self::read), with its index in the list.
    pub fn next_file(&self) -> Option<(usize, &Entry)> {
        let index = lock(&self.state).waiting.pop_front()?;
        Some((index, &self.files[index]))
    }

    /// Analyses and stores a file, or notes why it could not be opened.
    pub fn read(&self, index: usize, file: io::Result<File>) -> Result<Step> {
        // Copies of a descriptor share one position, which the host may have moved.
        let rewound = file.and_then(|mut file| file.rewind().map(|()| file));
        match rewound.map_err(AudioError::Unreadable).and_then(analyze_file) {
            Err(error @ (AudioError::Unsupported(_) | AudioError::Damaged(_))) => {
                lock(&self.state).declined.insert(index, error);
                Ok(Step::Decode)
            }
            analysis => self.store(index, analysis),
        }
    }

    /// Ends a [`Step::Decode`].
    pub fn decoded(&self, index: usize, decoded: Decoded) -> Result<Step> {
        let declined = lock(&self.state).declined.remove(&index);
        let own_account = declined.ok_or_else(|| InvalidValue("the scan did not ask to decode this file".into()))?;
        let analysis = match decoded {
            Decoded::Heard(analysis) => analysis,
            Decoded::Busy => Err(AudioError::Unreadable(io::Error::other("the device's decoder is busy"))),
            Decoded::Never => Err(own_account),
        };
        self.store(index, analysis)
    }

    pub(crate) fn store(&self, index: usize, analysis: std::result::Result<Analysis, AudioError>) -> Result<Step> {
        let entry = self.files.get(index).ok_or_else(|| InvalidValue("the scan has no file at this index".into()))?;
        let may_come_from =
            |id: &str, in_library: bool| !self.listed.contains(id) && (!in_library || self.scope.is_gone(id));
        let outcome = Scanner::new(&self.engine).store(entry, analysis, &may_come_from)?;

        let mut state = lock(&self.state);
        state.progress.done += 1;
        match outcome {
            Outcome::Skipped(cause) => {
                state.skip(entry, cause.clone());
                return Ok(Step::Skipped(cause));
            }
            Outcome::Stored(Arrival::Moved(from)) => {
                state.removed.remove(&from);
                state.summary.moved += 1;
            }
            Outcome::Stored(_) => {}
        }
        state.summary.imported += 1;
        Ok(Step::Stored)
    }

    /// How far the analysis has come.
    pub fn progress(&self) -> Progress {
        lock(&self.state).progress
    }

    /// What has been done so far.
    pub fn summary(&self) -> Summary {
        let state = lock(&self.state);
        let (removed, cancelled) = (state.removed.len(), state.progress.done < state.progress.total);
        let mut summary = Summary { removed, cancelled, ..state.summary.clone() };
        summary.skipped.sort();
        summary
    }

    /// Ends the scan. A track elsewhere whose file has gone now leaves the library, if it has a copy to take its place
    /// or only a backup told of it.
    pub fn finish(&self) -> Result<Summary> {
        let Progress { done, total } = self.progress();
        if done == total {
            let in_doubt = self.engine.analysed_tracks()?.into_iter().filter(|track| track.restored || track.has_copy);
            let elsewhere = |id: &String| !self.listed.contains(id) && self.scope.absence_of(id) == Absence::OutOfScope;
            let gone: Vec<_> =
                in_doubt.map(|track| track.id).filter(|id| elsewhere(id) && self.scope.is_gone(id)).collect();
            Scanner::new(&self.engine).forget(&gone)?;
            lock(&self.state).removed.extend(gone);
        }
        Ok(self.summary())
    }
}
