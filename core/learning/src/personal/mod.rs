//! The personal model: Bayesian linear regression on what MUMR gets wrong about one listener.

mod basis;
mod humour;
mod offset;
mod prior;
mod regression;

use std::array;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use tactus_types::{Situation, SoundVector, TrackFeatures, TrackKey, names::Name};

pub(crate) use self::basis::{TrackBasis, beat_circle, standard_year};
pub(crate) use self::prior::restrained;
pub use self::prior::{Assessment, Leaning, Prior, Priors};
use self::{
    basis::{LENGTH, MUMR_GENERAL, MUMR_SITUATED, STEPS_PER_UNIT, TERMS},
    humour::Humour,
    offset::Offset,
    regression::{Inputs, Regression, Weights},
};
use crate::{
    PersonalSettings,
    belief::{LISTENS_PER_LOOSENING, PackedWeights},
    chance::Trust,
    reward::on_scale,
    traits::Trait,
};

/// A track, as the personal model needs to know it.
#[derive(Debug, Clone)]
pub struct Subject {
    pub(crate) basis: TrackBasis,
    pub(crate) sound: Option<SoundVector>,
    pub(crate) traits: Vec<Trait>,
    pub(crate) prior: Prior,
}

impl Subject {
    /// A track without tags or a sound vector.
    pub fn new(key: TrackKey, features: &TrackFeatures, prior: Prior) -> Self {
        Self { basis: TrackBasis::of(features, None), sound: None, traits: vec![Trait::track(key)], prior }
    }

    fn inputs(&self, situation: &Situation) -> Inputs {
        Inputs {
            terms: self.basis.terms(self.prior),
            sound: self.sound.map(|sound| sound.0.map(|value| f32::from(value) / SoundVector::LENGTH)),
            factors: basis::factors(situation),
        }
    }
}

/// What the model made of one listen.
pub(crate) struct Lesson {
    /// What it had expected, humour and all.
    pub expected: f32,
    /// What it would expect now.
    pub revised: f32,
    /// The part of `expected` that was taste, as [`Taste::rating`] gives it.
    pub taste: f32,
}

/// Corrects MUMR's ratings from one listener's feedback.
///
/// It averages two regressions, for a listener of strong tastes and one of mild, by how well each has predicted.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct PersonalModel {
    /// For strong tastes, then for mild; and likewise each trait's offsets.
    regressions: [Regression; 2],
    offsets: HashMap<Name, [Offset; 2]>,
    strong: Trust,
    humour: Humour,
    listens: u32,
}

impl PersonalModel {
    /// A model that knows only its prior.
    pub fn new(settings: PersonalSettings) -> Self {
        Self {
            regressions: [settings, settings.milder()].map(Regression::new),
            offsets: HashMap::default(),
            strong: Trust { log_odds: settings.strong_log_odds },
            humour: Humour::default(),
            listens: 0,
        }
    }

    /// The rating that this listener would give next, from 1 to 3.
    pub fn predict(&self, subject: &Subject, situation: &Situation) -> f32 {
        let inputs = subject.inputs(situation);
        let by_sound = self.regressions.each_ref().map(|regression| regression.weights(&inputs.factors).apply(&inputs));
        on_scale(self.usual_rating() + self.blend(by_sound) + self.offset(&subject.traits) + self.humour.expected())
    }

    /// Learns from a rating of 1 to 3.
    pub fn learn(&mut self, subject: &Subject, situation: &Situation, rating: f32) {
        self.study(subject, situation, rating, 1.0);
    }

    /// [`Self::learn`], from a rating that counts for `weight` listens.
    pub(crate) fn study(&mut self, subject: &Subject, situation: &Situation, rating: f32, weight: f32) -> Lesson {
        let (inputs, level, humour) = (subject.inputs(situation), self.usual_rating(), self.humour.expected());
        let noise = self.regressions[0].settings().noise / weight;
        let mut offsets: Vec<_> = subject.traits.iter().map(|one| self.offsets_of(one)).collect();
        let [mut before, mut after, mut errors, mut by_length] = [[0.0; 2]; 4];
        for (which, regression) in self.regressions.iter_mut().enumerate() {
            let (weights, settings) = (regression.weights(&inputs.factors), *regression.settings());
            let (mut mean, mut other_variance) = (level + weights.apply(&inputs), noise);
            for (one, offset) in subject.traits.iter().zip(&offsets) {
                mean += one.load * offset[which].mean;
                other_variance += one.load * one.load * offset[which].variance(one.kind, &settings);
            }
            // A skip cannot say "worse than a skip", so a prediction beyond the scale's end is not an error.
            let error = rating - on_scale(mean + humour);
            let variance = regression.observe(&inputs, error, other_variance);
            for (one, offset) in subject.traits.iter().zip(&mut offsets) {
                let gain = one.load * offset[which].variance(one.kind, &settings) / variance;
                offset[which].observe(gain, one.load, error);
            }
            (before[which], after[which]) = (mean, mean + error * (1.0 - noise / variance));
            (errors[which], by_length[which]) = (error, weights.terms[LENGTH] * inputs.terms[LENGTH]);
        }
        self.offsets.extend(subject.traits.iter().map(|one| one.name).zip(offsets));

        let [before, after, by_length] = [before, after, by_length].map(|pair| self.blend(pair));
        self.strong.judge(errors[0], errors[1], noise);
        self.humour.observe(rating - on_scale(before), rating - on_scale(after));
        self.drift();
        Lesson {
            expected: on_scale(before + humour),
            revised: on_scale(after + humour),
            taste: on_scale(before - by_length),
        }
    }

