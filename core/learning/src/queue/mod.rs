//! One request's picks: first an emotion, then a track of it, again and again.
//!
//! Tracks are drawn in proportion to their weights, and never taken from the top. The top of a noisy score over a large
//! library is always some extreme, and always the same one.

mod arms;
mod body;
mod dealer;
mod diet;
mod explain;
mod goal;
mod query;
mod reason;
mod scales;
mod scope;
mod standing;
mod steering;
mod urn;

use rand::{SeedableRng, rngs::StdRng};
use tactus_models::ModelError;

pub(crate) use self::{body::BodyTrust, standing::Standing};
use self::{
    dealer::{ARTIST_GAP, Dealer},
    scales::Scales,
    scope::Scope,
    urn::Urn,
};
pub use self::{
    query::{Choice, Query, Strategy},
    reason::{Cause, Reason},
};
use crate::{
    Settings,
    chance::scramble,
    learned::Learned,
    library::{Library, NEIGHBOURHOODS, NEIGHBOURHOODS_A_POOL},
    personal::restrained,
};

/// Log-odds are held within this, so that a million weights times their neighbourhood's neither overflow nor vanish.
const GREATEST_GAIN: f32 = 32.0;

pub(crate) struct Queue<'a> {
    pub library: &'a Library,
    pub learned: &'a Learned,
    pub standing: &'a Standing,
    pub settings: &'a Settings,
    pub query: &'a Query<'a>,
}

impl Queue<'_> {
    pub(crate) fn picks(&self, seed: u64) -> Result<Vec<Choice>, ModelError> {
        let salt = scramble(self.learned.records.listens.into(), seed);
        let asked = scramble(self.query.exclude.len() as u64, self.query.now().cast_unsigned());
        let random = &mut StdRng::seed_from_u64(scramble(asked, salt));
        match self.query.strategy {
            Strategy::Full => self.pick_fully(random),
            _ => self.pick_plainly(random, salt),
        }
    }

    fn pick_fully(&self, random: &mut StdRng) -> Result<Vec<Choice>, ModelError> {
        let &Self { library, learned, standing, settings, query } = self;
        let model = library.priors.model();
        let context = model.embed_context(query.situation)?;
        let leaning = library.priors.leaning_with(query.situation, &context)?;
        let scales = Scales::new((library, learned, standing), query, leaning, settings);
        let mut dealer = self.dealer(self.scope(), |at| odds(scales.gains(at).total()), ARTIST_GAP);
        let favours = scales.favours();
        let mut dealt = Vec::<dealer::Dealt>::new();
        while dealt.len() < query.count {
            // The first pick follows what was played or queued through the scales, and each other the pick before it.
            let before = dealt.last().map(|last| &library.rows[last.at].sounding);
            let leanings: [_; NEIGHBOURHOODS] = std::array::from_fn(|home| {
                let likeness = before.map_or(0.0, |before| library.layout().neighbourhoods[home].to(before));
                odds(favours[home / NEIGHBOURHOODS_A_POOL] + settings.queue.flow * likeness)
            });
            let choose = |urn: &mut Urn| {
                let totals = urn.totals();
                urn.draw(std::array::from_fn(|home| totals[home] * leanings[home]), random)
            };
            let Some(next) = dealer.deal(choose) else { break };
            dealt.push(next);
        }

        let ordinary_gain = scales.ordinary_gain();
        let features: Vec<_> = dealt.iter().map(|dealt| restrained(&library.details[dealt.at].features)).collect();
        let predictions = model.rate(&context, &model.embed_tracks(&features)?)?;
        let choices =
            dealt.iter().zip(predictions.moods_after).enumerate().map(|(place, (dealt, mood_after))| Choice {
                key: library.rows[dealt.at].key,
                emotion: library.rows[dealt.at].emotion,
                rating: scales.rating(dealt.at),
                mood_after,
                reason: scales.explain(dealt, place == 0, ordinary_gain),
                probability: dealt.probability,
            });
        Ok(choices.collect())
    }

    fn scope(&self) -> Scope {
        Scope::new(self.library, self.standing, &self.learned.records.sitting, self.query, &self.settings.queue)
    }

    fn dealer(&self, Scope { fresh, resting }: Scope, weight: impl Fn(usize) -> f32, artist_gap: usize) -> Dealer<'_> {
        let mut before: Vec<_> = self.query.exclude.iter().rev().take(ARTIST_GAP).copied().collect();
        before.extend(self.learned.records.sitting.recent.iter().map(|listen| listen.key));
        // A finish and then a rating of one track are one play.
        before.dedup();
        let before: Vec<_> = before.iter().take(ARTIST_GAP).rev().filter_map(|&key| self.library.row_of(key)).collect();
        let urn = Urn::new(self.library, fresh.into_iter().map(|at| (at, weight(at))));
        Dealer::new(self.library, urn, resting, artist_gap, &before)
    }
}

#[inline(always)]
fn odds(gain: f32) -> f32 {
    gain.clamp(-GREATEST_GAIN, GREATEST_GAIN).exp()
}
