//! A durable shelf for the parts built on the engine.

use super::Engine;
use crate::Result;

/// One named collection of keyed values. They live in the store, are erased with it, and are never in a backup.
pub struct Records<'a> {
    engine: &'a Engine,
    collection: &'a str,
}

impl Engine {
    /// The collection with this name, which is empty until something is put in it.
    pub fn records<'a>(&'a self, collection: &'a str) -> Records<'a> {
        Records { engine: self, collection }
    }
}

impl Records<'_> {
    /// The value under a key.
    pub fn get(&self, key: &str) -> Result<Option<Vec<u8>>> {
        self.engine.store.read(|db| db.record(self.collection, key))
    }

    /// Every key and value, in the order of the keys' bytes.
    pub fn all(&self) -> Result<Vec<(String, Vec<u8>)>> {
        self.engine.store.read(|db| db.records(self.collection))
    }

    /// Stores values, all or none, replacing any under the same keys.
    pub fn put(&self, entries: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<[u8]>)>) -> Result<()> {
        let entries: Vec<_> = entries.into_iter().collect();
        self.engine.store.write(|db| {
            entries.iter().try_for_each(|(key, value)| db.put_record(self.collection, key.as_ref(), value.as_ref()))
        })
    }

    /// Deletes these keys, leaving no trace of their values in the files.
    pub fn delete(&self, keys: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
        let keys = Vec::from_iter(keys);
        self.engine
            .store
            .write(|db| keys.iter().try_for_each(|key| db.delete_record(self.collection, key.as_ref())))?;
        self.engine.purge_if(true);
        Ok(())
    }

    /// Deletes the whole collection, leaving no trace of it in the files.
    pub fn clear(&self) -> Result<()> {
        self.engine.store.write(|db| db.delete_records(self.collection))?;
        self.engine.purge_if(true);
        Ok(())
    }
}
