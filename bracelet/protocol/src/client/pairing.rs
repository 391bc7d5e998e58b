//! What is remembered about the paired device, and its stored form.

use serde::{Deserialize, Serialize};
use tactus_types::Recorder;

use crate::{BandError, Device, Key};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Pairing {
    pub(super) device: Device,
    /// A heart-rate monitor has none.
    pub(super) key: Option<Key>,
    /// From this minute the band holds history that lies before the recorder's cursor, because it is newly paired
    /// or its clock was put back.
    pub(super) refetch_from: Option<i64>,
    /// The flags byte with which the band let us in.
    pub(super) auth_flags: Option<u8>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "version")]
enum Stored {
    #[serde(rename = "1")]
    First(Pairing),
}

impl Pairing {
    pub(super) fn load(recorder: &dyn Recorder) -> Result<Option<Self>, BandError> {
        let Some(bytes) = recorder.pairing()? else { return Ok(None) };
        // The parser's own message could quote the key.
        let Stored::First(pairing) = serde_json::from_slice(&bytes)
            .map_err(|_| BandError::Storage("the saved pairing is damaged, or of a later release".into()))?;
        Ok(Some(pairing))
    }

    pub(super) fn save(pairing: Option<&Self>, recorder: &dyn Recorder) -> Result<(), BandError> {
        let bytes = pairing.map(|pairing| {
            serde_json::to_vec(&Stored::First(pairing.clone())).expect("a pairing holds only text and numbers")
        });
        Ok(recorder.save_pairing(bytes.as_deref())?)
    }
}

/// A pairing that the user asked for, and that has not ended.
#[derive(Debug)]
pub(super) struct Attempt {
    /// What to go back to if it fails.
    pub(super) previous: Option<Pairing>,
    pub(super) install: Install,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Install {
    Forbidden,
    Allowed,
    /// The key is saved, and the band may hold it.
    Sent,
    /// The key is saved, and the band does not hold it.
    Refused,
}
