//! Finding a file's tags. Symphonia reads most; the rest it drops, or never reaches.

use std::{fs::File, io, ops::Range};

use symphonia::{
    core::{
        io::BufReader,
        meta::{Metadata, well_known::METADATA_ID_ID3V1},
        util::text::decode_isoiec8859_1_lossy,
    },
    default::meta::embedded::riff::read_riff_id3_chunk,
};
use tactus_types::Content;

use super::{
    Tags,
    block::{Block, Field, Text},
};
use crate::file::{
    demuxer::Demuxer,
    layout::{Layout, Window, iff},
    matroska, mp4,
};

/// A larger tag, which would be mostly pictures, is passed over.
const MAX_TAG_BYTES: u64 = 64 << 20;
const MAX_TEXT_BYTES: u64 = 4 << 10;
const LIST_KIND: &[u8] = b"INFO";

/// Merges all tags. ID3v2 comes first, as it holds any name whole, and ID3v1 last.
pub(in crate::file) fn read(file: &File, layout: &Layout, demuxed: Metadata) -> io::Result<Tags> {
    let window = &mut Window::new(file)?;
    let chunks = iff::file_chunks(window, layout.leading_tags.last().map_or(0, |tag| tag.end))?;
    let id3_chunks = chunks.iter().filter(|chunk| chunk.id.eq_ignore_ascii_case(b"id3 ")).map(|chunk| &chunk.body);
    let mut blocks = Vec::new();
    for tag in layout.leading_tags.iter().chain(id3_chunks).filter(|tag| tag.end - tag.start <= MAX_TAG_BYTES) {
        blocks.extend(id3v2(window.read(tag.clone())?));
    }
    blocks.push(text_chunks(window, chunks)?);
    blocks.extend(revisions(demuxed));
    if let Some(whole) = &layout.with_trailing_tags
        && let Ok(mut demuxer) = Demuxer::open(file, whole)
    {
        blocks.extend(revisions(demuxer.metadata()));
    }
    blocks.push(quicktime(window)?);
    blocks.push(Block::titled(matroska::title(window)?));

    let is_audiobook = window.at(0)?.get(4..11) == Some(b"ftypM4B");
    let container = Tags { marked_as: is_audiobook.then_some(Content::Speech), ..Tags::default() };
    Ok(blocks.into_iter().map(Block::into_tags).fold(container, Tags::or))
}

/// The newest first. Those at the end of the file, such as ID3v1, were met first.
fn revisions(mut metadata: Metadata) -> Vec<Block> {
    let mut blocks = Vec::new();
    while let Some(revision) = metadata.current() {
        let is_undecoded = revision.info.metadata == METADATA_ID_ID3V1;
        let bytes =
            |text: &str| text.chars().map(|letter| u8::try_from(letter).ok().filter(|_| is_undecoded)).collect();
        blocks.insert(0, Block::of(revision, bytes));
        if metadata.pop().is_none() {
            break;
        }
    }
    blocks
}

/// Windows writes its own code page where ID3v2 asks for Latin-1. Symphonia's reading of such a text loses
/// bytes, but keeps enough of them to find it again in the tag.
fn id3v2(mut tag: Vec<u8>) -> Option<Block> {
    let revision = read_riff_id3_chunk(&mut BufReader::new(&tag), &mut Vec::new()).ok()?;
    // A tag may put a zero after each 0xff, so that no player takes it for audio.
    let mut before = 0;
    tag.retain(|&byte| (std::mem::replace(&mut before, byte), byte) != (0xff, 0));
    let original = |text: &str| {
        let is_latin_1 = text.chars().all(|letter| letter <= 'ÿ' || letter == char::REPLACEMENT_CHARACTER);
        let reads_so = |bytes: &&[u8]| decode_isoiec8859_1_lossy(bytes).eq(text.chars());
        // Such a text follows a zero, which names its encoding or ends the text before it.
        let places = || tag.windows(1 + text.chars().count()).filter_map(|bytes| bytes.strip_prefix(&[0]));
        (is_latin_1 && !text.is_ascii()).then(|| places().find(reads_so))?.map(<[u8]>::to_vec)
    };
    Some(Block::of(&revision, original))
}

/// WAV's INFO list, and AIFF's name and author.
fn text_chunks(window: &mut Window, chunks: Vec<iff::Chunk>) -> io::Result<Block> {
    let mut block = Block::default();
    for chunk in chunks {
        let members = if chunk.id == *b"LIST" && window.at(chunk.body.start)?.starts_with(LIST_KIND) {
            iff::chunks(window, chunk.body.start + LIST_KIND.len() as u64..chunk.body.end, u32::from_le_bytes)?
        } else {
            vec![chunk]
        };
        for iff::Chunk { id, body } in members {
            if let Some(field) = Field::named(&String::from_utf8_lossy(&id)) {
                block.values.push((field, Text::Bytes(text(window, body)?)));
            }
        }
    }
    Ok(block)
}

/// A list of names, and a list of values that each give the number of their name.
fn quicktime(window: &mut Window) -> io::Result<Block> {
    let mut block = Block::default();
    for meta in [&[b"moov", b"udta", b"meta"][..], &[b"moov", b"meta"]] {
        let keys = mp4::within(window, &[meta, &[b"keys"]].concat())?;
        for item in mp4::within(window, &[meta, &[b"ilst"]].concat())? {
            let Some(key) = keys.get((u32::from_be_bytes(item.id) as usize).wrapping_sub(1)) else { continue };
            let Some(field) = Field::named(&String::from_utf8_lossy(&text(window, key.body.clone())?)) else {
                continue;
            };
            for value in mp4::children(window, item.body)?.into_iter().filter(|atom| atom.id == *b"data") {
                block.values.push((field, Text::Bytes(text(window, value.body)?)));
            }
        }
    }
    Ok(block)
}

/// Up to the first zero, after which a fixed field holds whatever was there before.
fn text(window: &mut Window, range: Range<u64>) -> io::Result<Vec<u8>> {
    let bytes = window.read(range.start..range.end.min(range.start + MAX_TEXT_BYTES))?;
    Ok(bytes.into_iter().take_while(|&byte| byte != 0).collect())
}
