//! Bytes as text.

use std::{borrow::Cow, io::Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::ReadError;

const MIB: usize = 1 << 20;
/// The largest file that is read whole, as tables and logs are.
pub const MAX_TABLE_BYTES: u64 = 256 << 20;
/// The detector is slow, and this many cells are enough for it.
const CELLS_DETECTED: usize = 2000;

/// Fails if `bytes` are more than `limit`.
pub(crate) fn check_size(bytes: u64, limit: u64) -> Result<(), ReadError> {
    ReadError::check(bytes.div_ceil(MIB as u64) as usize, (limit / MIB as u64) as usize, "MiB")
}

pub(crate) fn read_whole(file: impl Read) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    file.take(MAX_TABLE_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Text in any common encoding.
pub(crate) fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    check_size(bytes.len() as u64, MAX_TABLE_BYTES)?;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let cells = bytes.split_inclusive(|byte| b",;\t\n".contains(byte));
    for cell in cells.filter(|cell| !cell.is_ascii()).take(CELLS_DETECTED) {
        detector.feed(cell, false);
    }
    Ok(detector.guess(None, Utf8Detection::Allow).decode(bytes).0)
}

/// Whether a file that starts like this is sound or a picture, which is not worth reading whole to find out.
pub(crate) fn is_binary(opening: &str) -> bool {
    /// Packed data has one control character in ten, and text hardly any but for padding.
    const BYTES_PER_CONTROL: usize = 32;
    const SHORT_BYTES: usize = 1024;
    let controls = opening.bytes().filter(|&byte| byte.is_ascii_control() && !byte.is_ascii_whitespace() && byte != 0);
    controls.count() > opening.len().max(SHORT_BYTES) / BYTES_PER_CONTROL
}

/// A stream of UTF-8, from one of UTF-8 or UTF-16.
pub(crate) fn utf8(file: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(file)
}

/// Without the spaces and NULs that pad it.
pub(crate) fn unpadded(text: &str) -> &str {
    text.trim_matches(|letter: char| letter.is_whitespace() || letter == '\0')
}

/// Each line that is not blank, however it ends.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r']).filter(|line| !line.trim().is_empty())
}
