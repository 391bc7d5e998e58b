//! The ZIP archives in which Spotify and ListenBrainz send a history, and the folders that they unpack to.

use std::{
    fs::File,
    io::{self, Read, Seek},
    path::Path,
};

use walkdir::WalkDir;
use zip::ZipArchive;

use super::{Builder, History, Source, json};
use crate::{ReadError, file::first_bytes, text};

/// ListenBrainz writes a file for each month.
const MAX_JSON_FILES: usize = 10_000;
/// The folder that holds the export, then `listens/YEAR/MONTH.jsonl`.
const MAX_DEPTH: usize = 4;
/// Real histories pack to a tenth or a twentieth. The limit spares a small file, which may be all repeats.
const MAX_RATIO: u64 = 250;
const SMALL_BYTES: u64 = 16 << 20;

pub(crate) fn read(file: impl Read + Seek, length: u64) -> Result<History, ReadError> {
    let mut archive = ZipArchive::new(file)?;
    let (source, entries) = most_detailed(histories_in(&mut archive)?)?;

    let sum = |size: fn(&Entry) -> u64| entries.iter().map(size).fold(0, u64::saturating_add);
    // Entries may share their packed bytes.
    let (bytes, packed_bytes) = (sum(|entry| entry.bytes), sum(|entry| entry.packed_bytes).min(length));
    text::check_size(bytes, json::MAX_JSON_BYTES)?;
    if bytes > SMALL_BYTES.max(packed_bytes.saturating_mul(MAX_RATIO)) {
        return Err(ReadError::Malformed(format!(
            "the archive unpacks to more than {MAX_RATIO} times its size, which no listening history does"
        )));
    }

    let mut history = Builder::new(source);
    for entry in entries {
        // The size may be a lie. The one byte more lets an honest entry end, which checks its checksum.
        let mut file = archive.by_index(entry.index)?.take(entry.bytes + 1);
        json::read(source, &mut file, &mut history)?;
        if file.limit() == 0 {
            return Err(ReadError::Malformed("the archive holds more than it says".into()));
        }
    }
    Ok(history.finish())
}

/// Reads the history in an unpacked export of Spotify or ListenBrainz.
pub fn read_folder(folder: &Path) -> Result<History, ReadError> {
    let (mut files, mut seen) = (Vec::new(), 0);
    for entry in WalkDir::new(folder).max_depth(MAX_DEPTH).sort_by_file_name() {
        let entry = entry.map_err(io::Error::from)?;
        if entry.file_type().is_file() && may_be_history(&entry.file_name().to_string_lossy()) {
            seen += 1;
            ReadError::check(seen, MAX_JSON_FILES, "JSON files in it")?;
            files.extend(source_of(File::open(entry.path())?)?.map(|source| (source, entry.into_path())));
        }
    }
    let (source, files) = most_detailed(files)?;
    let mut history = Builder::new(source);
    files.iter().try_for_each(|path| json::read(source, File::open(path)?, &mut history))?;
    Ok(history.finish())
}

/// An export's other files may have the same members as its plays.
fn may_be_history(name: &str) -> bool {
    let name = name.to_lowercase();
    let others = ["history_video", "endvideo", "pinned_recording", "feedback.json"];
    (name.ends_with(".json") || name.ends_with(".jsonl")) && !others.iter().any(|other| name.contains(other))
}

fn source_of(file: impl Read) -> Result<Option<Source>, ReadError> {
    Ok(json::source_of(&text::decode(&first_bytes(file)?)?))
}

/// The files of one source only, since Spotify's two exports tell of the same plays.
fn most_detailed<T>(files: Vec<(Source, T)>) -> Result<(Source, Vec<T>), ReadError> {
    let best =
        files.iter().map(|(source, _)| *source).max_by_key(|source| source.detail()).ok_or(ReadError::NoHistory)?;
    Ok((best, files.into_iter().filter(|(source, _)| *source == best).map(|(_, file)| file).collect()))
}

struct Entry {
    index: usize,
    bytes: u64,
    packed_bytes: u64,
}

fn histories_in(archive: &mut ZipArchive<impl Read + Seek>) -> Result<Vec<(Source, Entry)>, ReadError> {
    let indexes = (0..archive.len()).filter(|&index| {
        archive.name_for_index(index).is_some_and(|name| name.is_ok_and(|name| may_be_history(&name)))
    });
    let indexes: Vec<_> = indexes.collect();
    ReadError::check(indexes.len(), MAX_JSON_FILES, "JSON files in it")?;
    let mut entries = Vec::new();
    for index in indexes {
        let file = archive.by_index(index)?;
        let (bytes, packed_bytes) = (file.size(), file.compressed_size());
        let source = source_of(file)?;
        entries.extend(source.map(|source| (source, Entry { index, bytes, packed_bytes })));
    }
    Ok(entries)
}
