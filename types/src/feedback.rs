use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::InvalidValue;

/// A rating from 1 to 5.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Stars(u8);

impl Stars {
    /// The number of stars.
    pub fn get(self) -> u8 {
        self.0
    }

    /// The paper's three levels: 1 below three stars, 2 at three, 3 above.
    pub fn level(self) -> f32 {
        f32::from(self.0.clamp(2, 4) - 1)
    }
}

impl TryFrom<u8> for Stars {
    type Error = InvalidValue;

    fn try_from(stars: u8) -> Result<Self, InvalidValue> {
        (1..=5)
            .contains(&stars)
            .then_some(Self(stars))
            .ok_or_else(|| InvalidValue("a rating must be from 1 to 5".into()))
    }
}

/// How a listener responded to a track. As text: `finish`, `replay`, `skip`, `left`, `not_now`, `played`, or `1` to `5`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Feedback {
    /// Heard to the end.
    Finish,
    /// Played again.
    Replay,
    /// Left early by choice.
    Skip,
    /// Left for a track of the listener's own choosing.
    Left,
    /// Put off for the moment, which says nothing of taste.
    NotNow,
    /// Heard, according to a history that does not record skips.
    Played,
    /// Rated.
    Rating(Stars),
}

impl fmt::Display for Feedback {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finish => formatter.pad("finish"),
            Self::Replay => formatter.pad("replay"),
            Self::Skip => formatter.pad("skip"),
            Self::Left => formatter.pad("left"),
            Self::NotNow => formatter.pad("not_now"),
            Self::Played => formatter.pad("played"),
            Self::Rating(stars) => stars.0.fmt(formatter),
        }
    }
}

impl FromStr for Feedback {
    type Err = InvalidValue;

    fn from_str(text: &str) -> Result<Self, InvalidValue> {
        [
            ("finish", Self::Finish),
            ("replay", Self::Replay),
            ("skip", Self::Skip),
            ("left", Self::Left),
            ("not_now", Self::NotNow),
            ("played", Self::Played),
        ]
        .into_iter()
        .find_map(|(name, feedback)| text.eq_ignore_ascii_case(name).then_some(feedback))
        .or_else(|| Stars::try_from(text.parse::<u8>().ok()?).ok().map(Self::Rating))
        .ok_or_else(|| {
            InvalidValue("feedback must be finish, replay, skip, left, not_now, played or a rating from 1 to 5".into())
        })
    }
}

impl TryFrom<String> for Feedback {
    type Error = InvalidValue;

    fn try_from(text: String) -> Result<Self, InvalidValue> {
        text.parse()
    }
}

impl From<Feedback> for String {
    fn from(feedback: Feedback) -> Self {
        feedback.to_string()
    }
}
