//! The coarse context as it is exported, where a silent band does not count as keeping still.

use std::fmt;

use serde::{Deserialize, Serialize};
use tactus_types::Context;

use super::values::Sealed;

/// Whether anything told if the participant was moving.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Movement {
    /// Steps or speed told. Release 0.1.0 did not note otherwise.
    #[default]
    Known,
    /// Nothing did, so the engine took them to be still.
    Unknown,
}

/// As text: `moving, weekday morning`, `still, weekday morning` or `unknown, weekday morning`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct SharedContext {
    assumed: Context,
    movement: Movement,
}

impl Sealed for SharedContext {}

const ASSUMED: &str = "still";
const UNKNOWN: &str = "unknown";

impl SharedContext {
    pub(crate) fn new(assumed: Context, movement: Movement) -> Self {
        Self { assumed, movement }
    }

    /// The context, if all of it is known.
    pub fn known(self) -> Option<Context> {
        (self.movement == Movement::Known).then_some(self.assumed)
    }
}

impl fmt::Display for SharedContext {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.movement {
            Movement::Known => self.assumed.fmt(formatter),
            Movement::Unknown => formatter.pad(&self.assumed.to_string().replace(ASSUMED, UNKNOWN)),
        }
    }
}

impl From<SharedContext> for String {
    fn from(context: SharedContext) -> Self {
        context.to_string()
    }
}

impl TryFrom<String> for SharedContext {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let movement = if text.starts_with(UNKNOWN) { Movement::Unknown } else { Movement::Known };
        Ok(Self { assumed: text.replace(UNKNOWN, ASSUMED).try_into()?, movement })
    }
}
