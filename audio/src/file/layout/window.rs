use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    ops::Range,
};

const BUFFER_BYTES: u64 = 32 << 10;
/// Enough for any header, and for the first lines of a text.
const LOOKAHEAD_BYTES: u64 = 2 << 10;

/// A file's bytes by position, for hopping from header to header.
pub(in crate::file) struct Window<'a> {
    file: &'a File,
    file_bytes: u64,
    start: u64,
    buffer: Vec<u8>,
}

impl<'a> Window<'a> {
    pub(in crate::file) fn new(file: &'a File) -> io::Result<Self> {
        Ok(Self { file, file_bytes: file.metadata()?.len(), start: 0, buffer: Vec::new() })
    }

    pub(in crate::file) fn file_bytes(&self) -> u64 {
        self.file_bytes
    }

    /// At least [`LOOKAHEAD_BYTES`] from `position` on, unless the file ends first.
    pub(in crate::file) fn at(&mut self, position: u64) -> io::Result<&[u8]> {
        let position = position.min(self.file_bytes);
        let needed = self.file_bytes.min(position + LOOKAHEAD_BYTES);
        if position < self.start || needed > self.start + self.buffer.len() as u64 {
            (self.buffer, self.start) = (self.read(position..position + BUFFER_BYTES)?, position);
        }
        Ok(&self.buffer[(position - self.start) as usize..])
    }

    /// As much of `range` as the file holds.
    pub(in crate::file) fn read(&mut self, range: Range<u64>) -> io::Result<Vec<u8>> {
        let length = range.end.min(self.file_bytes).saturating_sub(range.start);
        let mut bytes = Vec::with_capacity(length as usize);
        self.file.seek(SeekFrom::Start(range.start.min(self.file_bytes)))?;
        self.file.take(length).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}
