//! Where a file's audio lies.
//!
//! A demuxer expects one stream of one format. Files are also joined end to end, or wrapped in a header that
//! it does not know, so each is first cut into [`Part`]s that it can read.

mod bare;
pub(super) mod iff;
mod ogg;
mod part;
mod window;

use std::{fs::File, io, ops::Range};

pub(super) use part::Part;
pub(super) use window::Window;

use super::formats;
use crate::AudioError;

/// A day of radio has a few hundred. Past the limit, the last part runs on to the end.
const MAX_PARTS: usize = 10_000;
/// Taggers that do not see an old tag write another before it.
const MAX_LEADING_TAGS: usize = 8;
const ID3_HEADER_BYTES: u64 = 10;
const ID3_HAS_FOOTER: u8 = 0x10;

pub(super) struct Layout {
    /// The ID3v2 tags before the audio, the newest first.
    pub(super) leading_tags: Vec<Range<u64>>,
    /// In the order of playing. There is at least one.
    pub(super) parts: Vec<Part>,
    /// The whole of a stream whose last part stops short of the end, where ID3v1 and APE tags lie.
    pub(super) with_trailing_tags: Option<Part>,
}

impl Layout {
    pub(super) fn of(file: &File) -> Result<Self, AudioError> {
        let mut window = Window::new(file)?;
        let leading_tags = leading_tags(&mut window)?;
        let whole = leading_tags.last().map_or(0, |tag| tag.end)..window.file_bytes();
        if whole.is_empty() {
            return Err(AudioError::cut_short());
        }
        let head = window.at(whole.start)?;
        formats::refuse_by_content(head)?;
        let mut parts = match head {
            [b'O', b'g', b'g', b'S', ..] => ogg::links(&mut window, whole.clone())?,
            [b'R', b'I', b'F', b'F', ..] | [b'R' | b'B', b'F' | b'W', b'6', b'4', ..] => {
                iff::wave(&mut window, whole.start)?
            }
            _ if formats::is_container(head) => Vec::new(),
            _ => bare::runs(&mut window, whole.clone())?,
        };
        let with_trailing_tags = parts.last().filter(|last| last.body.end < whole.end).map(|_| whole.clone().into());
        if parts.is_empty() {
            parts.push(whole.into());
        }
        Ok(Self { leading_tags, parts, with_trailing_tags })
    }
}

fn leading_tags(window: &mut Window) -> io::Result<Vec<Range<u64>>> {
    let (mut tags, mut start) = (Vec::new(), 0);
    while tags.len() < MAX_LEADING_TAGS
        && let Some(length) = id3_length(window.at(start)?)
    {
        tags.push(start..start + length);
        start += length;
    }
    Ok(tags)
}

/// The length of the ID3v2 tag with which `bytes` begin.
fn id3_length(bytes: &[u8]) -> Option<u64> {
    let &[b'I', b'D', b'3', _, _, flags, a, b, c, d, ..] = bytes else { return None };
    let body = [a, b, c, d].iter().fold(0, |sum, &byte| sum << 7 | u64::from(byte));
    Some(body + ID3_HEADER_BYTES * (1 + u64::from(flags & ID3_HAS_FOOTER != 0)))
}
