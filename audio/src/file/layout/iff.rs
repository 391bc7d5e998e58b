//! WAV and AIFF, which are lists of chunks.

use std::{io, ops::Range};

use super::{Part, Window, bare};
use crate::{AudioError, file::formats};

/// Real files have a handful. The limit ends the walk through a damaged one.
const MAX_CHUNKS: usize = 100;
const CHUNK_HEADER_BYTES: u64 = 8;
/// A file's first chunk follows its own id, length and kind.
const FILE_HEADER_BYTES: u64 = 12;
/// The length that a writer gives when it cannot know it, or when 32 bits cannot hold it.
const UNKNOWN_LENGTH: u32 = u32::MAX;
const MAX_FORMAT_BYTES: u64 = 1 << 10;
/// Where RF64's `ds64` chunk holds the length of the audio.
const LONG_DATA_LENGTH: usize = 8;
const MPEG_CODECS: [u16; 2] = [0x50, 0x55];

pub(in crate::file) struct Chunk {
    pub(in crate::file) id: [u8; 4],
    /// As stated, so it may pass the end of the file.
    pub(in crate::file) body: Range<u64>,
}

/// The chunks of a WAV or AIFF file that begins at `start`. Other formats have none.
pub(in crate::file) fn file_chunks(window: &mut Window, start: u64) -> io::Result<Vec<Chunk>> {
    let range = start + FILE_HEADER_BYTES..window.file_bytes();
    match window.at(start)?.first_chunk() {
        Some(b"RIFF" | b"RF64" | b"BW64") => chunks(window, range, u32::from_le_bytes),
        Some(b"FORM") => chunks(window, range, u32::from_be_bytes),
        _ => Ok(Vec::new()),
    }
}

/// The chunks in `range`, up to its end or the first damage.
pub(in crate::file) fn chunks(
    window: &mut Window,
    range: Range<u64>,
    number: fn([u8; 4]) -> u32,
) -> io::Result<Vec<Chunk>> {
    let (mut chunks, mut position, mut long_data_length) = (Vec::new(), range.start, None);
    while position < range.end
        && chunks.len() < MAX_CHUNKS
        && let bytes = window.at(position)?
        && let &[id, length, ..] = bytes.as_chunks().0
    {
        if id == *b"ds64" {
            let field = bytes.get(CHUNK_HEADER_BYTES as usize + LONG_DATA_LENGTH..).and_then(<[u8]>::first_chunk);
            long_data_length = field.copied().map(u64::from_le_bytes);
        }
        let length = long_data_length.filter(|_| id == *b"data").unwrap_or(number(length).into());
        let start = position + CHUNK_HEADER_BYTES;
        chunks.push(Chunk { id, body: start..start.saturating_add(length) });
        position = start.saturating_add(length).saturating_add(length % 2);
    }
    Ok(chunks)
}

/// A WAV file's audio, under the plainest header that describes it. None if the chunks cannot be found.
pub(super) fn wave(window: &mut Window, start: u64) -> Result<Vec<Part>, AudioError> {
    let chunks = file_chunks(window, start)?;
    let find = |id: &[u8; 4]| chunks.iter().find(|chunk| chunk.id == *id).map(|chunk| chunk.body.clone());
    let (Some(format), Some(mut data)) = (find(b"fmt "), find(b"data")) else { return Ok(Vec::new()) };
    // A recorder that was stopped short never went back to write the length.
    if data.is_empty() {
        data.end = window.file_bytes();
    }
    let length = u32::try_from(data.end - data.start).unwrap_or(UNKNOWN_LENGTH);
    let body = data.start..data.end.min(window.file_bytes());

    let codec = window.at(format.start)?.first_chunk().copied().map_or(0, u16::from_le_bytes);
    if MPEG_CODECS.contains(&codec) {
        return Ok(bare::runs(window, body)?);
    }
    formats::refuse_wave_codec(codec)?;
    let mut header = [b"RIFF", &UNKNOWN_LENGTH.to_le_bytes(), b"WAVE"].map(|field| *field).concat();
    for chunk in [Some(format), find(b"fact")].into_iter().flatten() {
        let end = chunk.end.min(chunk.start + MAX_FORMAT_BYTES);
        header.extend(window.read(chunk.start - CHUNK_HEADER_BYTES..end + (end - chunk.start) % 2)?);
    }
    header.extend([*b"data", length.to_le_bytes()].concat());
    Ok(vec![Part { header, body }])
}
