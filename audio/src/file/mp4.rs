//! What Symphonia does not tell of an MP4 file: the codecs that it lacks, and QuickTime's tags.

use std::{io, ops::Range};

use super::layout::Window;

/// Past the fragments of a long file, and an end to the walk through a damaged one.
const MAX_SIBLINGS: usize = 200;
const HEADER_BYTES: u64 = 8;
/// Some boxes have a version and flags before their children, and some a count as well.
const FIELD_BYTES: u64 = 4;

pub(super) struct Atom {
    pub(super) id: [u8; 4],
    /// Its children, or its value.
    pub(super) body: Range<u64>,
}

/// The boxes within those that `path` names, from the top of the file. Other formats have none.
pub(super) fn within(window: &mut Window, path: &[&[u8; 4]]) -> io::Result<Vec<Atom>> {
    let mut atoms = children(window, 0..window.file_bytes())?;
    if atoms.first().is_none_or(|atom| atom.id != *b"ftyp") {
        return Ok(Vec::new());
    }
    for &id in path {
        for parent in std::mem::take(&mut atoms).into_iter().filter(|atom| atom.id == *id).take(MAX_SIBLINGS) {
            atoms.extend(children(window, parent.body)?);
        }
    }
    Ok(atoms)
}

pub(super) fn children(window: &mut Window, mut range: Range<u64>) -> io::Result<Vec<Atom>> {
    let mut atoms = Vec::new();
    while !range.is_empty() && atoms.len() < MAX_SIBLINGS {
        let (id, length, header, fields) = match *window.at(range.start)?.as_chunks().0 {
            [[0, 0, 0, 1], id, high, low, ..] => {
                let length = u64::from(u32::from_be_bytes(high)) << u32::BITS | u64::from(u32::from_be_bytes(low));
                (id, length, 2 * HEADER_BYTES, 0)
            }
            // In QuickTime's own files, `meta` has no version.
            [length, id @ [b'm', b'e', b't', b'a'], [0, 0, 0, 0], ..] => {
                (id, u32::from_be_bytes(length).into(), HEADER_BYTES, 1)
            }
            [length, id, ..] => {
                let fields = if [b"stsd", b"keys", b"data"].contains(&&id) { 2 } else { 0 };
                (id, u32::from_be_bytes(length).into(), HEADER_BYTES, fields)
            }
            _ => break,
        };
        if length < header {
            break;
        }
        let end = range.start.saturating_add(length).min(range.end);
        atoms.push(Atom { id, body: end.min(range.start + header + fields * FIELD_BYTES)..end });
        range.start = end;
    }
    Ok(atoms)
}
