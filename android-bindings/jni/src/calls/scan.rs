//! The steps of a [`Scan`]. Kotlin only opens the files, and decodes those that the platform alone can.

use std::{
    collections::BTreeMap,
    fs::File,
    io,
    ops::Range,
    sync::{Arc, Mutex},
};

use tactus_audio::{AudioError, PcmAnalyzer, PcmFormat, Tags};
use tactus_engine::Engine;
use tactus_scan::{Decoded, Entry, Scan, Scope, Skipped, Step};
use tactus_types::{Track, lock};

use crate::{
    failure::{Failure, Result},
    session::Session,
    wire::Bytes,
};

/// The scans under way, by Kotlin's number for each.
pub(crate) type Scans = Mutex<BTreeMap<i64, Arc<Running>>>;

pub(crate) struct Running {
    scan: Scan<Arc<Engine>>,
    /// By the index of the file. Each has a lock of its own, so that they are analysed side by side.
    decoding: Mutex<BTreeMap<usize, Arc<Decoding>>>,
}

/// An analysis that has failed keeps its error until the file is ended.
type Decoding = Mutex<Option<std::result::Result<PcmAnalyzer, AudioError>>>;

enum DecoderResult {
    Done,
    Busy,
    Never,
}

struct ScanProgress {
    done: usize,
    total: usize,
    skipped: Vec<Skipped>,
}

structs! {
    struct ListedFile as "internal.ListedFile" {
        id: String,
        location: String,
        stamp: String,
        title: Option<String>,
        artist: Option<String>,
        album: Option<String>,
        genre: Option<String>,
        year: Option<i32>,
    }
    struct UnscannedTrack as "internal.UnscannedTrack" { id: String, location: String }
    /// A file is done with unless it `needs_decoder`; `cause` says why it gave no track.
    struct FileStatus as "internal.FileStatus" { needs_decoder: bool, cause: Option<String> }
}

records! {
    Range<f64> as "internal.Excerpt" { start, end }
}

outgoing! {
    ScanProgress as "ScanProgress" |it| { done, total, skipped }
    Skipped as "SkippedFile" |it| { id: it.file, cause }
}

cases! {
    Enum DecoderResult as "internal.DecoderResult" { Done, Busy, Never }
}

calls! {
    on session: Arc<Session>;

    fn unscanned_tracks() -> Vec<UnscannedTrack> { unscanned(&session.engine)? }
    fn begin_scan(scan: i64, files: Vec<ListedFile>, remove_others: bool) -> ScanProgress {
        begin(&session, scan, files, if remove_others { Scope::Whole } else { Scope::Part })?
    }
    fn next_file(scan: i64) -> Option<usize> { running(&session, scan)?.scan.next_file().map(|(index, _)| index) }
    fn read_file(scan: i64, index: usize, file: Option<File>) -> FileStatus {
        let file = file.ok_or_else(|| io::Error::other("its provider did not hand it over"));
        running(&session, scan)?.scan.read(index, file)?.into()
    }
    fn finish_scan(scan: i64) { drop(running(&session, scan)?.scan.finish()?) }
    fn drop_scan(scan: i64) { drop(lock(&session.scans).remove(&scan)) }

    fn begin_pcm(scan: i64, index: usize, seconds: f64) -> Vec<Range<f64>> {
        running(&session, scan)?.begin_pcm(index, seconds)
    }
    fn push_pcm(scan: i64, index: usize, start: f64, sample_rate: u32, channels: u16, samples: Bytes) {
        running(&session, scan)?.push_pcm(index, start, PcmFormat { sample_rate, channels }, &samples.0)
    }
    fn end_pcm(scan: i64, index: usize, result: DecoderResult) -> FileStatus {
        running(&session, scan)?.end_pcm(index, result)?.into()
    }
}

impl From<ListedFile> for Entry {
    fn from(ListedFile { id, location, stamp, title, artist, album, genre, year }: ListedFile) -> Self {
        // Tags hold anything, and one such year must not cost the scan or the file.
        let year = year.and_then(|year| u16::try_from(year).ok()).filter(|year| Track::YEARS.contains(year));
        Self { id, location: Some(location), stamp, tags: Tags { title, artist, album, genre, year, marked_as: None } }
    }
}

impl From<Step> for FileStatus {
    fn from(step: Step) -> Self {
        let needs_decoder = step == Step::Decode;
        Self { needs_decoder, cause: if let Step::Skipped(cause) = step { Some(cause) } else { None } }
    }
}

fn unscanned(engine: &Engine) -> Result<Vec<UnscannedTrack>> {
    let mut unscanned = Vec::new();
    for entry in engine.iter_tracks() {
        let track = entry?.track;
        let location = track.location.filter(|_| track.fingerprint.is_none());
        unscanned.extend(location.map(|location| UnscannedTrack { id: track.id, location }));
    }
    Ok(unscanned)
}

fn begin(session: &Session, number: i64, files: Vec<ListedFile>, scope: Scope) -> Result<ScanProgress> {
    let total = files.len();
    let scan = Scan::begin(session.engine.clone(), files.into_iter().map(Into::into).collect(), scope)?;
    let progress = ScanProgress { done: total - scan.progress().total, total, skipped: scan.summary().skipped };
    lock(&session.scans).insert(number, Arc::new(Running { scan, decoding: Mutex::default() }));
    Ok(progress)
}

fn running(session: &Session, number: i64) -> Result<Arc<Running>> {
    lock(&session.scans).get(&number).cloned().ok_or_else(|| Failure::internal("the scan has ended"))
}

impl Running {
    /// Returns the stretches to decode, in seconds.
    fn begin_pcm(&self, index: usize, seconds: f64) -> Vec<Range<f64>> {
        let begun = PcmAnalyzer::new(seconds);
        let wanted = begun.as_ref().map_or(&[][..], PcmAnalyzer::wanted).to_vec();
        lock(&self.decoding).insert(index, Arc::new(Mutex::new(Some(begun))));
        wanted
    }

    fn push_pcm(&self, index: usize, start: f64, format: PcmFormat, bytes: &[u8]) {
        let samples: Vec<i16> = bytes.as_chunks().0.iter().copied().map(i16::from_ne_bytes).collect();
        let decoding = lock(&self.decoding).entry(index).or_default().clone();
        let mut analyzer = lock(&decoding);
        if let Some(Ok(running)) = &mut *analyzer
            && let Err(error) = running.push(start, format, &samples)
        {
            *analyzer = Some(Err(error));
        }
    }

    fn end_pcm(&self, index: usize, result: DecoderResult) -> Result<Step> {
        let analyzer = lock(&self.decoding).remove(&index).and_then(|decoding| lock(&decoding).take());
        let decoded = match (result, analyzer) {
            (DecoderResult::Done, Some(analyzer)) => Decoded::Heard(analyzer.and_then(PcmAnalyzer::finish)),
            (DecoderResult::Busy, _) => Decoded::Busy,
            _ => Decoded::Never,
        };
        Ok(self.scan.decoded(index, decoded)?)
    }
}
