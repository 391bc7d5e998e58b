//! The chance of a finish: a logistic regression on summaries of the listener's own history.
//!
//! Its weights were fitted on real people's listening logs, by `tactus backtest --refit`. They are the same for
//! everyone; what differs is the history.

use serde::{Deserialize, Serialize};
use tactus_types::TrackKey;

use crate::{
    chance::logistic,
    record::{Plays, Records, Tally},
    traits::{Kind, Trait},
};

/// How many listens with nothing to say are added to a tally of each kind, so that a few real ones count for little.
const TRACK_SHRINKAGE: f32 = 2.0;
const SHARED_SHRINKAGE: f32 = 6.0;
/// A track is half familiar after this many finishes, and an artist after this many listens.
const FAMILIAR_TRACK: f32 = 3.0;
const FAMILIAR_ARTIST: f32 = 20.0;
/// In seconds. Lengths beyond the two ends tell no more.
const USUAL_LENGTH: f32 = 210.0;
const LENGTHS: (f32, f32) = (90.0, 900.0);
const HOUR: f32 = 3600.0;
const WEEK: f32 = 7.0 * 24.0 * HOUR;

macro_rules! signals {
    ($($variant:ident $name:literal $weight:literal, $doc:literal;)*) => {
        /// One summary of the history.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Signal {
            $(#[doc = $doc] $variant,)*
        }

        /// The name of each [`Signal`], in the order of `as usize`.
        pub const SIGNALS: [&str; [$($name),*].len()] = [$($name),*];
        const FITTED: Signals = [$($weight),*];
    };
}

signals! {
    Taste "taste" 1.13, "The personal model's rating.";
    TrackSurprise "track_surprise" 1.69, "How much more often than expected the track was finished.";
    TrackInterestWhenLeft "track_interest_when_left" 1.45, "How much longer than expected it was heard, when it was left for another.";
    TrackLateSkips "track_late_skips" 1.20, "How often it was skipped only after half a minute.";
    TrackChosen "track_chosen" 0.67, "How often it was chosen or replayed.";
    TrackFamiliarity "track_familiarity" 0.40, "How many times it has been finished.";
    ArtistSurprise "artist_surprise" 0.26, "How much more often than expected its artists were finished.";
    ArtistFamiliarity "artist_familiarity" 0.29, "How well the listener knows them.";
    AlbumSurprise "album_surprise" 1.75, "How much more often than expected its album was finished.";
    Length "length" -0.43, "The logarithm of its length. From here on, no signal bears on what the queue picks.";
    LengthUnknown "length_unknown" -0.38, "Whether its length is unknown.";
    JustFinished "just_finished" -0.96, "How lately it was finished, in hours.";
    JustPutOff "just_put_off" -1.27, "How lately it was put off, in listens.";
    NewlyFound "newly_found" 0.38, "How lately it was first heard, in weeks, if it has been finished.";
    UsualFinishes "usual_finishes" 1.04, "The log-odds of the listener's finishes. From here on, all tracks are alike.";
    PassingFinishes "passing_finishes" 1.67, "How many more of this sitting's last few were finished.";
    Constant "constant" -0.00, "One.";
}

/// A value for each [`Signal`].
pub type Signals = [f32; SIGNALS.len()];

/// How many of the first signals tell tracks apart. The rest only set the level.
pub const RANKING_SIGNALS: usize = Signal::UsualFinishes as usize;

/// The weight of each [`Signal`], in log-odds of a finish.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Weights(pub Signals);

impl Default for Weights {
    fn default() -> Self {
        Self(FITTED)
    }
}

impl Weights {
    /// The chance of a finish.
    pub fn chance(&self, signals: &Signals) -> f32 {
        logistic(crate::belief::dot(&self.0, signals))
    }

    pub(crate) fn of(&self, signal: Signal) -> f32 {
        self.0[signal as usize]
    }

    /// What some traits' tallies add to the log-odds.
    pub(crate) fn of_traits(&self, records: &Records, traits: &[Trait]) -> f32 {
        let mut sum = 0.0;
        trait_signals(records, traits, |signal, value| sum += self.of(signal) * value);
        sum
    }

    /// What a track's own record adds to the log-odds.
    pub(crate) fn of_track(&self, tally: &Tally, plays: &Plays) -> f32 {
        track_signals(tally, plays).into_iter().map(|(signal, value)| self.of(signal) * value).sum()
    }

