use serde::{Deserialize, Serialize};

use crate::names::{fold, genres, mentions};

/// Genres that no music has, folded. "Noise" is not one.
const SPEECH_GENRES: &[&str] = &[
    "audio book",
    "audio theatre",
    "audiobook",
    "audioboek",
    "audiolibro",
    "audiolivro",
    "horbuch",
    "horspiel",
    "livre audio",
    "ljudbok",
    "podcast",
    "speech",
    "spoken word",
    "voice memo",
    "аудиокнига",
    "подкаст",
];
const RINGTONE_WORDS: &[&str] =
    &["alarm", "klingelton", "notification", "ring tone", "ringtone", "sonnerie", "рингтон"];
const NOISE_GENRES: &[&str] =
    &["brown noise", "nature sound", "pink noise", "sound effect", "test tone", "white noise"];

/// What a recording is. Only music is picked unless something else is asked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Content {
    /// A piece of music.
    Music,
    /// A podcast, an audiobook's chapter, a voice message or a call.
    Speech,
    /// A ringtone, an alarm or a notification.
    Ringtone,
    /// Hiss, rain, a test tone or the like.
    Noise,
}

impl Content {
    /// Every kind, in the order of `as usize`. Stored data depends on the order.
    pub const ALL: [Self; 4] = [Self::Music, Self::Speech, Self::Ringtone, Self::Noise];

    /// The folded words that name this kind in a genre, a folder or a title.
    pub fn words(self) -> &'static [&'static str] {
        match self {
            Self::Music => &[],
            Self::Speech => SPEECH_GENRES,
            Self::Ringtone => RINGTONE_WORDS,
            Self::Noise => NOISE_GENRES,
        }
    }

    /// What a genre tag plainly says a track is, if that is not music.
    pub fn named_by(tag: &str) -> Option<Self> {
        let genres: Vec<_> = genres(tag).map(fold).collect();
        [Self::Speech, Self::Noise, Self::Ringtone]
            .into_iter()
            .find(|kind| genres.iter().any(|genre| mentions(genre, kind.words())))
    }
}
