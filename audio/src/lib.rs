//! Track features from audio: tempo, key, loudness, valence, arousal and a sound vector.
//!
//! [`analyze_path`] and [`analyze_file`] decode a file; [`PcmAnalyzer`] takes samples from another
//! decoder. Both hear at most four ten-second excerpts, one at a time, so a long track costs no more
//! memory than a short one. What audio cannot give, such as popularity, stays absent.
//!
//! ```no_run
//! let analysis = tactus_audio::analyze_path("song.flac".as_ref())?;
//! println!("{:?} sounds like {:?}", analysis.tags.title, analysis.features.emotion());
//! # Ok::<(), tactus_audio::AudioError>(())
//! ```

mod content;
mod error;
mod file;
pub mod model;
mod pcm;
mod signal;
mod sound;

use tactus_types::{Content, SoundVector, TrackFeatures};

pub use error::AudioError;
pub use file::{Tags, analyze_file, analyze_path, hear_path};
pub use pcm::{Coverage, PcmAnalyzer, PcmFormat, Sample};
pub use sound::{Candidate, Key, Reach, Sound};

/// Rises whenever the same audio would get other features, so that stored ones can be renewed.
pub const ANALYSIS_VERSION: u32 = 2;

/// What was found in one track.
#[derive(Debug, Clone, PartialEq)]
pub struct Analysis {
    /// Its features, with valence, energy and loudness on Spotify's scales.
    pub features: TrackFeatures,
    /// Where its sound lies among other tracks'.
    pub sound: SoundVector,
    /// Whether it is music. In doubt, it is.
    pub content: Content,
    /// Its tags. Empty when it came as PCM.
    pub tags: Tags,
    /// A hash of samples of its audio, which moving and retagging leave alone. Re-encoding changes it.
    pub fingerprint: String,
}
