//! How a goal or a reported mood pulls on the picks.

use tactus_types::{Goal, Mood};

use crate::{QueueSettings, library::Row};

/// About how far a track is from any target, on average. It stands for tracks that have no place on the map.
const USUAL_DISTANCE: f32 = 0.9;

/// A place on the map that picks should lie near.
#[derive(Debug, Clone, Copy)]
pub(super) struct Pull {
    target: Mood,
    strength: f32,
}

impl Pull {
    /// `None` if nothing says where the listener is or wants to be.
    pub(super) fn new(goal: Option<Goal>, reported: Option<Mood>, settings: &QueueSettings) -> Option<Self> {
        let Mood { valence, arousal } = reported.unwrap_or_default();
        // One track moves a mood only part of the way, so each target is a step from where the listener is.
        let (target, strength) = match goal {
            Some(Goal::Calm) => {
                (Mood { valence: valence.max(0.1), arousal: (arousal - 0.8).min(-0.65) }, settings.goal_pull)
            }
            Some(Goal::Lift) => {
                let [valence, arousal] = [valence + 0.7, arousal + 0.6].map(|value| value.clamp(0.6, 0.9));
                (Mood { valence, arousal }, settings.goal_pull)
            }
            Some(Goal::Keep) => (reported?, settings.goal_pull),
            Some(Goal::Stride) | None => (reported?, settings.mood_pull),
        };
        Some(Self { target, strength })
    }

    /// What a track gains for lying nearer to the target than most.
    #[inline(always)]
    pub(super) fn gain(&self, row: &Row) -> f32 {
        let (across, up) = (row.mood.valence - self.target.valence, row.mood.arousal - self.target.arousal);
        if row.emotion.is_some() { self.strength * (USUAL_DISTANCE - (across * across + up * up).sqrt()) } else { 0.0 }
    }
}
