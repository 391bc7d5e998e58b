use foldhash::HashMap;
use xxhash_rust::xxh3::xxh3_64;

/// What was made of each distinct text, numbered. A library repeats its credits and tags, and each is read only once.
///
/// Number zero is for tracks that have no such text.
#[derive(Debug)]
pub(crate) struct Register<T> {
    entries: Vec<T>,
    /// By a hash of the text.
    numbers: HashMap<u64, u32>,
}

impl<T: Default> Default for Register<T> {
    fn default() -> Self {
        Self { entries: vec![T::default()], numbers: HashMap::default() }
    }
}

impl<T> Register<T> {
    pub(super) fn number(&mut self, text: Option<&str>, read: impl FnOnce(&str) -> T) -> u32 {
        let Some(text) = text else { return 0 };
        *self.numbers.entry(xxh3_64(text.as_bytes())).or_insert_with(|| {
            self.entries.push(read(text));
            self.entries.len() as u32 - 1
        })
    }

    pub(crate) fn get(&self, number: u32) -> &T {
        &self.entries[number as usize]
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &T> {
        self.entries.iter()
    }
}
