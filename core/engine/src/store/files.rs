//! The store's files on disk: creating them privately, and keeping damaged ones beside it.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use crate::Result;

const SET_ASIDE: &str = ".damaged-";
/// Beside a store that was set aside, it says what was saved from it. One without a note has yet to be read.
const NOTE: &str = ".txt";
/// Release 0.1.0 marked a store with this when it met damage.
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
        ignoring(io::ErrorKind::AlreadyExists, create_private(&self.0).map(drop))
    }

    /// SQLite keeps the WAL beside the real file, not beside a link to it.
    pub(super) fn log_path(&self) -> PathBuf {
        Self(self.0.canonicalize().unwrap_or_else(|_| self.0.clone())).with_suffix("-wal")
    }

    pub(super) fn delete_suspect_mark(&self) -> Result<()> {
        ignoring(io::ErrorKind::NotFound, fs::remove_file(self.with_suffix(SUSPECT)))
    }

    /// The stores that were set aside, and whose rows have not been carried into this one.
    pub(super) fn unread_set_aside(&self) -> Vec<Self> {
        let mut unread = Vec::new();
        for kept in self.set_aside_names().take_while(|kept| kept.0.exists()) {
            // A listener who tried to open one with release 0.1.0 had it set aside once more.
            let nested = kept.unread_set_aside();
            if !kept.with_suffix(NOTE).exists() {
                unread.push(kept);
            }
            unread.extend(nested);
        }
        unread
    }

    pub(super) fn free_set_aside_name(&self) -> Self {
        self.set_aside_names().find(|kept| !kept.0.exists()).expect("the names never run out")
    }

    fn set_aside_names(&self) -> impl Iterator<Item = Self> {
        (1..).map(|number| Self(self.with_suffix(&format!("{SET_ASIDE}{number}"))))
    }

    /// Keeps a damaged store's bytes under this name, wholly or not at all.
    pub(super) fn keep(&self, bytes: &[u8]) -> Result<()> {
        self.write_whole(&self.0, bytes)?;
        #[cfg(unix)]
        File::open(self.folder())?.sync_all()?;
        Ok(())
    }

    pub(super) fn write_note(&self, note: &str) -> Result<()> {
        self.write_whole(&self.with_suffix(NOTE), note.as_bytes())
    }

    /// Undoes [`Self::keep`] and [`Self::write_note`].
    pub(super) fn discard(&self) {
        _ = fs::remove_file(&self.0).and_then(|()| fs::remove_file(self.with_suffix(NOTE)));
    }

    /// A draft that a crash leaves behind is replaced by the next attempt, and is deleted with the stores set aside.
    fn write_whole(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        let draft = self.with_suffix(".draft");
        ignoring(io::ErrorKind::NotFound, fs::remove_file(&draft))?;
        let written = create_private(&draft).and_then(|mut file| file.write_all(bytes).and_then(|()| file.sync_all()));
        Ok(written.and_then(|()| fs::rename(&draft, path)).inspect_err(|_| _ = fs::remove_file(&draft))?)
    }

    pub(super) fn delete_set_aside(&self) -> Result<()> {
        let prefix = self.with_suffix(SET_ASIDE);
        let mut paths = fs::read_dir(self.folder())?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        paths.retain(|path| path.as_os_str().as_encoded_bytes().starts_with(prefix.as_os_str().as_encoded_bytes()));
        // A store goes before its note, or an interruption would have it read again.
        paths.sort();
        Ok(paths.iter().try_for_each(fs::remove_file)?)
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

fn create_private(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create_new(true).open(path)
}

pub(super) fn ignoring(kind: io::ErrorKind, result: io::Result<()>) -> Result<()> {
    match result {
        Err(error) if error.kind() != kind => Err(error.into()),
        _ => Ok(()),
    }
}
