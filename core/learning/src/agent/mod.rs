//! The agents that choose an emotion for a context, and the record of what the listener did with each.

mod habits;
mod kalman;
mod thesis;

use tactus_types::{Context, Emotion};

pub use self::thesis::ThesisAgent;
pub(crate) use self::{
    habits::{Habit, Habits},
    kalman::Agent,
};

pub(crate) const EMOTIONS: usize = Emotion::ALL.len();
/// One for each context and emotion.
const CELLS: usize = Context::COUNT * EMOTIONS;

/// A value for each cell, in the order of [`cell`] once flattened.
type Table<T> = [[T; EMOTIONS]; Context::COUNT];

fn cell(context: Context, emotion: Emotion) -> usize {
    context.index() * EMOTIONS + emotion as usize
}
