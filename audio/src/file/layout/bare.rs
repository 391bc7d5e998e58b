//! MPEG audio and ADTS: frames in no container, whose format may change from one to the next.

use std::{io, ops::Range};

use super::{MAX_PARTS, Part, Window, id3_length};

/// Other bytes pass for a frame's header now and then, but not for this many in a row.
const CONVINCING_FRAMES: usize = 3;
/// A file with no frame this near its start is something else.
const MAX_LEADING_JUNK_BYTES: u64 = 1 << 20;

/// Kilobits a second, by the header's index.
const MPEG_1_BIT_RATES: [[u16; 15]; 3] = [
    [0, 32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448],
    [0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384],
    [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
];
const MPEG_2_BIT_RATES: [[u16; 15]; 2] = [
    [0, 32, 48, 56, 64, 80, 96, 112, 128, 144, 160, 176, 192, 224, 256],
    [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
];
const MPEG_1_SAMPLE_RATES: [u64; 3] = [44_100, 48_000, 32_000];
const ADTS_HEADER_BYTES: u64 = 7;

/// The bits of a header that a decoder cannot see change: codec, sample rate and channels.
#[derive(Clone, Copy, PartialEq)]
enum Format {
    Mpeg { version: u8, layer: u8, rate: u8, mono: bool },
    Adts([u8; 2]),
}

struct Frame {
    format: Format,
    length: u64,
}

/// The stretches of `range` that keep one format. What follows the last frame, such as a tag, is in none.
pub(super) fn runs(window: &mut Window, range: Range<u64>) -> io::Result<Vec<Part>> {
    let mut runs: Vec<(Format, Range<u64>)> = Vec::new();
    let mut position = range.start;
    while position < range.end && (!runs.is_empty() || position - range.start < MAX_LEADING_JUNK_BYTES) {
        let bytes = window.at(position)?;
        let Some(Frame { format, length }) = frame(bytes) else {
            // Joined files have tags between them, and a picture in one is no audio.
            let follows_frame = runs.last().is_some_and(|(_, run)| run.end == position);
            position += id3_length(bytes).filter(|_| follows_frame).unwrap_or(1);
            continue;
        };
        let end = range.end.min(position + length);
        let is_full = runs.len() == MAX_PARTS;
        match runs.last_mut() {
            Some((current, run)) if *current == format && run.end == position => run.end = end,
            _ if !begins_run(window, position, format)? => {
                position += 1;
                continue;
            }
            // The MPEG demuxer finds its own way over a gap. That of ADTS stops there.
            Some((current, run)) if is_full || (*current == format && matches!(format, Format::Mpeg { .. })) => {
                run.end = end;
            }
            Some(_) => runs.push((format, position..end)),
            None => runs.push((format, range.start..end)),
        }
        position = end;
    }
    Ok(runs.into_iter().map(|(_, run)| run.into()).collect())
}

fn begins_run(window: &mut Window, mut position: u64, format: Format) -> io::Result<bool> {
    for _ in 0..CONVINCING_FRAMES {
        match frame(window.at(position)?) {
            Some(frame) if frame.format == format => position += frame.length,
            _ => return Ok(false),
        }
    }
    Ok(true)
}

fn frame(bytes: &[u8]) -> Option<Frame> {
    match *bytes {
        [0xff, 0xf0 | 0xf1 | 0xf8 | 0xf9, a, b, c, d, ..] => adts_frame([a, b, c, d]),
        [0xff, a @ 0xe0..=0xff, b, c, ..] => mpeg_frame([a, b, c]),
        _ => None,
    }
}

/// ISO/IEC 13818-7: profile, rate and channels in the first ten bits, and the length in bits 14 to 26.
fn adts_frame(header: [u8; 4]) -> Option<Frame> {
    let length = u64::from(u32::from_be_bytes(header) >> 5 & 0x1fff);
    (length > ADTS_HEADER_BYTES).then_some(Frame { format: Format::Adts([header[0] & 0xfd, header[1] & 0xc0]), length })
}

/// ISO/IEC 11172-3 and 13818-3.
fn mpeg_frame([kind, rates, mode]: [u8; 3]) -> Option<Frame> {
    let (version, layer, rate) = (kind >> 3 & 3, 4 - (kind >> 1 & 3), rates >> 2 & 3);
    // MPEG-2 halves the sample rates, and MPEG-2.5 halves them again.
    let halvings = [Some(2), None, Some(1), Some(0)][usize::from(version)]?;
    let sample_rate = MPEG_1_SAMPLE_RATES.get(usize::from(rate))? >> halvings;
    let (bit_rates, samples, slot_bytes) = match (halvings, layer) {
        (0, 1) => (MPEG_1_BIT_RATES[0], 384, 4),
        (0, 2 | 3) => (MPEG_1_BIT_RATES[usize::from(layer) - 1], 1_152, 1),
        (_, 1) => (MPEG_2_BIT_RATES[0], 384, 4),
        (_, 2) => (MPEG_2_BIT_RATES[1], 1_152, 1),
        (_, 3) => (MPEG_2_BIT_RATES[1], 576, 1),
        _ => return None,
    };
    let bytes_a_second = u64::from(*bit_rates.get(usize::from(rates >> 4)).filter(|&&rate| rate > 0)?) * 1_000 / 8;
    let slots = samples * bytes_a_second / sample_rate / slot_bytes + u64::from(rates >> 1 & 1);
    Some(Frame { format: Format::Mpeg { version, layer, rate, mono: mode >> 6 == 3 }, length: slots * slot_bytes })
}
