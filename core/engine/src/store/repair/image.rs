//! A database's bytes, as <https://sqlite.org/fileformat.html> describes them.

use std::{
    fs::{self, File},
    io::{self, Read, Seek},
    path::Path,
};

use crate::Result;

/// SQLite's default, which every store has. The header is not asked, since it may be what is damaged.
pub(super) const PAGE_BYTES: usize = 4096;
const MAGIC: &[u8] = b"SQLite format 3\0";
const WRITE_VERSION_AT: usize = 18;
const NEWEST_WRITE_VERSION: u8 = 2;
const USER_VERSION_AT: usize = 60;
const APPLICATION_ID_AT: usize = 68;
/// Enough of a file to tell what it is.
const START_BYTES: u64 = 4 << 20;

const LOG_HEADER_BYTES: usize = 32;
const FRAME_HEADER_BYTES: usize = 24;
/// Both headers end with a checksum of two words.
const CHECKSUM_BYTES: usize = 8;
/// A log that begins with this is summed in big-endian words.
const BIG_ENDIAN_LOG: u32 = 0x377f_0683;

pub(super) struct Image(Vec<u8>);

impl Image {
    /// The database as of the last whole commit in its write-ahead log.
    pub(super) fn of(file: &File, log: &Path) -> Result<Self> {
        let mut image = Self::read(file, u64::MAX)?;
        match fs::read(log) {
            Ok(log) => _ = image.apply(&log),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(error.into()),
        }
        Ok(image)
    }

    pub(super) fn start_of(file: &File) -> Result<Self> {
        Self::read(file, START_BYTES)
    }

    fn read(mut file: &File, limit: u64) -> Result<Self> {
        let mut bytes = Vec::with_capacity(file.metadata()?.len().min(limit) as usize);
        file.rewind()?;
        file.take(limit).read_to_end(&mut bytes)?;
        Ok(Self(bytes))
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub(super) fn pages(&self) -> impl Iterator<Item = &[u8]> {
        self.0.chunks(PAGE_BYTES)
    }

    /// Pages are numbered from 1.
    pub(super) fn page(&self, number: u32) -> Option<&[u8]> {
        self.0.chunks(PAGE_BYTES).nth(number.checked_sub(1)? as usize)
    }

    pub(super) fn is_sqlite(&self) -> bool {
        self.0.starts_with(MAGIC)
    }

    pub(super) fn forbids_writing(&self) -> bool {
        self.0.get(WRITE_VERSION_AT).is_some_and(|&version| version > NEWEST_WRITE_VERSION)
    }

    pub(super) fn user_version(&self) -> Option<u32> {
        word(&self.0, USER_VERSION_AT)
    }

    pub(super) fn application_id(&self) -> Option<u32> {
        word(&self.0, APPLICATION_ID_AT)
    }

    /// Stops, as SQLite does, at the first frame whose checksum does not continue the chain.
    fn apply(&mut self, log: &[u8]) -> Option<()> {
        const SUMMED_OF_FRAME_HEADER: usize = 8;
        const SALT_BYTES: usize = 8;

        let (header, frames) = log.split_at_checked(LOG_HEADER_BYTES)?;
        let summed = &header[..LOG_HEADER_BYTES - CHECKSUM_BYTES];
        let decode = if word(header, 0)? == BIG_ENDIAN_LOG { u32::from_be_bytes } else { u32::from_le_bytes };
        let (salt, mut sum) = (&summed[summed.len() - SALT_BYTES..], checksum([0, 0], summed, decode));
        let mut uncommitted = Vec::new();
        for frame in frames.as_chunks::<{ FRAME_HEADER_BYTES + PAGE_BYTES }>().0 {
            let (header, page) = frame.split_at(FRAME_HEADER_BYTES);
            let (numbers, proof) = header.split_at(SUMMED_OF_FRAME_HEADER);
            sum = checksum(checksum(sum, numbers, decode), page, decode);
            if proof.strip_prefix(salt)? != sum.map(u32::to_be_bytes).as_flattened() {
                break;
            }
            let (number, pages_after_commit) = (word(numbers, 0)?, word(numbers, size_of::<u32>())?);
            uncommitted.push((number.checked_sub(1)? as usize, page));
            if pages_after_commit > 0 {
                self.0.resize(pages_after_commit as usize * PAGE_BYTES, 0);
                for (index, page) in uncommitted.drain(..) {
                    self.0.chunks_mut(PAGE_BYTES).nth(index).into_iter().for_each(|old| old.copy_from_slice(page));
                }
            }
        }
        Some(())
    }
}

fn checksum(start: [u32; 2], bytes: &[u8], decode: fn([u8; 4]) -> u32) -> [u32; 2] {
    bytes.as_chunks().0.as_chunks().0.iter().fold(start, |[first, second], &[one, other]| {
        let first = first.wrapping_add(decode(one)).wrapping_add(second);
        [first, second.wrapping_add(decode(other)).wrapping_add(first)]
    })
}

/// The big-endian 32-bit number at an offset.
pub(super) fn word(bytes: &[u8], at: usize) -> Option<u32> {
    bytes.get(at..)?.first_chunk().copied().map(u32::from_be_bytes)
}
