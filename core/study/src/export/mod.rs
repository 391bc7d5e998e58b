//! What a participant hands over. Every field must be [`Exportable`], or the crate does not compile.

mod values;

use serde::{Deserialize, Serialize};
use tactus_engine::Strategy;
use tactus_types::{Context, Emotion, Stars};
pub use values::{CoarseMood, Count, Exportable, Label, MoodAxis, PredictedRating, Probability, StudyDay};

use self::values::Sealed;

macro_rules! exported {
    ($($(#[$meta:meta])* $name:ident { $($(#[$field_meta:meta])* $field:ident: $type:ty,)* })*) => {$(
        $(#[$meta])*
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        pub struct $name { $($(#[$field_meta])* pub $field: $type,)* }

        impl Sealed for $name where $($type: Exportable,)* {}
    )*};
}

/// The kind and version of an export's JSON. A change that older readers would misread needs a new one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    /// The first.
    #[serde(rename = "tactus-study-export/1")]
    V1,
}

impl Format {
    /// How the name of every version begins.
    pub const FAMILY: &str = "tactus-study-export/";
}

impl Sealed for Format {}

exported! {
    /// All that one participant shares.
    Export {
        /// The format.
        format: Format,
        /// The study file's id.
        study: Label,
        /// The participant's random name.
        pseudonym: Label,
        /// 1 for their first export, and so on. A later one replaces an earlier.
        edition: Count,
        /// Whether a rehearsal made it.
        simulated: bool,
        /// Each day for which they took part.
        days: Vec<Day>,
        /// The tasks that they kept, in order.
        listens: Vec<Listen>,
    }

    /// What became of one day's prompts.
    Day {
        /// Which day.
        day: StudyDay,
        /// Prompts at which a task was begun.
        answered: Count,
        /// Prompts that ran out.
        missed: Count,
        /// Prompts that fell in a pause, and were not shown.
        paused: Count,
    }

    /// One decision, and what the participant made of it.
    Listen {
        /// The day on which the task began.
        day: StudyDay,
        /// Whether it answered a prompt.
        prompted: bool,
        /// The strategy that picked the track.
        arm: Strategy,
        /// The chance that the arm had of picking this track.
        probability: Probability,
        /// The model's version.
        model: Label,
        /// The track's name in the pool, if the study has one.
        track: Option<Label>,
        /// The rating, unless the task was left before it.
        rating: Option<Stars>,
        /// The mood reported before listening.
        mood_before: CoarseMood,
        /// The mood reported after, unless the task was left before it.
        mood_after: Option<CoarseMood>,
        /// The rating that was predicted.
        predicted_rating: PredictedRating,
        /// The mood that was predicted.
        predicted_mood_after: CoarseMood,
        /// One of the twelve contexts, only with its own consent.
        #[serde(skip_serializing_if = "Option::is_none")]
        context: Option<Context>,
        /// The track's emotion, only with the same consent.
        #[serde(skip_serializing_if = "Option::is_none")]
        emotion: Option<Emotion>,
    }
}
