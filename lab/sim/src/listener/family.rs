use std::{array, fmt};

use rand::seq::SliceRandom;
use serde::Serialize;
use tactus_types::Track;

use super::taste::{Shape, Taste};
use crate::noise::Random;

// The thesis's three responses, as likings.
const REPLAY: f32 = 1.0;
const FINISH: f32 = 0.75;
const SKIP: f32 = 0.0;

/// How many tastes a changing listener goes through before the first returns.
const CHANGING_TASTES: usize = 8;

/// A kind of listener. All but the thesis's two are noisy, and skip about 68% of random picks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Family {
    /// The thesis's first user. In each context it replays four emotions, finishes two and skips two.
    /// It also skips tracks that have no emotion.
    Hu1,
    /// [`Self::Hu1`], except that in every other run of 20 episodes of 120 plays it only finishes what it would replay.
    Hu2,
    /// Likes a region of the feature space, which moves with movement, the part of the day and the weekend.
    Region,
    /// [`Self::Region`], with an unrelated taste every 480 plays.
    Changing,
    /// Likes one region, whatever the context.
    Steady,
    /// Likes tracks more the further they lie in one direction, which turns with context.
    Linear,
    /// Likes artists for reasons that no feature shows, and cares a little for a region.
    Loyal,
}

impl Family {
    /// Every family.
    pub const ALL: [Self; 7] =
        [Self::Hu1, Self::Hu2, Self::Region, Self::Changing, Self::Steady, Self::Linear, Self::Loyal];

    /// The name in JSON and in tables.
    pub fn name(self) -> &'static str {
        ["hu1", "hu2", "region", "changing", "steady", "linear", "loyal"][self as usize]
    }

    /// How many plays pass between changes of taste, if it changes.
    pub fn plays_a_taste(self) -> Option<usize> {
        match self {
            Self::Hu2 => Some(20 * 120),
            Self::Changing => Some(480),
            _ => None,
        }
    }

    pub(super) fn tastes(self, library: &[Track], random: &mut Random) -> Vec<Taste> {
        let shape = match self {
            Self::Hu1 | Self::Hu2 => {
                let habits = array::from_fn(|_| {
                    let mut likings = [REPLAY, REPLAY, REPLAY, REPLAY, FINISH, FINISH, SKIP, SKIP];
                    likings.shuffle(random);
                    likings
                });
                let cooler = habits.map(|likings| likings.map(|liking| liking.min(FINISH)));
                let turns = if self == Self::Hu1 { vec![habits] } else { vec![habits, cooler] };
                return turns.into_iter().map(|habits| Taste::Emotions(Box::new(habits))).collect();
            }
            Self::Region | Self::Changing => Shape::MovingRegion,
            Self::Steady => Shape::FixedRegion,
            Self::Linear => Shape::Direction,
            Self::Loyal => Shape::Artists,
        };
        let count = if self == Self::Changing { CHANGING_TASTES } else { 1 };
        (0..count).map(|_| Taste::ranking(shape, library, random)).collect()
    }
}

impl fmt::Display for Family {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