    fn drift(&mut self) {
        self.listens += 1;
        if self.listens.is_multiple_of(LISTENS_PER_LOOSENING) {
            for regression in &mut self.regressions {
                regression.loosen(regression.settings().drift * LISTENS_PER_LOOSENING as f32);
            }
        }
    }

    /// A humour does not outlast its sitting.
    pub(crate) fn begin_sitting(&mut self) {
        self.humour.pass();
    }

    /// The model in one situation, ready to rate a whole library.
    pub(crate) fn taste(&self, situation: &Situation) -> Taste {
        let factors = basis::factors(situation);
        let [strong, mild] = self.regressions.each_ref().map(|regression| regression.weights(&factors));
        let Weights { mut terms, sound } = Weights {
            terms: array::from_fn(|term| self.blend([strong.terms[term], mild.terms[term]])),
            sound: array::from_fn(|axis| self.blend([strong.sound[axis], mild.sound[axis]])),
        };
        // Length is learned only so that it explains finishes which would otherwise be put down to the music.
        terms[LENGTH] = 0.0;
        Taste {
            level: self.usual_rating(),
            mumr: Prior { general: terms[MUMR_GENERAL], situated: terms[MUMR_SITUATED] },
            terms: PackedWeights::new(&terms, STEPS_PER_UNIT),
            sound: PackedWeights::new(&sound, SoundVector::LENGTH),
        }
    }

    /// What these traits add to a rating.
    pub(crate) fn offset(&self, traits: &[Trait]) -> f32 {
        let known = traits.iter().filter_map(|one| Some((one.load, self.offsets.get(&one.name)?)));
        known.map(|(load, offsets)| load * self.blend(offsets.map(|offset| offset.mean))).sum()
    }

    /// How little is known of these traits, from 0 to 1. Exploring is how strong tastes are found, so theirs counts.
    pub(crate) fn doubt(&self, traits: &[Trait]) -> f32 {
        let known: f32 = traits.iter().map(|one| 1.0 - self.offsets_of(one)[0].doubt).sum();
        1.0 - known / traits.len().max(1) as f32
    }

    /// How far the listener has shown strong tastes rather than mild, from 0 to 1. With no listens, they have shown none.
    pub(crate) fn strength(&self) -> f32 {
        const HALF_SHOWN_LISTENS: f32 = 3.0;

        self.strong.share() * self.listens as f32 / (self.listens as f32 + HALF_SHOWN_LISTENS)
    }

    fn offsets_of(&self, one: &Trait) -> [Offset; 2] {
        self.offsets.get(&one.name).copied().unwrap_or_default()
    }

    fn usual_rating(&self) -> f32 {
        self.regressions[0].settings().usual_rating
    }

    fn blend(&self, [strong, mild]: [f32; 2]) -> f32 {
        mild + (strong - mild) * self.strong.share()
    }
}

/// The personal model with the situation folded in, less its offsets, its humour and what length explains.
pub(crate) struct Taste {
    level: f32,
    /// The weight of each part.
    mumr: Prior,
    terms: PackedWeights<TERMS>,
    sound: PackedWeights<{ SoundVector::DIMENSIONS }>,
}

impl Taste {
    /// A track's rating, held to the scale so that no far-out track wins on extrapolation alone.
    #[inline(always)]
    pub(crate) fn rating(&self, basis: &TrackBasis, sound: Option<&SoundVector>, prior: Prior, offset: f32) -> f32 {
        let by_sound = self.terms.apply(&basis.0) + sound.map_or(0.0, |sound| self.sound.apply(&sound.0));
        let by_mumr = self.mumr.general * prior.general + self.mumr.situated * prior.situated;
        on_scale(self.level + by_mumr + by_sound + offset)
    }
}
