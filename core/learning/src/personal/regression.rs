//! One Bayesian regression of a listener's feedback on a track's terms, its sound vector and the situation.
//!
//! The weights fall into blocks, and covariances between blocks are dropped. That makes a listen eight times cheaper
//! to learn than one full covariance would.

use serde::{Deserialize, Serialize};
use tactus_types::SoundVector;

use super::basis::{self, FACTORS, MUMR_GENERAL, MUMR_SITUATED, SITUATED_TERMS, TERMS};
use crate::{
    PersonalSettings,
    belief::{Belief, add_scaled, diagonal, dot},
};

const SOUND: usize = SoundVector::DIMENSIONS;

/// One track in one situation.
pub(super) struct Inputs {
    pub terms: [f32; TERMS],
    pub sound: Option<[f32; SOUND]>,
    pub factors: [f32; FACTORS],
}

/// The weights once the situation is known.
#[derive(Clone, Copy)]
pub(super) struct Weights {
    pub terms: [f32; TERMS],
    pub sound: [f32; SOUND],
}

impl Weights {
    pub(super) fn apply(&self, inputs: &Inputs) -> f32 {
        dot(&self.terms, &inputs.terms) + inputs.sound.map_or(0.0, |sound| dot(&self.sound, &sound))
    }
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Regression {
    settings: PersonalSettings,
    terms: Belief<TERMS>,
    sound: Belief<SOUND>,
    /// How the first terms' weights change with each factor.
    situated: [Belief<SITUATED_TERMS>; FACTORS],
}

impl Regression {
    pub(super) fn new(settings: PersonalSettings) -> Self {
        Self {
            terms: Belief::independent(&basis::term_variances(&settings)),
            sound: Belief::independent(&[settings.sound; SOUND]),
            situated: situated_variances(&settings).map(|variances| Belief::independent(&variances)),
            settings,
        }
    }

    pub(super) fn settings(&self) -> &PersonalSettings {
        &self.settings
    }

    pub(super) fn weights(&self, factors: &[f32; FACTORS]) -> Weights {
        let mut terms = *self.terms.mean();
        terms[MUMR_GENERAL] += self.settings.general_weight;
        terms[MUMR_SITUATED] += self.settings.situated_weight;
        for (belief, &factor) in self.situated.iter().zip(factors) {
            add_scaled(&mut terms.as_chunks_mut().0[0], factor, belief.mean());
        }
        Weights { terms, sound: *self.sound.mean() }
    }

    /// Learns its part of an `error` to which other causes add `other_variance`. Returns the error's whole variance.
    pub(super) fn observe(&mut self, inputs: &Inputs, error: f32, other_variance: f32) -> f32 {
        let mut variance = other_variance;
        let terms = covariance(&self.terms, &inputs.terms, &mut variance);
        let sound = inputs.sound.map(|sound| covariance(&self.sound, &sound, &mut variance));
        let situated: [_; FACTORS] = std::array::from_fn(|block| {
            let factor = inputs.factors[block];
            let products = || std::array::from_fn(|term| factor * inputs.terms[term]);
            (factor != 0.0).then(|| covariance(&self.situated[block], &products(), &mut variance))
        });

        self.terms.observe(&terms, variance, error);
        if let Some(sound) = sound {
            self.sound.observe(&sound, variance, error);
        }
        for (belief, covariance) in self.situated.iter_mut().zip(&situated) {
            if let Some(covariance) = covariance {
                belief.observe(covariance, variance, error);
            }
        }
        variance
    }

    pub(super) fn loosen(&mut self, share: f32) {
        self.terms.loosen(share, diagonal(&basis::term_variances(&self.settings)));
        self.sound.loosen(share, diagonal(&[self.settings.sound; SOUND]));
        for (belief, variances) in self.situated.iter_mut().zip(situated_variances(&self.settings)) {
            belief.loosen(share, diagonal(&variances));
        }
    }
}

/// A block's covariance with its own prediction, whose variance is added to `variance`.
fn covariance<const N: usize>(belief: &Belief<N>, inputs: &[f32; N], variance: &mut f32) -> [f32; N] {
    let covariance = belief.covariance_with(inputs);
    *variance += dot(&covariance, inputs).max(0.0);
    covariance
}

fn situated_variances(settings: &PersonalSettings) -> [[f32; SITUATED_TERMS]; FACTORS] {
    let terms = basis::term_variances(settings);
    basis::factor_shares(settings).map(|share| std::array::from_fn(|term| share * terms[term]))
}
