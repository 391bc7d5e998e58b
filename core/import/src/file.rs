//! Telling a file's kind from its content.

use std::{
    fs::File,
    io::{Cursor, Read, Seek, SeekFrom},
    path::Path,
};

use crate::{
    History, MAX_TABLE_BYTES, ReadError, Table,
    history::{archive, itunes, json, rockbox, scrobbles},
    table::{self, Sheet},
    text,
};

/// Enough for the first record of any history.
const START_BYTES: u64 = 16 << 10;
const ZIP_MAGIC: &[u8] = b"PK\x03\x04";
const SQLITE_MAGIC: &[u8] = b"SQLite format 3\0";

/// What a file holds.
#[derive(Debug)]
pub enum Contents {
    /// Tracks, perhaps with play counts or ratings.
    Table(Table),
    /// Plays, or a player's totals.
    History(History),
}

/// Reads a listening history or a track table. Only a ZIP archive needs to seek, so other kinds may come from a pipe.
pub fn read(mut file: impl Read + Seek) -> Result<Contents, ReadError> {
    let length = length_of(&mut file);
    let start = first_bytes(&mut file)?;
    if start.starts_with(ZIP_MAGIC) {
        return archive::read(file, length.unwrap_or(u64::MAX)).map(Contents::History);
    }
    if start.starts_with(SQLITE_MAGIC) {
        return Err(ReadError::NoHistory);
    }
    let (opening, file) = (text::decode(&start)?, start.chain(file));
    if let Some(source) = json::source_of(&opening) {
        return json::read_file(source, file).map(Contents::History);
    }
    if itunes::starts_like_xml(&opening) {
        return itunes::read(file).map(Contents::History);
    }
    if text::is_binary(&opening) {
        return Err(ReadError::Malformed("the file is not text; save a workbook as CSV first".into()));
    }
    text::check_size(length.unwrap_or(0), MAX_TABLE_BYTES)?;
    read_text(&text::decode(&text::read_whole(file)?)?)
}

/// Unknown for a pipe.
fn length_of(file: &mut impl Seek) -> Option<u64> {
    let (here, end) = (file.stream_position().ok()?, file.seek(SeekFrom::End(0)).ok()?);
    file.seek(SeekFrom::Start(here)).ok().map(|_| end.saturating_sub(here))
}

pub(crate) fn first_bytes(file: impl Read) -> Result<Vec<u8>, ReadError> {
    let mut start = Vec::new();
    file.take(START_BYTES).read_to_end(&mut start)?;
    Ok(start)
}

fn read_text(text: &str) -> Result<Contents, ReadError> {
    if text.trim().is_empty() {
        return Err(ReadError::Malformed("the file is empty".into()));
    }
    if table::starts_like_json(text) {
        if text.contains("\"uts\"") && text.contains("\"#text\"") {
            return Err(ReadError::Malformed("this is Last.fm's JSON; export the scrobbles as CSV instead".into()));
        }
        return table::from_json(text).map(Contents::Table);
    }
    if rockbox::starts_like_log(text) {
        return rockbox::read(text).map(Contents::History);
    }
    let sheet = Sheet::find(text)?;
    match sheet.columns().list_plays() {
        true => scrobbles::read(&sheet).map(Contents::History),
        false => table::from_sheet(&sheet).map(Contents::Table),
    }
}

/// Reads the table in a file.
pub fn read_table(path: &Path) -> Result<Table, ReadError> {
    table_in(read(File::open(path)?)?)
}

/// Reads a table from a file's bytes.
pub fn parse_table(bytes: &[u8]) -> Result<Table, ReadError> {
    table_in(read(Cursor::new(bytes))?)
}

fn table_in(contents: Contents) -> Result<Table, ReadError> {
    match contents {
        Contents::Table(table) => Ok(table),
        Contents::History(_) => Err(ReadError::Malformed("this is a listening history, not a table of tracks".into())),
    }
}
