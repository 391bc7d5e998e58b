//! What a participant hands over. Every field must be [`Exportable`], or the crate does not compile.
//!
//! A type says what a value is, and not what it gives away. `lab/research` has the test that tries to work out
//! readings and times from an export, and any new field must pass it.

mod context;
mod values;

pub use context::{Movement, SharedContext};
use serde::{Deserialize, Serialize};
use tactus_types::{Emotion, Stars};
pub use values::{CoarseMood, Concordance, Count, Exportable, Label, MoodAxis, StudyDay};

use self::values::Sealed;
use crate::Arm;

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
    /// Release 0.1.0's. Each task also had its day, its track and predictions, whatever the consent.
    #[serde(rename = "tactus-study-export/1")]
    V1,
    /// The one that is written.
    #[serde(rename = "tactus-study-export/2")]
    V2,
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
        /// What they took part under. Format 1 does not say.
        terms: Option<Terms>,
        /// How often their band worked. It is left out under a study file of format 1.
        band: Option<BandCoverage>,
        /// How well their answers were predicted, if they completed enough tasks to hide each one in the total.
        accuracy: Option<Accuracy>,
        /// Each day for which they took part.
        days: Vec<Day>,
        /// The tasks that they kept. They are in order only if they have days.
        listens: Vec<Listen>,
    }

    /// Hashes of the parts of a study file, by which a researcher can tell that a participant had another.
    Terms {
        /// The dates, prompts, task, arms, outcome and pool.
        protocol: Label,
        /// The consent text.
        consent: Label,
        /// The second consent's text. An export has it only while that consent stands.
        context_consent: Option<Label>,
    }

    /// For how many of a participant's tasks the band had given readings.
    BandCoverage {
        /// Tasks with a pulse in the 30 minutes before.
        tasks_with_pulse: Count,
        /// Tasks at which it was known whether they were moving.
        tasks_with_movement: Count,
    }

    /// Of the pairs of tasks with different answers, the share that were predicted in the right order.
    Accuracy {
        /// For ratings.
        rating_concordance: Option<Concordance>,
        /// For valence after listening.
        valence_concordance: Option<Concordance>,
        /// For arousal after listening.
        arousal_concordance: Option<Concordance>,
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

    /// One task, and what the participant made of it.
    Listen {
        /// The day on which it began, only with the second consent.
        #[serde(skip_serializing_if = "Option::is_none")]
        day: Option<StudyDay>,
        /// Whether it answered a prompt.
        prompted: bool,
        /// What picked the track.
        arm: Arm,
        /// The model's version.
        model: Label,
        /// The track's name in the pool. Without the second consent, only a track that was drawn at random has one.
        #[serde(skip_serializing_if = "Option::is_none")]
        track: Option<Label>,
        /// The rating, unless the task was left before it.
        rating: Option<Stars>,
        /// Whether the set time of listening had passed by the rating.
        listened: Option<bool>,
        /// The mood reported before listening.
        mood_before: CoarseMood,
        /// The mood reported after, unless the task was left before it.
        mood_after: Option<CoarseMood>,
        /// The coarse context, only with the second consent.
        #[serde(skip_serializing_if = "Option::is_none")]
        context: Option<SharedContext>,
        /// The track's emotion, only with the second consent.
        #[serde(skip_serializing_if = "Option::is_none")]
        emotion: Option<Emotion>,
    }
}
