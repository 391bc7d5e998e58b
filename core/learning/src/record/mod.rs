//! What the listener did with each track, artist, album and genre. Nothing is ever dropped from it.

mod sitting;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use tactus_types::{Feedback, TrackKey, names::Name};

pub(crate) use self::sitting::{Recent, Sitting};
use crate::{
    Listen,
    traits::{Kind, Trait},
};

/// The share of a tally that is kept at its next listen, so that recent ones count for most.
const TRACK_MEMORY: f32 = 0.92;
const SHARED_MEMORY: f32 = 0.99;
/// A rating is deliberate, and counts for this many plays.
const RATING_WEIGHT: f32 = 2.0;
/// A skip after this long gave the track a hearing.
const LATE_SKIP_SECONDS: f32 = 30.0;

pub(crate) const DAY_SECONDS: f32 = 86_400.0;

/// What is left of a play in [`Plays::lately`] after some days: half after three weeks.
#[inline(always)]
pub(crate) fn fading(days: f32) -> f32 {
    const HALF_GONE_DAYS: f32 = 21.0;

    1.0 / (1.0 + (days / HALF_GONE_DAYS).powi(2))
}

/// The listens that one trait has had, each by its weight.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Tally {
    /// Those that were finished, skipped or rated.
    pub judged: f32,
    pub finished: f32,
    /// How many more were finished than the sitting had led us to expect.
    pub surprise: f32,
    /// How many the listener chose for themselves, here or in another player, and liked. These never fade.
    pub own: f32,
}

impl Tally {
    /// A sum's mean over the judged listens, shrunk as if there had been `prior` more with nothing to say.
    pub(crate) fn mean(&self, sum: f32, prior: f32) -> f32 {
        sum / (self.judged + prior)
    }
}

/// What is kept of a track besides its [`Tally`].
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Plays {
    /// Unix times.
    pub first: i64,
    pub last: i64,
    pub last_finished: Option<i64>,
    /// How many plays it had had by the last, each fading with time.
    pub lately: f32,
    /// If its last listen was put off, how many listens there had been by then.
    pub put_off_at: Option<u32>,
    /// The length of its longest finish, which tells its own where nothing else does.
    pub longest_finish: f32,
    /// How much more interest than expected it was shown when it was left for another track.
    pub interest_when_left: f32,
    pub chosen: f32,
    pub late_skips: f32,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Records {
    tallies: HashMap<Name, Tally>,
    pub plays: HashMap<TrackKey, Plays>,
    pub sitting: Sitting,
    /// Of every kind, whether they taught or not.
    pub listens: u32,
    /// The sum of [`Tally::own`] over the tracks.
    pub own: f32,
    /// How many listens were of tracks that were served here, rather than chosen or imported.
    pub served: u32,
}

impl Records {
    pub(crate) fn new(usual_rating: f32) -> Self {
        let (tallies, plays) = Default::default();
        Self { tallies, plays, sitting: Sitting::new(usual_rating), listens: 0, own: 0.0, served: 0 }
    }

    pub(crate) fn tally(&self, one: &Trait) -> Tally {
        self.tallies.get(&one.name).copied().unwrap_or_default()
    }

    /// Adds a listen that counts for `weight` to the tallies of its track's traits.
    pub(crate) fn count(&mut self, listen: &Listen, traits: &[Trait], weight: f32) {
        let is_rating = matches!(listen.feedback, Feedback::Rating(_));
        let in_sitting = !(is_rating || listen.is_total() || listen.feedback == Feedback::Played);
        let [finishes, interest] = [self.sitting.finishes, self.sitting.interest]
            .map(|rate| if in_sitting { rate.expected() } else { rate.usual });
        let outcome = listen.outcome();
        let judged = outcome.map_or(0.0, |_| if is_rating { RATING_WEIGHT * weight } else { weight });
        let finished = judged * outcome.unwrap_or(0.0);
        let own = if listen.is_own() { finished } else { 0.0 };
        self.own += own;
        self.served += u32::from(!listen.is_own());

        let kept = |memory: f32| memory.powf(weight.min(1.0));
        let (track_kept, shared_kept) = (kept(TRACK_MEMORY), kept(SHARED_MEMORY));
        for one in traits.iter().filter(|one| one.kind != Kind::Decade) {
            let kept = if one.kind == Kind::Track { track_kept } else { shared_kept };
            let tally = self.tallies.entry(one.name).or_default();
            tally.judged = kept * tally.judged + judged;
            tally.finished = kept * tally.finished + finished;
            tally.surprise = kept * tally.surprise + finished - judged * finishes;
            tally.own += own;
        }

        let plays = self.plays_of(listen);
        let is_late = listen.feedback == Feedback::Skip && listen.heard_seconds > Some(LATE_SKIP_SECONDS);
        let more_interest = listen.interest() - interest;
        for (sum, added) in [
            (&mut plays.interest_when_left, if outcome.is_none() { weight * more_interest } else { 0.0 }),
            (&mut plays.chosen, weight * f32::from(listen.chosen || listen.feedback == Feedback::Replay)),
            (&mut plays.late_skips, weight * f32::from(is_late)),
        ] {
            *sum = track_kept * *sum + added;
        }
    }

    /// Notes when a track was played, which holds even of a listen that teaches nothing.
    pub(crate) fn note(&mut self, listen: &Listen) {
        self.listens += 1;
        self.sitting.note(listen);
        let put_off_at = (listen.feedback == Feedback::NotNow).then_some(self.listens);
        let plays = self.plays_of(listen);
        plays.lately = 1.0 + plays.lately * fading((listen.unix_seconds() - plays.last) as f32 / DAY_SECONDS);
        (plays.last, plays.put_off_at) = (listen.unix_seconds(), put_off_at);
        if matches!(listen.feedback, Feedback::Finish | Feedback::Replay) {
            plays.last_finished = Some(plays.last);
            plays.longest_finish = plays.longest_finish.max(listen.heard_seconds.unwrap_or(0.0));
        }
    }

    fn plays_of(&mut self, listen: &Listen) -> &mut Plays {
        self.plays.entry(listen.key).or_insert_with(|| Plays { first: listen.unix_seconds(), ..Plays::default() })
    }
}
