//! The geometry of the valence–arousal map.

use tactus_types::{Emotion, Mood};

calls! {
    on _nothing: ();

    fn emotion_of(mood: Mood) -> Emotion { Emotion::of(mood) }
    fn direction_of(emotion: Emotion) -> Mood { emotion.direction() }
}
