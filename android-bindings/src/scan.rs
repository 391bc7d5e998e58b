//! The steps of a scan. Kotlin lists and opens the files, and decodes those that only the platform can.

use std::{
    collections::{BTreeMap, HashSet},
    fs::File,
    io::Seek,
    sync::{Arc, Mutex},
};

use serde::{Deserialize, Serialize};
use tactus_audio::{Analysis, AudioError, PcmAnalyzer, PcmFormat, Tags};
use tactus_scan::{Entry, Outcome, Scanner};
use tactus_types::lock;

use crate::{
    arguments::{Arguments, Json, reply},
    failure::{Failure, Result},
    session::Session,
};

/// Analyses of PCM under way, by Kotlin's number for each. One that has failed keeps its error until it is finished.
pub(crate) type Analyses = Mutex<BTreeMap<i64, Arc<Mutex<Option<std::result::Result<PcmAnalyzer, AudioError>>>>>>;

#[derive(Deserialize)]
struct ListedFile {
    id: String,
    location: String,
    stamp: String,
    title: Option<String>,
    artist: Option<String>,
    album: Option<String>,
}

impl From<ListedFile> for Entry {
    fn from(ListedFile { id, location, stamp, title, artist, album }: ListedFile) -> Self {
        Self { id, location: Some(location), stamp, tags: Tags { title, artist, album } }
    }
}

/// A file is done with unless it is `pending`; `cause` says why it gave no track.
#[derive(Serialize)]
struct Status {
    pending: bool,
    cause: Option<String>,
}

pub(crate) fn call(session: &Session, name: &str, mut args: Arguments, attachment: &[u8]) -> Result<Json> {
    let scanner = Scanner::new(&session.engine);
    match name {
        "scan.check" => reply(check(scanner, args.take("entries")?, args.take("remove_others")?)?),
        "scan.file" => match rewound(args.file()?).and_then(tactus_audio::analyze_file) {
            Err(AudioError::Unsupported(_) | AudioError::Damaged(_)) if args.take("has_fallback")? => {
                reply(Status { pending: true, cause: None })
            }
            analysis => store(scanner, args, analysis),
        },
        _ => pcm(scanner, &session.analyses, name, args, attachment),
    }
}

/// Copies of a descriptor share one position, which an earlier try may have moved.
fn rewound(mut file: File) -> std::result::Result<File, AudioError> {
    file.rewind().map_err(AudioError::Unreadable)?;
    Ok(file)
}

fn check(scanner: Scanner, files: Vec<ListedFile>, remove_others: bool) -> Result<Vec<Status>> {
    let entries: Vec<Entry> = files.into_iter().map(Into::into).collect();
    if remove_others {
        let listed: HashSet<&str> = entries.iter().map(|entry| &*entry.id).collect();
        scanner.remove_missing(|id| !listed.contains(id))?;
    }
    let status = |status| match status {
        tactus_scan::Status::Skipped(cause) => Status { pending: false, cause: Some(cause) },
        status => Status { pending: status == tactus_scan::Status::Changed, cause: None },
    };
    Ok(scanner.check_all(&entries)?.into_iter().map(status).collect())
}

fn store(scanner: Scanner, mut args: Arguments, analysis: std::result::Result<Analysis, AudioError>) -> Result<Json> {
    let outcome = scanner.store(&args.take::<ListedFile>("entry")?.into(), analysis)?;
    reply(Status { pending: false, cause: if let Outcome::Skipped(cause) = outcome { Some(cause) } else { None } })
}

fn pcm(scanner: Scanner, analyses: &Analyses, name: &str, mut args: Arguments, bytes: &[u8]) -> Result<Json> {
    let number = args.take("analysis")?;
    // Each has a lock of its own, so that files are analysed side by side.
    let slot = lock(analyses).entry(number).or_default().clone();
    let mut analyzer = lock(&slot);
    match name {
        "pcm.begin" => {
            let begun = analyzer.insert(PcmAnalyzer::new(args.take("seconds")?));
            reply(begun.as_ref().map_or(&[][..], PcmAnalyzer::wanted))
        }
        "pcm.push" => {
            let format = PcmFormat { sample_rate: args.take("sample_rate")?, channels: args.take("channels")? };
            let samples: Vec<i16> = bytes.as_chunks().0.iter().copied().map(i16::from_ne_bytes).collect();
            if let Some(Ok(running)) = &mut *analyzer
                && let Err(error) = running.push(args.take("start")?, format, &samples)
            {
                *analyzer = Some(Err(error));
            }
            reply(())
        }
        "pcm.finish" => {
            let begun = analyzer.take().ok_or_else(|| Failure::internal("the analysis was not begun"))?;
            store(scanner, args, begun.and_then(PcmAnalyzer::finish))
        }
        "pcm.discard" => reply(lock(analyses).remove(&number).map(drop)),
        _ => Err(Failure::unknown_call(name)),
    }
}
