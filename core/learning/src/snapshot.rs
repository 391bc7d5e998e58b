//! The bytes of a snapshot: Postcard, then a checksum. A snapshot is only a cache of the history, so one that does not
//! match is refused rather than migrated.

use serde::{Serialize, de::DeserializeOwned};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

/// Raise this with any change to the layout, or to what learning makes of a listen.
const FORMAT: u64 = 2;

/// Writes `state`. The checksum also covers `recipe`, which names whatever the state depends on.
pub(crate) fn seal(state: &impl Serialize, recipe: &str) -> Vec<u8> {
    let mut bytes = postcard::to_allocvec(state).expect("what is learned is plain data");
    bytes.extend(checksum(&bytes, recipe).to_le_bytes());
    bytes
}

/// Reads what [`seal`] wrote with the same recipe.
pub(crate) fn open<T: DeserializeOwned>(bytes: &[u8], recipe: &str) -> Option<T> {
    let (body, sum) = bytes.split_last_chunk()?;
    (u64::from_le_bytes(*sum) == checksum(body, recipe)).then(|| postcard::from_bytes(body).ok())?
}

fn checksum(body: &[u8], recipe: &str) -> u64 {
    xxh3_64_with_seed(body, xxh3_64(recipe.as_bytes()) ^ FORMAT)
}
