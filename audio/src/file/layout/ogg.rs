//! Ogg (RFC 3533), in which one stream may follow another, as in a recording of radio.

use std::{io, ops::Range};

use symphonia::core::{checksum::Crc32, io::Monitor};

use super::{MAX_PARTS, Part, Window};

const HEADER_BYTES: usize = 27;
const FLAGS: usize = 5;
const GRANULE: Range<usize> = 6..14;
const SEQUENCE: Range<usize> = 18..22;
const CHECKSUM: Range<usize> = 22..26;
const BEGINS_STREAM: u8 = 2;
/// A segment of this length says that its packet goes on.
const FULL_SEGMENT: u8 = u8::MAX;

/// The demuxer refuses a packet of over 16 MiB, which the comments are when they hold a large cover.
const LARGE_COMMENTS_BYTES: Range<u64> = 15 << 20..128 << 20;
/// What is kept of such comments fits one page.
const KEPT_COMMENTS_BYTES: usize = 60_000;

struct Page {
    header: [u8; HEADER_BYTES],
    segments: Vec<u8>,
    body: Range<u64>,
}

impl Page {
    fn at(window: &mut Window, position: u64) -> io::Result<Option<Self>> {
        let parse = |bytes: &[u8]| {
            let (&header, rest) = bytes.split_first_chunk().filter(|_| bytes.starts_with(b"OggS\0"))?;
            let segments = rest.get(..header[HEADER_BYTES - 1].into())?.to_vec();
            let start = position + (HEADER_BYTES + segments.len()) as u64;
            Some(Self { header, body: start..start + total(&segments) as u64, segments })
        };
        window.at(position).map(parse)
    }

    /// A page of the same stream, that begins with a new packet.
    fn rewritten(&self, sequence: u32, segments: &[u8], body: &[u8]) -> Vec<u8> {
        let mut page = [&self.header, segments, body].concat();
        page[FLAGS] = 0;
        page[GRANULE].fill(0);
        page[SEQUENCE].copy_from_slice(&sequence.to_le_bytes());
        page[CHECKSUM].fill(0);
        page[HEADER_BYTES - 1] = segments.len() as u8;
        let mut checksum = Crc32::new(0);
        checksum.process_buf_bytes(&page);
        page[CHECKSUM].copy_from_slice(&checksum.crc().to_le_bytes());
        page
    }
}

fn total(segments: &[u8]) -> usize {
    segments.iter().copied().map(usize::from).sum()
}

/// The links of the chain in `range`. Most files have one.
pub(super) fn links(window: &mut Window, range: Range<u64>) -> io::Result<Vec<Part>> {
    let mut starts = vec![range.start];
    let (mut position, mut searched, mut is_opening) = (range.start, range.start, true);
    while searched < range.end && starts.len() < MAX_PARTS {
        match Page::at(window, position)? {
            Some(page) => {
                // Streams that play together all begin on neighbouring pages.
                let begins = page.header[FLAGS] & BEGINS_STREAM != 0;
                starts.extend((begins && !is_opening).then_some(position));
                (searched, position, is_opening) = (position, page.body.end, begins);
            }
            // The last page may have been cut short, with the next one inside its stated length.
            None => (searched, position) = (searched + 1, searched + 1),
        }
    }
    let ends = starts.iter().skip(1).chain([&range.end]);
    let link = |(&start, &end)| Ok(without_large_cover(window, start..end)?.unwrap_or((start..end).into()));
    starts.iter().zip(ends).map(link).collect()
}

fn without_large_cover(window: &mut Window, link: Range<u64>) -> io::Result<Option<Part>> {
    let Some(first) = Page::at(window, link.start)? else { return Ok(None) };
    let (mut pieces, mut position) = (Vec::new(), first.body.end);
    let (last, used_segments) = loop {
        let Some(page) = Page::at(window, position)? else { return Ok(None) };
        match page.segments.iter().position(|&length| length != FULL_SEGMENT) {
            Some(index) => break (page, index + 1),
            None => pieces.push(page.body.clone()),
        }
        position = page.body.end;
    };
    if !LARGE_COMMENTS_BYTES.contains(&(position - link.start)) {
        return Ok(None);
    }
    // Vorbis's next header begins on the page where the comments end.
    let (used, later_segments) = last.segments.split_at(used_segments);
    let comments_end = last.body.start + total(used) as u64;
    let mut packet = Vec::new();
    for piece in pieces.into_iter().chain(std::iter::once(last.body.start..comments_end)) {
        packet.extend(window.read(piece)?);
    }
    let Some(comments) = short_comments(&packet) else { return Ok(None) };
    let mut segments = vec![FULL_SEGMENT; comments.len() / usize::from(FULL_SEGMENT)];
    segments.push((comments.len() % usize::from(FULL_SEGMENT)) as u8);

    let sequence = u32::from_le_bytes(last.header[SEQUENCE].try_into().expect("it has four bytes"));
    let mut header = window.read(link.start..first.body.end)?;
    header.extend(last.rewritten(sequence.saturating_sub(1), &segments, &comments));
    header.extend(last.rewritten(sequence, later_segments, &window.read(comments_end..last.body.end)?));
    Ok(Some(Part { header, body: last.body.end..link.end }))
}

/// A packet of Vorbis comments, without the long ones.
fn short_comments(packet: &[u8]) -> Option<Vec<u8>> {
    fn field(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
        bytes.split_at_checked((u32::from_le_bytes(*bytes.first_chunk()?) as usize).checked_add(size_of::<u32>())?)
    }
    let magic = [&b"OpusTags"[..], b"\x03vorbis"].into_iter().find(|magic| packet.starts_with(magic))?;
    let (_vendor, rest) = field(&packet[magic.len()..])?;
    let (&count, mut rest) = rest.split_first_chunk()?;
    let (mut kept, mut kept_count) = (Vec::new(), 0_u32);
    for _ in 0..u32::from_le_bytes(count) {
        let comment;
        (comment, rest) = field(rest)?;
        if kept.len() + comment.len() <= KEPT_COMMENTS_BYTES {
            kept.extend(comment);
            kept_count += 1;
        }
    }
    let (no_vendor, framing_bit) = (0_u32.to_le_bytes(), [1]);
    Some([magic, &no_vendor, &kept_count.to_le_bytes(), &kept, &framing_bit].concat())
}
