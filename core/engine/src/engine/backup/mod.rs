//! Backups: two lines of JSON, a header and then the contents, which are written and read one item at a time.

mod format;
mod reader;
mod restore;
mod set_aside;

use std::io::{self, BufWriter, Write};

use serde::Serialize;

use self::format::{Header, SavedListen, SavedSettings, SavedTrack};
pub use self::{reader::MAX_BACKUP_BYTES, restore::Restored};
use super::Engine;
use crate::{Result, store::Db};

impl Engine {
    /// Writes the settings, the library, the listens and the list of imported histories. Never readings or keys.
    pub fn backup(&self, to: impl Write) -> Result<()> {
        let mut to = BufWriter::new(to);
        self.store.examine()?;
        self.store.read_once(|db| write_backup(db, &mut to))?;
        Ok(to.flush()?)
    }
}

/// Each list names only what came before it, so that a reader need not look ahead.
fn write_backup(db: &Db, to: &mut impl Write) -> Result<()> {
    write(to, "", &Header::CURRENT)?;
    write(to, "\n{\"settings\":", &SavedSettings::of(db)?)?;
    write(to, ",\"imports\":", &db.saved_imports()?)?;

    let mut comma = "";
    to.write_all(b",\"tracks\":[")?;
    db.each_filed(|filed| write(to, std::mem::replace(&mut comma, ","), &SavedTrack::from(filed)))?;

    let mut comma = "";
    to.write_all(b"],\"listens\":[")?;
    db.listens_as_recorded(|row| write(to, std::mem::replace(&mut comma, ","), &SavedListen::from(row)))?;
    Ok(to.write_all(b"]}\n")?)
}

fn write(to: &mut impl Write, before: &str, value: &impl Serialize) -> Result<()> {
    to.write_all(before.as_bytes())?;
    Ok(serde_json::to_writer(to, value).map_err(io::Error::from)?)
}
