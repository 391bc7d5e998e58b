//! What an export says of the tasks: the one place that decides what each consent gives away.

use std::cmp::Ordering;

use crate::{
    Arm,
    export::{Accuracy, BandCoverage, CoarseMood, Concordance, Count, Listen, MoodAxis, Movement, SharedContext},
    state::{Observation, State},
};

/// With fewer completed tasks, a total would say much about the prediction for each.
const FEWEST_FOR_ACCURACY: usize = 10;

pub(super) fn listens(state: &State) -> Vec<Listen> {
    if state.shares_context {
        return state.observations().map(with_context).collect();
    }
    let mut listens: Vec<_> = state.observations().map(without_context).collect();
    // An order that follows from what is written adds nothing to it.
    listens.sort_by_cached_key(|listen| serde_json::to_string(listen).expect("a task has only text keys"));
    listens
}

fn with_context(task: &Observation) -> Listen {
    Listen {
        day: Some(task.day),
        track: task.track.clone(),
        context: task.context.map(|context| SharedContext::new(context, task.movement)),
        emotion: task.emotion,
        ..without_context(task)
    }
}

/// It has no day, because arms come in rounds: which of them fell on one day shows which came late in it.
fn without_context(task: &Observation) -> Listen {
    // Even the arm that ignores the context works down a public ranking. Its tracks would number its tasks, and the
    // gaps between them would show what the other arms took.
    let says_nothing = task.arm == Arm::Random;
    Listen {
        day: None,
        prompted: task.prompted,
        arm: task.arm,
        model: task.model.clone(),
        track: task.track.clone().filter(|_| says_nothing),
        rating: task.rating,
        listened: task.listened,
        mood_before: task.mood_before,
        mood_after: task.mood_after,
        context: None,
        emotion: None,
    }
}

pub(super) fn band(state: &State) -> BandCoverage {
    BandCoverage {
        tasks_with_pulse: Count::of(state.observations().filter(|task| task.had_pulse)),
        tasks_with_movement: Count::of(state.observations().filter(|task| task.movement == Movement::Known)),
    }
}

/// Only the order of predictions counts. Their mean, or a mean error, would tell how much the person lies down.
pub(super) fn accuracy(state: &State) -> Option<Accuracy> {
    let completed: Vec<_> = state.observations().filter(|task| task.mood_after.is_some()).collect();
    let of_mood = |axis: fn(CoarseMood) -> MoodAxis| {
        concordance(&completed, |task| Some([task.predicted_mood_after, task.mood_after?].map(|mood| axis(mood).get())))
    };
    (completed.len() >= FEWEST_FOR_ACCURACY).then(|| Accuracy {
        rating_concordance: concordance(&completed, |task| Some([task.predicted_rating, task.rating?.get().into()])),
        valence_concordance: of_mood(|mood| mood.valence),
        arousal_concordance: of_mood(|mood| mood.arousal),
    })
}

/// `outcome` gives what was predicted, and what was answered.
fn concordance(tasks: &[&Observation], outcome: impl Fn(&Observation) -> Option<[f32; 2]>) -> Option<Concordance> {
    let outcomes: Vec<_> = tasks.iter().filter_map(|task| outcome(task)).collect();
    let (mut pairs, mut right) = (0_u32, 0.0);
    for [predicted, answered] in &outcomes {
        for [other_predicted, _] in outcomes.iter().filter(|[_, other_answered]| other_answered < answered) {
            pairs += 1;
            right += match predicted.total_cmp(other_predicted) {
                Ordering::Greater => 1.0,
                Ordering::Equal => 0.5,
                Ordering::Less => 0.0,
            };
        }
    }
    (pairs > 0).then(|| Concordance::rounded(right / f64::from(pairs)))
}
