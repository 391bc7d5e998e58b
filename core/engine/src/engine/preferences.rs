//! The listener's settings for picking. They are stored, and teach nothing.

use tactus_types::Group;

use super::Engine;
use crate::{Error, Result};

impl Engine {
    /// How far picks stray from what the listener is known to like: from 0, familiar, to 1, adventurous.
    pub fn adventure(&self) -> Result<f32> {
        self.store.read(|db| db.adventure())
    }

    /// Sets [`Self::adventure`], which begins at 0.5.
    pub fn set_adventure(&self, adventure: f32) -> Result<()> {
        check_adventure(adventure)?;
        self.store.write(|db| db.set_adventure(adventure))
    }

    /// The groups whose tracks are never picked.
    pub fn exclusions(&self) -> Result<Vec<Group>> {
        self.store.read(|db| db.exclusions())
    }

    /// Keeps a group's tracks from being picked, or lets them be again. They can still be played by hand.
    pub fn set_excluded(&self, group: &Group, excluded: bool) -> Result<()> {
        group.validate()?;
        self.store.write(|db| db.set_excluded(group, excluded))
    }
}

pub(super) fn check_adventure(adventure: f32) -> Result<()> {
    if !(0.0..=1.0).contains(&adventure) {
        return Err(Error::invalid("adventure must be a number from 0 to 1"));
    }
    Ok(())
}
