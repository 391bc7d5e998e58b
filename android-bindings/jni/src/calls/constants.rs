//! What is the same in every session.

use tactus_types::{Emotion, Mood};

calls! {
    on _nothing: ();

    fn analysis_version() -> u32 { tactus_audio::ANALYSIS_VERSION }
    fn emotion_of(mood: Mood) -> Emotion { Emotion::of(mood) }
    fn direction_of(emotion: Emotion) -> Mood { emotion.direction() }
}
