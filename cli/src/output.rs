//! Writing a file wholly or not at all, however the program ends.

use std::{
    fs::{self, File},
    io::{self, Seek, Write},
    path::Path,
};

use anyhow::{Result, ensure};
use tempfile::{Builder, NamedTempFile};

/// Creates a file that only its owner can read. An existing one is never replaced.
pub(crate) fn create_private(path: &Path, write: impl FnOnce(&File) -> Result<()>) -> Result<()> {
    ensure!(path.symlink_metadata().is_err(), "the file exists");
    let draft = tempfile::tempfile_in(folder_of(path))?;
    #[cfg(unix)]
    draft.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
    write(&draft)?;
    named(draft, path)?.persist_noclobber(path).map_err(|failure| failure.error)?;
    Ok(())
}

/// Creates or replaces a file. After a failure, the old one is as it was.
pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = path.metadata().ok();
    // Such as /dev/stdout, or a player's named pipe.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let behind_links = path.canonicalize().unwrap_or_else(|_| path.into());
    let mut draft = tempfile::tempfile_in(folder_of(&behind_links))?;
    old.map(|old| draft.set_permissions(old.permissions())).transpose()?;
    draft.write_all(bytes)?;
    named(draft, &behind_links)?.persist(&behind_links).map_err(|failure| failure.error)
}

/// Gives a finished draft a name beside `path`. Until now it had none, so no interruption could leave it behind.
fn named(mut draft: File, path: &Path) -> io::Result<NamedTempFile<()>> {
    draft.sync_all()?;
    // Little is left to do, and stopping in the middle of it would leave the draft. A second handler is refused.
    _ = ctrlc::set_handler(|| ());
    Builder::new().make_in(folder_of(path), |name| link(&draft, name)).or_else(|_| {
        let mut copy = NamedTempFile::new_in(folder_of(path))?;
        draft.rewind()?;
        io::copy(&mut draft, &mut copy)?;
        // A card's file system has no permissions to set.
        _ = copy.as_file().set_permissions(draft.metadata()?.permissions());
        copy.as_file().sync_all()?;
        Ok(NamedTempFile::from_parts((), copy.into_temp_path()))
    })
}

#[cfg(target_os = "linux")]
fn link(draft: &File, name: &Path) -> io::Result<()> {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, linkat};
    Ok(linkat(CWD, format!("/proc/self/fd/{}", draft.as_raw_fd()), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
}

#[cfg(not(target_os = "linux"))]
fn link(_: &File, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
