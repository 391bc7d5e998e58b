//! The store's files on disk: creating them privately, and setting damaged ones aside.

use std::{
    fs,
    io::{self, Read},
    ops::Range,
    path::{Path, PathBuf},
};

use super::migrations::APPLICATION_ID;
use crate::{Error, Result};

const SQLITE_MAGIC: &[u8; 16] = b"SQLite format 3\0";
const APPLICATION_ID_BYTES: Range<usize> = 68..72;
const SCHEMA_MARK: &[u8] = b"listens_by_time";
const SCHEMA_WITHIN_BYTES: u64 = 1 << 17;
const SET_ASIDE: &str = ".damaged-";
const SUSPECT: &str = ".suspect";

pub(super) struct StoreFiles(PathBuf);

impl StoreFiles {
    pub(super) fn new(path: &Path) -> Result<Self> {
        // Absolute, so that SQLite cannot take it for a URI or for ":memory:".
        Ok(Self(std::path::absolute(path)?))
    }

    pub(super) fn path(&self) -> &Path {
        &self.0
    }

    /// The store holds pulses and the band's key, so only its owner may read it. SQLite copies the mode to the WAL.
    pub(super) fn create_if_absent(&self) -> Result<()> {
        fs::create_dir_all(self.folder())?;
        let mut options = fs::OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        ignoring(io::ErrorKind::AlreadyExists, options.write(true).create_new(true).open(&self.0).map(drop))
    }

    /// Asks the next open to check the whole file, which is too slow to do every time.
    pub(super) fn mark_suspect(&self) {
        if fs::write(self.with_suffix(SUSPECT), []).is_err() {
            log::warn!("the store could not be marked as damaged");
        }
    }

    pub(super) fn is_suspect(&self) -> bool {
        self.with_suffix(SUSPECT).exists()
    }

    pub(super) fn clear_suspicion(&self) -> Result<()> {
        ignoring(io::ErrorKind::NotFound, fs::remove_file(self.with_suffix(SUSPECT)))
    }

    /// Moves the store and its WAL to an unused name, and returns that name.
    pub(super) fn set_aside(&self) -> Result<PathBuf> {
        if !self.could_be_a_store()? {
            return Err(Error::NotAStore);
        }
        let names = (1..).map(|number| Self(self.with_suffix(&format!("{SET_ASIDE}{number}"))));
        let target = names.into_iter().find(|name| !name.0.exists()).expect("the names never run out");
        for suffix in ["-wal", "-shm", ""] {
            ignoring(io::ErrorKind::NotFound, fs::rename(self.with_suffix(suffix), target.with_suffix(suffix)))?;
        }
        self.clear_suspicion()?;
        log::warn!("a damaged store was set aside");
        Ok(target.0)
    }

    pub(super) fn delete_set_aside(&self) -> Result<()> {
        let prefix = self.with_suffix(SET_ASIDE);
        for entry in fs::read_dir(self.folder())? {
            let path = entry?.path();
            if path.as_os_str().as_encoded_bytes().starts_with(prefix.as_os_str().as_encoded_bytes()) {
                fs::remove_file(path)?;
            }
        }
        Ok(())
    }

    /// Tells a damaged store from a file that was named by mistake, which must stay where it is.
    fn could_be_a_store(&self) -> Result<bool> {
        let mut start = Vec::new();
        fs::File::open(&self.0)?.take(SCHEMA_WITHIN_BYTES).read_to_end(&mut start)?;
        let holds = |mark: &[u8]| start.windows(mark.len()).any(|window| window == mark);
        Ok(match start.starts_with(SQLITE_MAGIC) {
            true => start.get(APPLICATION_ID_BYTES) == Some(&APPLICATION_ID.to_be_bytes()),
            false => holds(SCHEMA_MARK) || self.0.extension().is_some_and(|extension| extension == "db"),
        })
    }

    fn folder(&self) -> &Path {
        self.0.parent().unwrap_or(&self.0)
    }

    fn with_suffix(&self, suffix: &str) -> PathBuf {
        let mut path = self.0.clone().into_os_string();
        path.push(suffix);
        path.into()
    }
}

fn ignoring(kind: io::ErrorKind, result: io::Result<()>) -> Result<()> {
    match result {
        Err(error) if error.kind() != kind => Err(error.into()),
        _ => Ok(()),
    }
}
