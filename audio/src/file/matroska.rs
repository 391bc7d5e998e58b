//! The title of a Matroska or WebM file (RFC 9559). Most writers put it among no tags, and Symphonia drops it.

use std::io;

use super::layout::Window;

pub(super) const MAGIC: &[u8] = b"\x1a\x45\xdf\xa3";
/// The ids of Segment, Info and Title, without the bits that give their lengths.
const TITLE_PATH: [u64; 3] = [0x0853_8067, 0x0549_a966, 0x3ba9];
/// The title is among the first few elements.
const MAX_ELEMENTS: usize = 50;

pub(super) fn title(window: &mut Window) -> io::Result<Option<Vec<u8>>> {
    if !window.at(0)?.starts_with(MAGIC) {
        return Ok(None);
    }
    let (mut position, mut path) = (0, &TITLE_PATH[..]);
    for _ in 0..MAX_ELEMENTS {
        let bytes = window.at(position)?;
        let Some((id, (length, body))) = number(bytes).and_then(|(id, rest)| Some((id, number(rest)?))) else { break };
        position += (bytes.len() - body.len()) as u64;
        match path {
            [last] if id == *last => return Ok(body.get(..length as usize).map(<[u8]>::to_vec)),
            [next, deeper @ ..] if id == *next => path = deeper,
            _ => position += length,
        }
    }
    Ok(None)
}

/// A number, whose leading zeros say how many more bytes it has, and the bytes after it.
fn number(bytes: &[u8]) -> Option<(u64, &[u8])> {
    let (&first, rest) = bytes.split_first()?;
    let marker = first.checked_ilog2()?;
    let (more, rest) = rest.split_at_checked(first.leading_zeros() as usize)?;
    Some((more.iter().fold(u64::from(first ^ 1 << marker), |sum, &byte| sum << u8::BITS | u64::from(byte)), rest))
}
