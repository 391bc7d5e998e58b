//! Where a study's files are.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use age::x25519::Identity;
use anyhow::{Context, Result, anyhow, ensure};
use tactus_study::{Design, MAX_FILE_BYTES};

/// One study's folder: `study.toml`, `private-key.txt`, `exports/` and `results/`.
#[derive(Debug, Clone)]
pub struct Folder(PathBuf);

impl Folder {
    /// The study in this folder, which need not exist yet.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    /// The file that participants are given.
    pub fn study_file(&self) -> PathBuf {
        self.0.join("study.toml")
    }

    /// The key that opens exports, in the format of `age-keygen`.
    pub fn key_file(&self) -> PathBuf {
        self.0.join("private-key.txt")
    }

    /// Where participants' files are put.
    pub fn exports(&self) -> PathBuf {
        self.0.join("exports")
    }

    /// Where [`Self::merge`] writes.
    pub fn results(&self) -> PathBuf {
        self.0.join("results")
    }

    /// The study file's text, and the design in it.
    pub fn design(&self) -> Result<(String, Design)> {
        let path = self.study_file();
        ensure!(path.exists(), "{} does not exist; `tactus study init` writes one", path.display());
        read_design(&path)
    }

    pub(crate) fn private_key(&self, design: &Design) -> Result<Identity> {
        let path = self.key_file();
        let text = read_text(&path)?;
        let mut keys = text.lines().filter_map(|line| line.trim().parse::<Identity>().ok());
        keys.find(|key| key.to_public() == design.public_key)
            .with_context(|| format!("{} does not hold the private key for this study's public_key", path.display()))
    }

    /// The entries of `exports/`, by name. There are none if it does not exist.
    pub(crate) fn export_paths(&self) -> Result<Vec<PathBuf>> {
        let listed = fs::read_dir(self.exports()).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<_> = match listed {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            listed => listed.with_context(|| format!("cannot list {}", self.exports().display()))?,
        };
        paths.sort();
        Ok(paths)
    }
}

/// A study file's text, and the design in it.
pub fn read_design(path: &Path) -> Result<(String, Design)> {
    let text = read_text(path)?;
    let design = Design::parse(&text).with_context(|| path.display().to_string())?;
    Ok((text, design))
}

fn read_text(path: &Path) -> Result<String> {
    let bytes = read_up_to(path, MAX_FILE_BYTES).with_context(|| format!("cannot read {}", path.display()))?;
    String::from_utf8(bytes).map_err(|_| anyhow!("{} is not UTF-8 text; save it as UTF-8", path.display()))
}

pub(crate) fn read_up_to(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, format!("it is over {} MiB", limit >> 20)));
    }
    Ok(bytes)
}

/// Writes a file whole or not at all, readable only by its owner.
pub(crate) fn write_whole(path: &Path, write: impl FnOnce(&mut File) -> Result<()>) -> Result<()> {
    let attempt = || -> Result<()> {
        let folder = path.parent().context("it has no folder")?;
        fs::create_dir_all(folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        write(draft.as_file_mut())?;
        draft.persist(path)?;
        Ok(())
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
