//! Reads the minutes and pulses in Gadgetbridge's exported database, or in its ZIP backup.

mod diary;
mod export;
mod families;

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, Read, Seek},
    path::Path,
};

use export::Export;
use rusqlite::Connection;
use tactus_types::{BandMinute, LiveSample};
use zip::{ZipArchive, result::ZipError};

/// The largest database that is read, packed or not. A year of minutes takes about 10 MB.
pub const MAX_GADGETBRIDGE_BYTES: u64 = 1 << 30;

const SQLITE_MAGIC: &[u8] = b"SQLite format 3\0";
const ZIP_MAGIC: &[u8] = b"PK\x03\x04";
const PATH_IN_BACKUP: &str = "database/Gadgetbridge";
/// One row may fill an hour, so the size of the file alone does not bound the memory.
const MAX_YEARS: usize = 20;

/// What the wearer's devices recorded, oldest first.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Wear {
    /// Their history, in a Mi Band's terms.
    pub minutes: Vec<BandMinute>,
    /// Pulses that came without usable steps.
    pub samples: Vec<LiveSample>,
    /// Rows that held nothing usable, came from a Mi Band 1, or repeated a time.
    pub skipped: usize,
    /// The tables of samples that were not read, each with its number of rows.
    pub unread: BTreeMap<String, usize>,
}

/// Why an export could not be read.
#[derive(Debug, thiserror::Error)]
pub enum GadgetbridgeError {
    /// Reading the file, or making a working copy of it, failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is some other kind of file.
    #[error("this is neither a Gadgetbridge database nor a ZIP backup that holds {PATH_IN_BACKUP}")]
    NotAnExport,
    /// It exceeds [`MAX_GADGETBRIDGE_BYTES`].
    #[error("the database is larger than {} MiB", MAX_GADGETBRIDGE_BYTES >> 20)]
    TooLarge,
    /// The archive is damaged or encrypted.
    #[error("the ZIP backup cannot be read: {0}")]
    Zip(#[from] ZipError),
    /// The database is damaged, or its columns are not Gadgetbridge's.
    #[error("the database cannot be read: {0}")]
    Database(#[from] rusqlite::Error),
    /// Its rows come to more minutes than anyone has worn a device for.
    #[error("the database holds more than {MAX_YEARS} years of minutes")]
    TooLong,
    /// No table that is read has rows.
    #[error("the database holds no samples{}", but_for(unread))]
    NoSamples {
        /// The other tables of samples that have.
        unread: Vec<String>,
    },
}

fn but_for(tables: &[String]) -> String {
    if tables.is_empty() { String::new() } else { format!(" but in tables that are not read: {}", tables.join(", ")) }
}

/// Whether the file begins like a database or a ZIP archive. Exports have no extension to go by.
pub fn looks_like_gadgetbridge(path: &Path) -> bool {
    let start = File::open(path).and_then(|mut file| first_bytes(&mut file));
    start.is_ok_and(|start| start == SQLITE_MAGIC || start.starts_with(ZIP_MAGIC))
}

/// Reads an export. SQLite gets a temporary copy, because even reading a database can create files beside it.
pub fn read_gadgetbridge(path: &Path) -> Result<Wear, GadgetbridgeError> {
    let folder = tempfile::tempdir()?;
    let (copy, copy_of_log) = (folder.path().join("export"), folder.path().join("export-wal"));
    let mut file = File::open(path)?;
    let start = first_bytes(&mut file)?;
    if start == SQLITE_MAGIC {
        copy_within_limit(file.metadata()?.len(), file, &copy)?;
        // A database copied off a phone may have its newest rows in a write-ahead log.
        let mut log = path.as_os_str().to_owned();
        log.push("-wal");
        if let Ok(log) = File::open(log) {
            copy_within_limit(log.metadata()?.len(), log, &copy_of_log)?;
        }
    } else if start.starts_with(ZIP_MAGIC) {
        let mut archive = ZipArchive::new(file)?;
        let index = archive.index_for_name(PATH_IN_BACKUP).ok_or(GadgetbridgeError::NotAnExport)?;
        let entry = archive.by_index(index)?;
        copy_within_limit(entry.size(), entry, &copy)?;
    } else {
        return Err(GadgetbridgeError::NotAnExport);
    }
    read_samples(&Connection::open(copy)?)
}

fn first_bytes(file: &mut File) -> io::Result<Vec<u8>> {
    let mut start = Vec::new();
    file.take(SQLITE_MAGIC.len() as u64).read_to_end(&mut start)?;
    file.rewind()?;
    Ok(start)
}

/// An archive may lie about a size, so no more than that is taken.
fn copy_within_limit(size: u64, from: impl Read, to: &Path) -> Result<(), GadgetbridgeError> {
    if size > MAX_GADGETBRIDGE_BYTES || io::copy(&mut from.take(size + 1), &mut File::create(to)?)? > size {
        return Err(GadgetbridgeError::TooLarge);
    }
    Ok(())
}

fn read_samples(db: &Connection) -> Result<Wear, GadgetbridgeError> {
    let mut export = Export::open(db)?;
    families::read_all(&mut export)?;
    export.close()
}

#[cfg(test)]
mod family_tests;
#[cfg(test)]
mod tests;