    /// What the signals that bear on the queue add to the log-odds of the tracks that are usually served, but for taste.
    pub(crate) fn of_served(&self, records: &Records) -> f32 {
        (Signal::Taste as usize + 1..Signal::Length as usize).map(|at| self.0[at] * records.sitting.served[at]).sum()
    }

    /// The log-odds of a track that is no different from those usually served, whatever the sitting so far.
    pub(crate) fn usual(&self, records: &Records) -> f32 {
        self.of(Signal::UsualFinishes) * usual_log_odds(records) + self.of(Signal::Constant)
    }
}

/// A track at a moment, as the forecast needs to know it.
pub(crate) struct Prospect<'a> {
    pub key: TrackKey,
    pub traits: &'a [Trait],
    pub rating: f32,
    pub seconds: Option<f32>,
    pub now: i64,
}

/// A track's signals, each measured from that of the tracks usually served, for which the usual finishes stand.
pub(crate) fn signals(records: &Records, prospect: &Prospect) -> Signals {
    let signals = plain_signals(records, prospect);
    std::array::from_fn(|signal| signals[signal] - records.sitting.served[signal])
}

pub(crate) fn plain_signals(records: &Records, &Prospect { key, traits, rating, seconds, now }: &Prospect) -> Signals {
    let mut signals = Signals::default();
    let mut add = |signal: Signal, value: f32| signals[signal as usize] += value;
    let (sitting, plays) = (&records.sitting, records.plays.get(&key));
    add(Signal::Taste, rating);
    trait_signals(records, traits, &mut add);
    if let Some(plays) = plays {
        let tally = records.tally(&Trait::track(key));
        track_signals(&tally, plays).into_iter().for_each(|(signal, value)| add(signal, value));
        let lately = |time: i64, unit: f32| 1.0 / (1.0 + (now - time).abs() as f32 / unit);
        add(Signal::JustFinished, plays.last_finished.map_or(0.0, |time| lately(time, HOUR)));
        add(Signal::JustPutOff, plays.put_off_at.map_or(0.0, |then| 1.0 / (1 + records.listens - then) as f32));
        add(Signal::NewlyFound, plays.last_finished.map_or(0.0, |_| lately(plays.first, WEEK)));
    }
    match seconds.or(plays.map(|plays| plays.longest_finish)).filter(|&seconds| seconds > 0.0) {
        Some(seconds) => add(Signal::Length, (seconds.clamp(LENGTHS.0, LENGTHS.1) / USUAL_LENGTH).ln()),
        None => add(Signal::LengthUnknown, 1.0),
    }
    add(Signal::UsualFinishes, usual_log_odds(records));
    if !sitting.is_over(now) {
        add(Signal::PassingFinishes, sitting.finishes.passing - sitting.finishes.usual);
    }
    add(Signal::Constant, 1.0);
    signals
}

fn usual_log_odds(records: &Records) -> f32 {
    /// Nobody is certain to finish a track, or to skip it.
    const DOUBT: f32 = 0.02;

    let rate = records.sitting.finishes.usual;
    ((rate + DOUBT) / (1.0 - rate + DOUBT)).ln()
}

fn track_signals(tally: &Tally, plays: &Plays) -> [(Signal, f32); 5] {
    let mean = |sum| tally.mean(sum, TRACK_SHRINKAGE);
    [
        (Signal::TrackSurprise, mean(tally.surprise)),
        (Signal::TrackInterestWhenLeft, mean(plays.interest_when_left)),
        (Signal::TrackLateSkips, mean(plays.late_skips)),
        (Signal::TrackChosen, mean(plays.chosen)),
        (Signal::TrackFamiliarity, tally.finished / (tally.finished + FAMILIAR_TRACK)),
    ]
}

/// Gives the signals of the shared traits, each a mean over the traits of its kind.
fn trait_signals(records: &Records, traits: &[Trait], mut add: impl FnMut(Signal, f32)) {
    for alike in traits.chunk_by(|one, other| one.kind == other.kind) {
        // A genre's own record added nothing to what the personal model had made of it.
        let signal = match alike[0].kind {
            Kind::Artist => Signal::ArtistSurprise,
            Kind::Album => Signal::AlbumSurprise,
            Kind::Track | Kind::Genre | Kind::Decade => continue,
        };
        for one in alike {
            let tally = records.tally(one);
            add(signal, tally.mean(tally.surprise, SHARED_SHRINKAGE) / alike.len() as f32);
            if one.kind == Kind::Artist {
                add(Signal::ArtistFamiliarity, tally.mean(tally.judged, FAMILIAR_ARTIST) / alike.len() as f32);
            }
        }
    }
}
