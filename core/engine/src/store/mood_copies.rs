//! The copies of a reported mood that listens keep in their situations.

use rusqlite::params;

use super::{Db, codec};
use crate::Result;

impl Db<'_> {
    /// Deletes the mood reported at a Unix time, and leaves each listen that it informed as if it had never been given.
    pub(crate) fn withdraw_mood(&mut self, unix_seconds: i64, lasts_seconds: i64) -> Result<()> {
        let Some(mood) = self.mood_between(unix_seconds, unix_seconds)? else { return Ok(()) };
        self.delete_mood(unix_seconds)?;
        let mut informed = Vec::new();
        self.listens_within(unix_seconds..=unix_seconds + lasts_seconds, |listen| {
            informed.extend((listen.situation.mood == Some(mood)).then_some(listen));
            Ok(())
        })?;
        for mut listen in informed {
            let began = listen.situation.moment.unix_seconds();
            listen.situation.mood = self.mood_between(began - lasts_seconds, began)?;
            let values = params![codec::encode_situation(&listen.situation), listen.id];
            self.0.execute("UPDATE listens SET situation = ? WHERE id = ?", values)?;
        }
        Ok(())
    }
}
