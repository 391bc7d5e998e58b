//! How the listening is going: the newest listens, and how often the listener finishes.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use tactus_types::{Feedback, TrackKey};

use crate::{
    Listen,
    forecast::{RANKING_SIGNALS, Signal, Signals},
};

/// Listens that begin further apart than this belong to different sittings.
const SITTING_GAP_SECONDS: i64 = 30 * 60;
/// About two days of listening.
const RECENT_LISTENS: usize = 64;
/// The weight of the newest listen in a rate's passing and its usual value.
const PASSING_RATE: f32 = 0.4;
const USUAL_RATE: f32 = 0.02;
/// A new listener's rates stand on this many listens.
const PRIOR_LISTENS: f32 = 3.0;
/// How far the next listen is expected to follow the passing value rather than the usual one.
const CARRY: f32 = 0.7;
/// A finish counts for half after this many in a row with no sign of the listener: about two hours.
const UNATTENDED_FINISHES: f32 = 30.0;
/// A skip that comes sooner than this is a reflex rather than a verdict, and more so after others like it.
const REFLEX_SECONDS: f32 = 5.0;
const REFLEX_DISCOUNT: f32 = 0.25;

/// A mean over the last few listens, and over the last fifty or so.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Rate {
    pub passing: f32,
    pub usual: f32,
}

impl Rate {
    const fn new(value: f32) -> Self {
        Self { passing: value, usual: value }
    }

    pub(crate) fn expected(self) -> f32 {
        self.usual + CARRY * (self.passing - self.usual)
    }

    fn observe(&mut self, value: f32, usual_rate: f32) {
        self.passing += PASSING_RATE * (value - self.passing);
        self.usual += usual_rate * (value - self.usual);
    }
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Recent {
    pub key: TrackKey,
    pub unix_seconds: i64,
    /// Whether it was liked, where it says so and teaches.
    pub liked: Option<bool>,
    pub chosen: bool,
    pub served: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Sitting {
    pub finishes: Rate,
    pub interest: Rate,
    /// The forecast's signals of the tracks that are usually served, from which it measures each track's.
    pub served: Signals,
    judged: f32,
    /// The newest first.
    pub recent: VecDeque<Recent>,
    unattended_finishes: f32,
    reflex_skips: f32,
}

impl Sitting {
    /// Starts from the mean of ten people's listening logs.
    pub(crate) fn new(usual_rating: f32) -> Self {
        let mut served = Signals::default();
        served[Signal::Taste as usize] = usual_rating;
        Self {
            finishes: Rate::new(0.6),
            interest: Rate::new(0.7),
            served,
            judged: 0.0,
            recent: VecDeque::new(),
            unattended_finishes: 0.0,
            reflex_skips: 0.0,
        }
    }

    /// The listens of the sitting that is going on at a Unix time, the newest first.
    pub(crate) fn so_far(&self, now: i64) -> impl Iterator<Item = &Recent> {
        let mut later = now;
        self.recent.iter().take_while(move |listen| {
            (std::mem::replace(&mut later, listen.unix_seconds) - listen.unix_seconds).abs() <= SITTING_GAP_SECONDS
        })
    }

    pub(crate) fn is_over(&self, now: i64) -> bool {
        self.so_far(now).next().is_none()
    }

    pub(crate) fn begin_anew(&mut self) {
        for rate in [&mut self.finishes, &mut self.interest] {
            rate.passing = rate.usual;
        }
        (self.unattended_finishes, self.reflex_skips) = (0.0, 0.0);
    }

    /// How much of its own weight a listen keeps, given those just before it.
    pub(crate) fn attention(&self, listen: &Listen) -> f32 {
        if is_unattended(listen) {
            1.0 / (1.0 + (self.unattended_finishes / UNATTENDED_FINISHES).powi(3))
        } else if is_reflex(listen) {
            1.0 / (1.0 + REFLEX_DISCOUNT * self.reflex_skips)
        } else {
            1.0
        }
    }

    /// Takes in the outcome of a listen that counted for `weight`, and the signals that its track had.
    pub(crate) fn judge(&mut self, listen: &Listen, outcome: f32, signals: &Signals, weight: f32) {
        if matches!(listen.feedback, Feedback::Rating(_)) || listen.is_total() {
            return;
        }
        // A burst's skips are how often the listener skips. A sleeper's finishes, and the tracks that they chose for
        // themselves, say nothing of how they take what is served.
        let weight = if is_unattended(listen) { weight.min(1.0) } else { f32::from(!listen.chosen) };
        self.judged += weight;
        let usual_rate = weight * (self.judged + PRIOR_LISTENS).recip().max(USUAL_RATE);
        self.finishes.observe(outcome, usual_rate);
        self.interest.observe(listen.interest(), usual_rate);
        for (usual, signal) in self.served.iter_mut().zip(&signals[..RANKING_SIGNALS]) {
            *usual += usual_rate * (signal - *usual);
        }
    }

    pub(crate) fn note(&mut self, listen: &Listen) {
        self.unattended_finishes = if is_unattended(listen) { self.unattended_finishes + 1.0 } else { 0.0 };
        self.reflex_skips = if is_reflex(listen) { self.reflex_skips + 1.0 } else { 0.0 };
        let teaches = listen.weight > 0.0;
        let liked = listen.outcome().filter(|_| teaches).map(|outcome| outcome > 0.0);
        self.recent.truncate(RECENT_LISTENS - 1);
        let (key, unix_seconds) = (listen.key, listen.unix_seconds());
        self.recent.push_front(Recent {
            key,
            unix_seconds,
            liked,
            chosen: listen.chosen && teaches,
            served: !listen.is_own(),
        });
    }
}

fn is_unattended(listen: &Listen) -> bool {
    listen.feedback == Feedback::Finish && !listen.chosen && !listen.is_total()
}

fn is_reflex(listen: &Listen) -> bool {
    listen.feedback == Feedback::Skip && listen.heard_seconds.is_some_and(|seconds| seconds < REFLEX_SECONDS)
}
