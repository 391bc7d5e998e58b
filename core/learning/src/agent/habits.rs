//! What the listener lately did with each emotion in each context. Reasons are drawn from these counts rather than
//! from the models, so that they are true.

use serde::{Deserialize, Serialize};
use tactus_types::{Context, Emotion, Feedback};

use super::{Table, cell};

/// Fewer listens than this make no habit.
const FEWEST_LISTENS: u32 = 3;

/// What a listener did with most of their last listens of one kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Habit {
    /// There are too few listens to say.
    Unknown,
    Replays,
    Finishes,
    /// Finishes, replays and high ratings together.
    Likes,
    Mixed,
}

/// One bit for each of a cell's last eight listens, the newest lowest.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
struct Recent {
    heard: u8,
    replayed: u8,
    finished: u8,
    liked: u8,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Habits {
    cells: Table<Recent>,
}

impl Habits {
    pub(crate) fn note(&mut self, context: Context, emotion: Emotion, feedback: Feedback) {
        let recent = &mut self.cells.as_flattened_mut()[cell(context, emotion)];
        let finished = matches!(feedback, Feedback::Finish | Feedback::Replay);
        let push = |bits: &mut u8, bit: bool| *bits = *bits << 1 | u8::from(bit);
        push(&mut recent.heard, true);
        push(&mut recent.replayed, feedback == Feedback::Replay);
        push(&mut recent.finished, finished);
        push(&mut recent.liked, finished || matches!(feedback, Feedback::Rating(stars) if stars.get() > 3));
    }

    pub(crate) fn of(&self, context: Context, emotion: Emotion) -> Habit {
        let recent = self.cells.as_flattened()[cell(context, emotion)];
        let heard = recent.heard.count_ones();
        if heard < FEWEST_LISTENS {
            return Habit::Unknown;
        }
        [(recent.replayed, Habit::Replays), (recent.finished, Habit::Finishes), (recent.liked, Habit::Likes)]
            .into_iter()
            .find(|(bits, _)| 3 * bits.count_ones() >= 2 * heard)
            .map_or(Habit::Mixed, |(_, habit)| habit)
    }
}
