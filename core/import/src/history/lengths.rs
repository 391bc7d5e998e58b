//! Telling finishes from skips where a history says only how long each play was.

use std::cmp::Reverse;

use tactus_types::Feedback;

use super::{History, LeftOut, Play};

/// Hearing this share of a track finishes it.
const FINISHED_SHARE: f32 = 0.9;
/// A skip has another play within a minute, which times in whole minutes may stretch to two.
const FOLLOWED_WITHIN_SECONDS: i64 = 120;
/// Two plays this close in length both ran to the end, since skips do not agree so well.
const SAME_LENGTH_SECONDS: f32 = 0.5;
/// Of a track whose length is unknown, a shorter play is a skip, and a longer one may be anything.
const SHORTEST_TRACK_SECONDS: f32 = 60.0;
/// Most plays of at least this length are whole.
const USUAL_TRACK_SECONDS: f32 = 120.0;

impl History {
    /// Gives every play its feedback, or leaves it out. `lengths` has each song's in seconds, where it is known.
    pub fn judge_by_length(&mut self, lengths: &[Option<f32>]) {
        if self.plays.iter().all(|play| play.feedback.is_some()) {
            return;
        }
        let whole = self.whole_lengths(lengths);
        self.plays.sort_by_key(|play| (play.stamp, Reverse(heard(play).to_bits())));
        let mut next_start = i64::MAX;
        for play in self.plays.iter_mut().rev() {
            let followed = next_start <= play.stamp + FOLLOWED_WITHIN_SECONDS;
            next_start = next_start.min(play.start.seconds);
            let by_length = match whole[play.song] {
                Length::Known(seconds) if heard(play) >= FINISHED_SHARE * seconds => Some(Feedback::Finish),
                Length::AtLeast(seconds) if heard(play) >= SHORTEST_TRACK_SECONDS.max(FINISHED_SHARE * seconds) => {
                    Some(if heard(play) >= USUAL_TRACK_SECONDS { Feedback::Finish } else { Feedback::Played })
                }
                _ => followed.then_some(Feedback::Skip),
            };
            play.feedback = play.feedback.or(by_length);
        }
        let stopped = self.plays.extract_if(.., |play| play.feedback.is_none()).count();
        self.leave_out(LeftOut::NoVerdict, stopped);
    }

    /// The library's track may be a longer version than the one streamed, so the plays themselves can shorten it.
    fn whole_lengths(&self, lengths: &[Option<f32>]) -> Vec<Length> {
        let mut plays = vec![Vec::new(); self.songs.len()];
        self.plays.iter().for_each(|play| plays[play.song].push((heard(play), play.stamp)));
        let length = |(mut plays, library): (Vec<(f32, i64)>, &Option<f32>)| {
            plays.sort_by(|one, other| other.0.total_cmp(&one.0));
            plays.dedup();
            let agreeing = plays.windows(2).find(|pair| pair[0].0 - pair[1].0 <= SAME_LENGTH_SECONDS);
            let repeated = agreeing.map(|pair| pair[0].0).filter(|&seconds| seconds >= SHORTEST_TRACK_SECONDS);
            let known = repeated.into_iter().chain(library.filter(|&seconds| seconds > 0.0)).reduce(f32::min);
            known.map_or(Length::AtLeast(plays.first().map_or(0.0, |longest| longest.0)), Length::Known)
        };
        plays.into_iter().zip(lengths.iter().chain(std::iter::repeat(&None))).map(length).collect()
    }
}

#[derive(Clone, Copy)]
enum Length {
    Known(f32),
    AtLeast(f32),
}

fn heard(play: &Play) -> f32 {
    play.heard_seconds.unwrap_or(0.0)
}
