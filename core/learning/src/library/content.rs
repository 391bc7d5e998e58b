//! Telling music from the rest, where nobody has said which a track is.

use std::sync::LazyLock;

use tactus_types::{Content, Feature, TrackFeatures};

use crate::traits::Trait;

/// Spotify's documentation gives this as the speechiness from which a track is probably all speech.
const ALL_SPEECH: f32 = 0.66;
/// Anything shorter is a jingle, a skit or a notification.
const SHORTEST_MUSIC_SECONDS: f32 = 20.0;

/// "Noise" alone is a genre of music, and "comedy rock" is rock, so most of these must be a whole genre or two words.
const GENRES: [(Content, &[&str]); 3] = [
    (
        Content::Speech,
        &[
            "audiobook",
            "audiobooks",
            "audio book",
            "hörbuch",
            "hörspiel",
            "podcast",
            "speech",
            "spoken word",
            "voice memo",
        ],
    ),
    (Content::Ringtone, &["ringtone", "ringtones", "ring tone", "notification", "notifications", "alarms"]),
    (Content::Noise, &["white noise", "pink noise", "brown noise", "sound effects", "nature sounds", "test tone"]),
];

pub(super) fn guess(genres: &[Trait], features: &TrackFeatures) -> Content {
    static TAGGED: LazyLock<Vec<(Content, Trait)>> = LazyLock::new(|| {
        GENRES.iter().flat_map(|(content, names)| names.iter().map(|name| (*content, Trait::genre(name)))).collect()
    });
    let tagged = |genre: &Trait| TAGGED.iter().find(|(_, known)| known.name == genre.name).map(|(content, _)| *content);
    if let Some(content) = genres.iter().find_map(tagged) {
        content
    } else if features.get(Feature::Speechiness).is_some_and(|speechiness| speechiness >= ALL_SPEECH) {
        Content::Speech
    } else if features.get(Feature::Duration).is_some_and(|seconds| seconds > 0.0 && seconds < SHORTEST_MUSIC_SECONDS) {
        Content::Ringtone
    } else {
        Content::Music
    }
}
