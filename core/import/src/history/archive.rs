//! The ZIP archives in which Spotify and ListenBrainz send a history. Nothing is unpacked to disk.

use std::{
    borrow::Cow,
    io::{Read, Seek},
};

use zip::ZipArchive;

use super::{Builder, History, Source, json};
use crate::{ReadError, file::first_bytes, text};

/// ListenBrainz writes a file for each month.
const MAX_JSON_FILES: usize = 10_000;
/// Real histories pack to a tenth or a twentieth. The limit spares a small file, which may be all repeats.
const MAX_RATIO: u64 = 250;
const SMALL_BYTES: u64 = 16 << 20;

pub(crate) fn read(file: impl Read + Seek) -> Result<History, ReadError> {
    let mut archive = ZipArchive::new(file)?;
    let mut entries = histories_in(&mut archive)?;
    // Spotify's two exports tell of the same plays.
    let held = |source: &Source| entries.iter().any(|entry| entry.source == *source);
    let source = Source::ALL.into_iter().find(held).ok_or(ReadError::NoHistory)?;
    entries.retain(|entry| entry.source == source);

    let sum = |size: fn(&Entry) -> u64| entries.iter().map(size).fold(0, u64::saturating_add);
    let (bytes, packed_bytes) = (sum(|entry| entry.bytes), sum(|entry| entry.packed_bytes));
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

struct Entry {
    index: usize,
    source: Source,
    bytes: u64,
    packed_bytes: u64,
}

fn histories_in(archive: &mut ZipArchive<impl Read + Seek>) -> Result<Vec<Entry>, ReadError> {
    let may_be_history = |name: Cow<str>| {
        let name = name.to_lowercase();
        let others = ["history_video", "endvideo", "pinned_recording", "feedback.json"];
        (name.ends_with(".json") || name.ends_with(".jsonl")) && !others.iter().any(|other| name.contains(other))
    };
    let indexes = (0..archive.len())
        .filter(|&index| archive.name_for_index(index).is_some_and(|name| name.is_ok_and(may_be_history)));
    let indexes: Vec<_> = indexes.collect();
    ReadError::check(indexes.len(), MAX_JSON_FILES, "JSON files in it")?;
    let mut entries = Vec::new();
    for index in indexes {
        let file = archive.by_index(index)?;
        let (bytes, packed_bytes) = (file.size(), file.compressed_size());
        let source = json::source_of(&text::decode(&first_bytes(file)?)?);
        entries.extend(source.map(|source| Entry { index, source, bytes, packed_bytes }));
    }
    Ok(entries)
}
