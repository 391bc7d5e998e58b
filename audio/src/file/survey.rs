//! A file's fingerprint and true length, from its packets undecoded.

use std::fs::File;

use xxhash_rust::xxh3::Xxh3;

use super::{layout::Layout, stream::Stream};
use crate::AudioError;

/// How much is hashed at each of the fingerprint's landmarks.
const LANDMARK_SECONDS: f64 = 0.5;
/// A stated length is true if the audio ends this near it.
const TOLERANCE_SECONDS: f64 = 1.0;

pub(super) struct Survey {
    pub(super) fingerprint: String,
    pub(super) seconds: f64,
    /// False if there is audio past the stated end, as when an MP4 file's index covers only its first fragment.
    pub(super) trusts_index: bool,
}

impl Survey {
    /// `stream` must be at its start.
    pub(super) fn of(mut stream: Stream, file: &File, layout: &Layout) -> Result<Self, AudioError> {
        let fingerprint = fingerprint(&mut stream)?;
        if let Some(stated) = stream.stated_seconds() {
            stream.advance_to(stated - TOLERANCE_SECONDS)?;
            let goes_on = stream.read_to(stated + TOLERANCE_SECONDS)?;
            if !goes_on && stream.reached_seconds() >= stated - TOLERANCE_SECONDS {
                return Ok(Self { fingerprint, seconds: stated, trusts_index: true });
            }
            let counted = Self::of(Stream::open(file, layout, false)?, file, layout)?;
            // Otherwise it is a download that was cut short, whose index is true as far as it goes.
            return Ok(if goes_on {
                counted
            } else {
                Self { fingerprint, seconds: counted.seconds, trusts_index: true }
            });
        }
        stream.read_to(f64::INFINITY)?;
        Ok(Self { fingerprint, seconds: stream.reached_seconds(), trusts_index: false })
    }
}

/// Hashes the packets at 0, 1, 2, 4, 8... seconds. Tags are no part of any packet.
///
/// Stored tracks are matched by this, so it must never change.
fn fingerprint(stream: &mut Stream) -> Result<String, AudioError> {
    let mut hash = Xxh3::new();
    let mut landmark = 0.0;
    while stream.advance_to(landmark)? {
        while let Some((_, packet)) = stream.next_before(landmark + LANDMARK_SECONDS)? {
            hash.update(&packet.data);
        }
        landmark = f64::max(1.0, 2.0 * landmark);
    }
    if landmark == 0.0 {
        return Err(AudioError::Damaged("there is no audio after the header".into()));
    }
    // An indexed stream's length is exact, and tells an edit from the full version.
    hash.update(&stream.stated_seconds().unwrap_or_default().to_le_bytes());
    Ok(format!("{:032x}", hash.digest128()))
}
