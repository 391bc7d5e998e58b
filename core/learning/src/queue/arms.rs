//! The plainer ways of picking that studies compare with the whole: chance, the paper's MUMR and the thesis's agent.

use rand::rngs::StdRng;
use tactus_models::{EncodedContext, ModelError};
use tactus_types::Context;

use super::{Cause, Choice, Queue, Reason, Strategy, dealer::ARTIST_GAP, urn::Urn};
use crate::{
    agent::EMOTIONS,
    chance::scramble,
    library::{NEIGHBOURHOODS, NEIGHBOURHOODS_A_POOL},
};

/// Far less than any difference that MUMR means. It only settles ties.
const TIE_BREAK: f32 = 1e-4;

impl Queue<'_> {
    pub(super) fn pick_plainly(&self, random: &mut StdRng, salt: u64) -> Result<Vec<Choice>, ModelError> {
        let (library, query, model) = (self.library, self.query, self.library.priors.model());
        let scope = self.scope();
        let mut rows = [&scope.fresh[..], &scope.resting].concat();
        rows.sort_unstable();
        let context = match query.strategy {
            Strategy::MumrWithoutContext => model.embed_encoded(&EncodedContext::default())?,
            _ => model.embed_context(query.situation)?,
        };
        let features: Vec<_> = rows.iter().map(|&at| library.details[at].features).collect();
        let predictions = model.rate(&context, &model.embed_tracks(&features)?)?;
        let predicted = |at: usize| predictions.get(rows.partition_point(|&row| row < at));

        let is_blind = matches!(query.strategy, Strategy::Random | Strategy::Caapg);
        let weight = |at: usize| {
            let luck = scramble(library.rows[at].key.0.into(), salt) as f32 / u64::MAX as f32;
            if is_blind { 1.0 } else { predicted(at).rating + luck * TIE_BREAK }
        };
        let mut dealer = self.dealer(scope, weight, if is_blind { 0 } else { ARTIST_GAP });
        let mut choose = |urn: &mut Urn| match query.strategy {
            Strategy::Random => {
                let sizes = urn.totals();
                urn.draw(sizes, random)
            }
            Strategy::Caapg => {
                let odds = self.by_the_thesis(urn.totals());
                urn.draw(odds, random)
            }
            _ => Some((urn.heaviest()?, 1.0)),
        };
        let dealt = std::iter::from_fn(|| dealer.deal(&mut choose)).take(query.count);
        let choices = dealt.map(|dealt| {
            let (row, prediction) = (&library.rows[dealt.at], predicted(dealt.at));
            let cause = match query.strategy {
                _ if dealt.was_resting => Cause::NothingFresher,
                Strategy::Mumr => Cause::ModelHere,
                Strategy::MumrWithoutContext => Cause::ModelInGeneral,
                Strategy::Caapg if row.emotion.is_some() => Cause::Agent,
                _ => Cause::Chance,
            };
            Choice {
                key: row.key,
                emotion: row.emotion,
                rating: prediction.rating,
                mood_after: prediction.mood_after,
                reason: Reason::new(cause, query.situation),
                probability: dealt.probability,
            }
        });
        Ok(choices.collect())
    }

    /// The odds of each neighbourhood, from their sizes, when the thesis's agent chooses the emotion.
    fn by_the_thesis(&self, sizes: [f32; NEIGHBOURHOODS]) -> [f32; NEIGHBOURHOODS] {
        let pools = sizes.as_chunks::<NEIGHBOURHOODS_A_POOL>().0;
        let pool_sizes: [f32; EMOTIONS] = std::array::from_fn(|emotion| pools[emotion].iter().sum());
        let available = pool_sizes.map(|size| size > 0.0);
        if !available.contains(&true) {
            return sizes;
        }
        let chances = self.learned.thesis.chances(Context::of(self.query.situation), available);
        std::array::from_fn(|home| {
            let emotion = home / NEIGHBOURHOODS_A_POOL;
            chances.get(emotion).map_or(0.0, |chance| chance * sizes[home] / pool_sizes[emotion].max(1.0))
        })
    }
}
