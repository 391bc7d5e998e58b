//! Telling music from the rest, where nobody has said which a track is.

use tactus_types::{Content, Feature, TrackFeatures};

/// Spotify's documentation gives this as the speechiness from which a track is probably all speech.
const ALL_SPEECH: f32 = 0.66;
/// Anything shorter is a jingle, a skit or a notification.
const SHORTEST_MUSIC_SECONDS: f32 = 20.0;

pub(super) fn guess(by_genre: Option<Content>, features: &TrackFeatures) -> Content {
    if let Some(content) = by_genre {
        content
    } else if features.get(Feature::Speechiness).is_some_and(|speechiness| speechiness >= ALL_SPEECH) {
        Content::Speech
    } else if features.get(Feature::Duration).is_some_and(|seconds| seconds > 0.0 && seconds < SHORTEST_MUSIC_SECONDS) {
        Content::Ringtone
    } else {
        Content::Music
    }
}
