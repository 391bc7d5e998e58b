//! How the tracks just before bear on the next: more of what was chosen or finished, and away from a run of skips.

use tactus_types::Goal;

use super::{Cause, Query};
use crate::{
    QueueSettings,
    library::{Bearing, Library, Row},
    record::{Recent, Sitting},
};

/// This many skips in a row are a wish for something else, and no more than the last few say what.
const SKIPS_THAT_TURN: usize = 2;
const SKIPS_STEERED_FROM: usize = 4;
/// How many liked tracks steer: within a sitting, and when the goal is more of the same.
const LIKES_THAT_STEER: usize = 2;
const LIKES_TO_KEEP_TO: usize = 5;
/// How much more than a finish a track steers if the listener chose it.
const CHOICE_WEIGHT: f32 = 3.0;

pub(super) struct Steering {
    bearing: Bearing,
    /// Taken off every track's gain, to keep a strong pull within the range of the weights.
    baseline: f32,
    /// What to call it if it decides a pick.
    pub cause: Cause,
}

impl Steering {
    /// `None` at the start of a sitting, when there is nothing to follow.
    pub(super) fn new(library: &Library, sitting: &Sitting, query: &Query, settings: &QueueSettings) -> Option<Self> {
        let so_far = || sitting.so_far(query.now());
        let skips = so_far().take_while(|listen| listen.liked == Some(false)).take(SKIPS_STEERED_FROM);
        let is_liked = |listen: &&Recent| listen.liked.unwrap_or(listen.chosen);
        // Each track gets an equal part of the strength.
        let shared = |listens: Vec<&Recent>, strength: f32| -> Vec<_> {
            let part = strength / listens.len() as f32;
            let weight = |listen: &Recent| if listen.chosen && part > 0.0 { CHOICE_WEIGHT * part } else { part };
            listens.into_iter().map(|listen| (listen.key, weight(listen))).collect()
        };

        let (skips, mut baseline): (Vec<_>, _) = (skips.collect(), 0.0);
        let (cause, mut anchors) = if let Some(start) = query.like {
            let pull;
            (pull, baseline) = pull_towards(library, library.row_of(start)?, settings.like_pull);
            (Cause::LikeStart, vec![(start, pull)])
        } else if skips.len() >= SKIPS_THAT_TURN {
            (Cause::AwayFromSkips, shared(skips, -settings.turn))
        } else if query.goal == Some(Goal::Keep) && query.situation.mood.is_none() {
            let liked = sitting.recent.iter().filter(is_liked).take(LIKES_TO_KEEP_TO);
            (Cause::MoreOfTheSame, shared(liked.collect(), settings.keep_pull))
        } else {
            (Cause::FollowsLast, shared(so_far().filter(is_liked).take(LIKES_THAT_STEER).collect(), settings.flow))
        };
        if cause != Cause::AwayFromSkips {
            anchors.extend(query.exclude.last().map(|&queued| (queued, settings.flow)));
        }
        let anchors: Vec<_> =
            anchors.into_iter().filter_map(|(key, weight)| Some((library.row_of(key)?, weight))).collect();
        (!anchors.is_empty()).then(|| Self { bearing: Bearing::new(library, &anchors), baseline, cause })
    }

    #[inline(always)]
    pub(super) fn gain(&self, row: &Row) -> f32 {
        self.bearing.to(row) - self.baseline
    }
}

/// The pull at which a start's near neighbours share the draw, and the gain of a track well beyond them.
///
/// How alike the nearest are depends on the library's size and on what is known of its tracks, so it is measured.
fn pull_towards(library: &Library, start: usize, over_neighbours: f32) -> (f32, f32) {
    /// The neighbours are this share of the library, within these numbers.
    const NEIGHBOURS_SHARE: usize = 50;
    const NEIGHBOURS: (usize, usize) = (8, 150);
    /// Keeps the pull finite among twins, and among tracks of which nothing is known.
    const LEAST_SPREAD: f32 = 0.04;

    let bearing = Bearing::new(library, &[(start, 1.0)]);
    let mut likenesses: Vec<_> = library.rows.iter().map(|row| bearing.to(row)).collect();
    let count = (likenesses.len() / NEIGHBOURS_SHARE).clamp(NEIGHBOURS.0, NEIGHBOURS.1).min(likenesses.len() - 1);
    let (nearer, &mut furthest, _) = likenesses.select_nth_unstable_by(count, |one, other| other.total_cmp(one));
    let spread = (2.0 * (nearer.iter().sum::<f32>() / count.max(1) as f32 - furthest)).max(LEAST_SPREAD);
    let pull = over_neighbours / spread;
    (pull, pull * (furthest - spread))
}
