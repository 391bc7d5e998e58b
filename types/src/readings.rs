use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

/// Pulses that count as a reading. Bands store failure codes (0, 3, 255) in the same byte.
pub const PLAUSIBLE_BPM: RangeInclusive<u8> = 10..=250;

/// The pulse, if it lies within [`PLAUSIBLE_BPM`].
pub fn plausible_bpm(raw: impl TryInto<u8>) -> Option<u8> {
    raw.try_into().ok().filter(|bpm| PLAUSIBLE_BPM.contains(bpm))
}

/// One second of live readings.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LiveSample {
    /// When it was received, by the phone's clock.
    pub unix_seconds: i64,
    /// Beats a minute.
    pub heart_rate: Option<u8>,
    /// Steps since the previous sample; never a running total.
    pub steps: Option<u8>,
    /// Movement from the accelerometer, on the scale of the band's intensity byte.
    pub intensity: Option<u8>,
}

/// One minute from a band's own history.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct BandMinute {
    /// Whole minutes since 1970, in UTC.
    pub unix_minute: i64,
    /// The kind byte as sent; see [`Activity::from_band`](crate::Activity::from_band).
    pub raw_kind: u8,
    /// Movement from 0 to 255, with no unit.
    pub intensity: u8,
    /// Steps in this minute.
    pub steps: u8,
    /// Beats a minute.
    pub heart_rate: Option<u8>,
}

/// Why a [`Recorder`] could not keep what it was given.
pub type RecorderError = Box<dyn std::error::Error + Send + Sync>;

/// Where a band's readings go. The engine implements it; the band's side knows nothing more of the store.
pub trait Recorder: Send + Sync {
    /// Takes live samples. They may wait in memory for up to a minute.
    fn record_live(&self, samples: &[LiveSample]) -> Result<(), RecorderError>;

    /// Takes one complete round of history, and moves the cursor to the minute after it.
    /// On success the round is on disk, so the band may be told to drop it.
    fn record_history(&self, minutes: &[BandMinute]) -> Result<(), RecorderError>;

    /// The minute after the last round that was recorded, if there was one.
    fn history_cursor(&self) -> Result<Option<i64>, RecorderError>;

    /// Durably keeps, or with `None` forgets, the paired device's address and key, in the link's own format.
    fn save_pairing(&self, pairing: Option<&[u8]>) -> Result<(), RecorderError>;

    /// What [`Self::save_pairing`] last kept.
    fn pairing(&self) -> Result<Option<Vec<u8>>, RecorderError>;
}
