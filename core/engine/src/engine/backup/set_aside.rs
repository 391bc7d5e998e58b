//! Restoring from another store's file, however damaged, rather than from a backup.

use std::path::Path;

use super::{
    Restored,
    format::SavedSettings,
    restore::{Restoration, add_settings},
};
use crate::{Engine, Recovery, Result, store::repair::Salvage};

impl Engine {
    /// Adds every readable row of a store that is no longer in use, as [`Self::restore`] adds a backup's, and also its
    /// readings and records. The file is not changed. Returns what was added, and what was and was not read.
    pub fn restore_store(&self, path: impl AsRef<Path>) -> Result<(Restored, Recovery)> {
        let salvage = self.store.salvage_other(path.as_ref())?;
        Ok((self.carry_in(&salvage)?, salvage.recovery))
    }

    /// Release 0.1.0 began an empty store beside a damaged one. A failure only puts this off until the next open.
    pub(in crate::engine) fn carry_in_set_aside(&self) {
        if let Err(error) = self.store.read_set_aside(|salvage| self.carry_in(salvage).map(drop)) {
            log::warn!("a store that was set aside will be read later: {error}");
        }
    }

    fn carry_in(&self, salvage: &Salvage) -> Result<Restored> {
        let old = salvage.db();
        self.store.write(|db| {
            Restoration::run(db, |restoration, db| {
                db.add_private_rows(&old)?;
                add_settings(db, &SavedSettings::of(&old)?)?;
                old.saved_imports()?.iter().try_for_each(|import| restoration.add_import(db, import))?;
                old.each_filed(|mut filed| {
                    (filed.row.banned, filed.ban_inherited) = (filed.banned_itself(), false);
                    restoration.add_track(db, filed)
                })?;
                old.listens_as_recorded(|listen| restoration.add_listen(db, listen))
            })
        })
    }
}
