use std::{f32::consts::FRAC_PI_4, fmt};

use serde::{Deserialize, Serialize};

use crate::{InvalidValue, situation::within};

/// A point on Russell's valence–arousal map, of a listener or a track.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Mood {
    /// From −1, unpleasant, to 1, pleasant.
    pub valence: f32,
    /// From −1, sleepy, to 1, aroused.
    pub arousal: f32,
}

impl Mood {
    /// Refuses a point off the map.
    pub fn validate(self) -> Result<(), InvalidValue> {
        within("a mood's valence", Some(self.valence), -1.0..=1.0)?;
        within("a mood's arousal", Some(self.arousal), -1.0..=1.0)
    }
}

/// Russell's eight emotions, anticlockwise from pure pleasure. They are the agent's actions.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Emotion {
    /// Pleasant.
    Pleasure,
    /// Pleasant and aroused.
    Excitement,
    /// Aroused.
    Arousal,
    /// Unpleasant and aroused.
    Distress,
    /// Unpleasant.
    Displeasure,
    /// Unpleasant and subdued.
    Depression,
    /// Subdued.
    Sleepiness,
    /// Pleasant and subdued.
    Relaxation,
}

impl Emotion {
    /// Every emotion, in the order of `as usize`.
    pub const ALL: [Self; 8] = [
        Self::Pleasure,
        Self::Excitement,
        Self::Arousal,
        Self::Distress,
        Self::Displeasure,
        Self::Depression,
        Self::Sleepiness,
        Self::Relaxation,
    ];

    /// The eighth of the map in which a point lies.
    pub fn of(mood: Mood) -> Self {
        let octant = (mood.arousal.atan2(mood.valence) / FRAC_PI_4).round() as i32;
        Self::ALL[octant.rem_euclid(8) as usize]
    }

    /// The middle of this emotion's arc on the unit circle.
    pub fn direction(self) -> Mood {
        let (arousal, valence) = (f32::from(self as u8) * FRAC_PI_4).sin_cos();
        Mood { valence, arousal }
    }

    /// Russell's name, in lower case.
    pub fn name(self) -> &'static str {
        ["pleasure", "excitement", "arousal", "distress", "displeasure", "depression", "sleepiness", "relaxation"]
            [self as usize]
    }
}

impl fmt::Display for Emotion {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

/// What the listener wants of the music.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Goal {
    /// Towards lower arousal.
    Calm,
    /// Staying near the reported mood, or with none, more of the same.
    Keep,
    /// Towards higher valence and arousal.
    Lift,
    /// Towards a beat that fits the listener's steps.
    Stride,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_direction_lies_in_its_own_emotion() {
        assert_eq!(Emotion::ALL.map(|emotion| Emotion::of(emotion.direction())), Emotion::ALL);
        assert_eq!(Emotion::of(Mood { valence: 0.6, arousal: -0.5 }), Emotion::Relaxation);
    }
}
