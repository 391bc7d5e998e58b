//! The minute before which readings may be someone else's.

use super::Db;
use crate::{Error, Result};

const COLLECTION: &str = "readings";
const KEY: &str = "start";

impl Db<'_> {
    pub(crate) fn readings_start(&self) -> Result<Option<i64>> {
        let minute = |bytes: Vec<u8>| bytes.try_into().map(i64::from_le_bytes).map_err(|_| Error::Damaged);
        self.record(COLLECTION, KEY)?.map(minute).transpose()
    }

    /// The first minute whose readings may inform this one. An earlier moment is judged as it was at the time.
    pub(crate) fn first_usable_minute(&self, unix_minute: i64) -> Result<i64> {
        Ok(self.readings_start()?.filter(|start| *start <= unix_minute).unwrap_or(0))
    }

    pub(crate) fn set_readings_start(&mut self, unix_minute: Option<i64>) -> Result<()> {
        match unix_minute {
            Some(start) => self.put_record(COLLECTION, KEY, &start.to_le_bytes()),
            None => self.delete_record(COLLECTION, KEY),
        }
    }
}
