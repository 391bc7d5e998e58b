use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    ops::Range,
};

use symphonia::core::io::MediaSource;

/// One stream of one format: a stretch of the file, after a header of our making if its own will not do.
pub(in crate::file) struct Part {
    pub(super) header: Vec<u8>,
    pub(super) body: Range<u64>,
}

impl From<Range<u64>> for Part {
    fn from(body: Range<u64>) -> Self {
        Self { header: Vec::new(), body }
    }
}

impl Part {
    /// The part, as if it were a file of its own.
    pub(in crate::file) fn source<'a>(&'a self, file: &'a File) -> Box<dyn MediaSource + 'a> {
        Box::new(Source { file, part: self, position: 0 })
    }

    fn length(&self) -> u64 {
        self.header.len() as u64 + self.body.end.saturating_sub(self.body.start)
    }
}

struct Source<'a> {
    file: &'a File,
    part: &'a Part,
    position: u64,
}

impl Read for Source<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Part { header, body } = self.part;
        let left = self.part.length().saturating_sub(self.position);
        let count = match self.position.checked_sub(header.len() as u64) {
            _ if left == 0 => 0,
            None => (&header[self.position as usize..]).read(buffer)?,
            Some(offset) => {
                // Others read the file too, so its position is never relied on.
                self.file.seek(SeekFrom::Start(body.start + offset))?;
                self.file.take(left).read(buffer)?
            }
        };
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Source<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => Some(position),
            SeekFrom::End(offset) => self.part.length().checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

impl MediaSource for Source<'_> {
    fn is_seekable(&self) -> bool {
        true
    }

    fn byte_len(&self) -> Option<u64> {
        Some(self.part.length())
    }
}
