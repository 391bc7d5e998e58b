//! What sound cannot explain about one track, artist, album, genre or decade.

use serde::{Deserialize, Serialize};

use crate::{PersonalSettings, traits::Kind};

/// Keeps an offset movable however often it is confirmed.
const LEAST_DOUBT: f32 = 0.1;

/// A Gaussian belief about what a trait adds to a rating.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Offset {
    pub mean: f32,
    /// The share of the prior variance that is left.
    pub doubt: f32,
}

impl Default for Offset {
    fn default() -> Self {
        Self { mean: 0.0, doubt: 1.0 }
    }
}

impl Offset {
    pub(super) fn variance(self, kind: Kind, settings: &PersonalSettings) -> f32 {
        let prior = match kind {
            Kind::Track => settings.track,
            Kind::Artist => settings.artist,
            Kind::Album => settings.album,
            Kind::Genre => settings.genre,
            Kind::Decade => settings.decade,
        };
        self.doubt * prior
    }

    /// Takes its part of an `error`. `gain` is its covariance with the prediction, over the error's whole variance.
    pub(super) fn observe(&mut self, gain: f32, load: f32, error: f32) {
        self.mean += gain * error;
        self.doubt = (self.doubt * (1.0 - gain * load)).max(LEAST_DOUBT);
    }
}
