//! Finds a pick's reason: whatever gained it most, among the causes whose wording would be true.

use tactus_types::{Context, Goal};

use super::{Cause, Reason, body::Posture, dealer::Dealt, scales::Scales};
use crate::{agent::Habit, record::Tally, traits::Trait};

/// In log-odds. A smaller gain is no reason.
const NOTABLE_GAIN: f32 = 0.5;
const NEGLECTED_DAYS: f32 = 30.0;
/// "Usually" takes this share of about this many listens. Tallies fade, so three listens come to a little under three.
const USUALLY: f32 = 2.0 / 3.0;
const FEWEST_LISTENS: f32 = 2.5;
/// The listens before the personal model's word is given as the reason.
const FEWEST_LISTENS_FOR_TASTE: u32 = 10;
/// A predicted rating from here up is nearer to liking than to indifference.
const LIKED_RATING: f32 = 2.5;
/// A track must have gained this much, about two thirds of what its twin would, to be said to follow the last one.
const ALIKE: f32 = 1.0;

fn is_usually_finished(tally: &Tally) -> bool {
    tally.judged >= FEWEST_LISTENS && tally.finished >= USUALLY * tally.judged
}

impl Scales<'_> {
    /// What taste gains the library's ordinary track. A pick's taste is a reason only as far as it gained more.
    pub(super) fn ordinary_gain(&self) -> f32 {
        const SAMPLE: usize = 128;

        let tracks = self.library.rows.len();
        let sample = (0..tracks).step_by(tracks.div_ceil(SAMPLE).max(1)).map(|at| self.gains(at));
        let count = sample.len().max(1) as f32;
        sample.map(|gains| gains.appeal + gains.lift).sum::<f32>() / count
    }

    /// Only the first pick comes straight after what steered it.
    pub(super) fn explain(&self, dealt: &Dealt, is_first: bool, ordinary_gain: f32) -> Reason {
        let (at, situation) = (dealt.at, self.query.situation);
        if dealt.was_resting {
            return Reason::new(Cause::NothingFresher, situation);
        }
        let (row, gains) = (&self.library.rows[at], self.gains(at));
        let steered = self.steering.as_ref().map(|steering| steering.cause).and_then(|cause| match cause {
            Cause::FollowsLast => (is_first && gains.steering > ALIKE).then_some((cause, gains.steering - ALIKE)),
            // Every track is a little like the skipped ones, so not being so is gain enough.
            Cause::AwayFromSkips => (is_first && gains.steering > -ALIKE).then_some((cause, ALIKE + gains.steering)),
            _ => Some((cause, gains.steering)),
        });
        let for_mood = match self.query.goal {
            Some(Goal::Calm) => Cause::Calm,
            Some(Goal::Lift) => Cause::Lift,
            Some(Goal::Keep) => Cause::KeepsMood,
            Some(Goal::Stride) | None => Cause::NearMood,
        };
        let for_body = match self.body.posture {
            Some(Posture::LyingLate) => (row.mood.arousal < 0.0).then_some(Cause::QuietAtRest),
            _ => (row.mood.arousal > 0.0).then_some(Cause::LivelyOnTheMove),
        };
        // What was asked for comes first, whatever else helped.
        let asked = [
            steered.filter(|(cause, _)| matches!(cause, Cause::LikeStart | Cause::MoreOfTheSame)),
            self.query
                .goal
                .map(|goal| if goal == Goal::Stride { (Cause::InStep, gains.beat) } else { (for_mood, gains.mood) }),
            // A fitting beat is rare, and so says more than the energy that nearly every pick has.
            Some((Cause::InStep, gains.beat)),
        ];
        let others = [steered, Some((for_mood, gains.mood)), for_body.map(|cause| (cause, gains.energy))];

        let is_notable = |(_, gain): &(Reason, f32)| *gain >= NOTABLE_GAIN;
        let reasoned = |(cause, gain)| (Reason::new(cause, situation), gain);
        let candidates = others
            .into_iter()
            .flatten()
            .map(reasoned)
            .chain(self.by_history(at, gains.appeal + gains.lift - ordinary_gain));
        let best = || candidates.filter(is_notable).max_by(|(_, one), (_, other)| one.total_cmp(other));
        let found = asked.into_iter().flatten().map(reasoned).find(is_notable).or_else(best);
        let mut reason = found.map_or_else(|| Reason::new(self.by_default(at), situation), |(reason, _)| reason);
        reason.cadence = self.body.cadence.filter(|_| reason.cause == Cause::InStep).map(|steps| steps as u16);
        reason
    }

    /// What the listener has done with the track, its artists, its genres and its emotion, which all share `gain`.
    fn by_history(&self, at: usize, gain: f32) -> Vec<(Reason, f32)> {
        let (library, records, situation) = (self.library, &self.learned.records, self.query.situation);
        let (row, mut reasons) = (&library.rows[at], Vec::new());
        let [artists, genres] = [self.standing.credits[row.credit as usize], self.standing.tags[row.tag as usize]];
        let [by_artists, by_genres] = [artists, genres].map(|merit| self.gain_from(merit));
        let shared = [
            (library.credits.get(row.credit), [Cause::FinishedArtist, Cause::PlayedArtist], by_artists),
            (library.tags.get(row.tag), [Cause::FinishedGenre, Cause::PlayedGenre], by_genres),
        ];
        for (traits, [finished, played], gain) in shared {
            let liked =
                traits.iter().map(|one| (one, records.tally(one))).filter(|(_, tally)| is_usually_finished(tally));
            // Of names with the same record the last is taken, which for a genre is the narrowest.
            if let Some((one, tally)) = liked.max_by(|(_, one), (_, other)| one.finished.total_cmp(&other.finished)) {
                let cause = if tally.own >= tally.finished { played } else { finished };
                reasons.push((Reason::new(cause, situation).about(one), gain));
            }
        }

        let by_itself = self.gain_from(self.standing.merits[at]) - by_artists - by_genres;
        if self.days_since_play(at).is_some_and(|days| days > NEGLECTED_DAYS) {
            reasons.push((Reason::new(Cause::Neglected, situation), by_itself.max(NOTABLE_GAIN)));
        } else if is_usually_finished(&records.tally(&Trait::track(row.key))) {
            reasons.push((Reason::new(Cause::Favourite, situation), by_itself));
        }
        // The emotion is what is left when no name explains the gain, and never more than a part of it.
        let by_sound = (gain - by_artists - by_genres) / 2.0;
        reasons.extend(self.by_sound(at).map(|cause| (Reason::new(cause, situation), by_sound)));
        reasons
    }

    fn by_sound(&self, at: usize) -> Option<Cause> {
        let emotion = self.library.rows[at].emotion?;
        match self.learned.habits.of(Context::of(self.query.situation), emotion) {
            Habit::Replays => Some(Cause::ReplayedEmotion),
            Habit::Finishes => Some(Cause::FinishedEmotion),
            Habit::Likes => Some(Cause::LikedEmotion),
            Habit::Unknown | Habit::Mixed => {
                let is_known = self.learned.records.listens >= FEWEST_LISTENS_FOR_TASTE;
                (is_known && self.rating(at) >= LIKED_RATING).then_some(Cause::Taste)
            }
        }
    }

    /// For a track that nothing favoured much.
    fn by_default(&self, at: usize) -> Cause {
        match self.days_since_play(at) {
            None => Cause::Unheard,
            Some(_) => Cause::Variety,
        }
    }
}
