//! Measurements of a track that involve no fitted numbers.

mod descriptors;
mod frames;
mod key;
mod pitch;
mod rhythm;
mod timbre;
mod tonality;

use tactus_types::Feature;

pub use self::descriptors::Reach;
use self::{
    descriptors::Descriptors,
    frames::{Frames, SAMPLE_RATE},
    key::Profile,
    rhythm::{Periodicity, Rhythm},
    tonality::Tonality,
};
use crate::{
    AudioError,
    signal::{RESAMPLING_SPAN, deviation, dot, mean, mean_change, resample, smooth},
};

/// Pitch needs nothing over 5 kHz.
const LOW_RATE: u32 = SAMPLE_RATE / 4;
/// A mean square of -70 dB.
const SILENCE: f32 = 1e-7;
/// Less audio than this holds too few beats for a tempo.
const TEMPO_SECONDS: f64 = 4.0;
const FAINTEST_PULSE: f32 = 0.05;
/// White noise stays under these two, and so has neither tempo nor key.
const FAINTEST_PULSE_IN_NOISE: f32 = 0.25;
const FAINTEST_TUNING: f32 = 0.04;
/// The spectrum of noise has a peakiness of 0.8, and one note raises it past this.
const SMOOTHEST_MUSIC: f32 = 1.15;
/// The deviation of the level, as a share of its mean. Even a wall of guitars has a tenth.
const STEADIEST_MUSIC: f32 = 0.03;

/// A musical key.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Key {
    /// The pitch class, from 0 for C.
    pub tonic: u8,
    /// Major, or else minor.
    pub major: bool,
}

/// One possible answer, with the evidence that a [`Model`](crate::model::Model) weighs.
#[derive(Debug, Clone)]
pub struct Candidate<T> {
    /// The answer.
    pub value: T,
    /// Of one length and meaning for all candidates of a kind.
    pub evidence: Vec<f32>,
}

/// What was measured in a track's audible excerpts, of which there is at least one.
#[derive(Clone)]
pub struct Sound {
    duration: f64,
    heard_seconds: f64,
    excerpts: Vec<Excerpt>,
}

#[derive(Clone)]
struct Excerpt {
    descriptors: Vec<f32>,
    periodicity: Periodicity,
    profile: Profile,
    in_tune: f32,
    peakiness: f32,
    simplicity: f32,
    /// K-weighted power of 400 ms blocks, as if played on two loudspeakers.
    blocks: Vec<f32>,
    pitch: Vec<f32>,
    auditory: Vec<f32>,
    rms: Vec<f32>,
    sharpness: Vec<f32>,
    zero_crossings: Vec<f32>,
}

impl Sound {
    pub(crate) const SHORTEST_SECONDS: f64 = 0.5;

    pub(crate) fn new(duration: f64) -> Self {
        Self { duration, heard_seconds: 0.0, excerpts: Vec::new() }
    }

    /// Measures one excerpt. `channel_energy` is what its channels held, on average, before the mix.
    pub(crate) fn hear(&mut self, mono: &[f32], sample_rate: u32, channel_energy: f64) {
        let seconds = mono.len() as f64 / f64::from(sample_rate);
        if seconds < 0.9 * Self::SHORTEST_SECONDS {
            return;
        }
        self.heard_seconds += seconds;
        if deviation(mono).powi(2) < SILENCE {
            return;
        }
        let stereo_gain = 2.0 * channel_energy as f32 / dot(mono, mono);
        let samples = resample(mono, sample_rate, SAMPLE_RATE, RESAMPLING_SPAN);
        let low = resample(&samples, SAMPLE_RATE, LOW_RATE, 8);
        let (frames, tonality, pitch) = (Frames::of(&samples), Tonality::of(&low), pitch::contour(&low));
        let rhythm = Rhythm::of(&frames);

        let mut descriptors = Descriptors::default();
        timbre::describe(&frames, &mut descriptors);
        rhythm.describe(&mut descriptors);
        tonality.describe(&mut descriptors);
        let octaves: Vec<f32> = pitch.iter().map(|hertz| (hertz / 120.0).log2()).collect();
        descriptors.motion.extend([pitch.len() as f32 / seconds as f32, mean_change(&octaves, 1).sqrt()]);
        descriptors.colour.extend([mean(&octaves), deviation(&octaves)]);

        self.excerpts.push(Excerpt {
            descriptors: descriptors.joined(),
            periodicity: rhythm.periodicity,
            in_tune: tonality.in_tune,
            peakiness: tonality.middle_peakiness(),
            simplicity: tonality.simplicity(),
            profile: tonality.profile,
            blocks: frames.weighted_power.windows(40).step_by(10).map(|block| stereo_gain * mean(block)).collect(),
            pitch,
            auditory: smooth(&frames.auditory, 1),
            rms: smooth(&frames.rms, 1),
            sharpness: smooth(&frames.sharpness, 1),
            zero_crossings: smooth(&frames.zero_crossings, 1),
        });
    }

    pub(crate) fn audible(self) -> Result<Self, AudioError> {
        match self.excerpts[..] {
            [] if self.heard_seconds == 0.0 => Err(AudioError::TooShort),
            [] => Err(AudioError::Silent),
            _ => Ok(self),
        }
    }

    /// Each excerpt as a track of its own.
    pub fn parts(&self) -> impl Iterator<Item = Self> {
        self.excerpts.iter().map(|excerpt| Self { excerpts: vec![excerpt.clone()], ..*self })
    }

    /// Each excerpt's descriptors of timbre, rhythm and harmony, in the order of [`Reach`].
    pub fn descriptors(&self) -> impl Iterator<Item = &[f32]> {
        self.excerpts.iter().map(|excerpt| &excerpt.descriptors[..])
    }

    /// Tempi in beats a minute. There are none without a pulse.
    pub fn tempi(&self) -> Vec<Candidate<f32>> {
        let faintest = if self.is_pitched() { FAINTEST_PULSE } else { FAINTEST_PULSE_IN_NOISE };
        if self.heard_seconds < TEMPO_SECONDS || self.mean(|excerpt| excerpt.periodicity.regularity()) < faintest {
            return Vec::new();
        }
        let parts: Vec<_> = self.excerpts.iter().map(|excerpt| &excerpt.periodicity).collect();
        Periodicity::mean_of(&parts)
            .tempi()
            .into_iter()
            .map(|(value, evidence)| Candidate { value, evidence })
            .collect()
    }

    /// All 24 keys, or none if nothing is pitched.
    pub fn keys(&self) -> Vec<Candidate<Key>> {
        if !self.is_pitched() {
            return Vec::new();
        }
        Profile::sum_of(self.excerpts.iter().map(|excerpt| &excerpt.profile)).keys()
    }

    /// Loudness in LUFS, gated as in ITU-R BS.1770. Mono counts as two equal channels.
    pub fn lufs(&self) -> f32 {
        let mut blocks = self.joined(|excerpt| &excerpt.blocks);
        blocks.retain(|&power| power > SILENCE);
        let gate = 0.1 * mean(&blocks);
        blocks.retain(|&power| power > gate);
        10.0 * mean(&blocks).max(SILENCE).log10() - 0.691
    }

    /// The features that need no model.
    pub(crate) fn measured(&self) -> Vec<(Feature, f32)> {
        let (sharpness, crossings) = (self.joined(|e| &e.sharpness), self.joined(|e| &e.zero_crossings));
        let mut features = vec![
            (Feature::Duration, self.duration as f32),
            (Feature::Harmony, self.mean(|excerpt| excerpt.simplicity)),
            (Feature::Rhythm, self.mean(|excerpt| excerpt.periodicity.regularity())),
            (Feature::AuditoryDeviation, deviation(&self.joined(|excerpt| &excerpt.auditory))),
            (Feature::RmsDeviation, deviation(&self.joined(|excerpt| &excerpt.rms))),
            (Feature::SharpnessMean, mean(&sharpness)),
            (Feature::SharpnessDeviation, deviation(&sharpness)),
            (Feature::ZeroCrossingMean, mean(&crossings)),
            (Feature::ZeroCrossingDeviation, deviation(&crossings)),
        ];
        let pitch = self.joined(|excerpt| &excerpt.pitch);
        if !pitch.is_empty() {
            features.extend([(Feature::PitchMean, mean(&pitch)), (Feature::PitchDeviation, deviation(&pitch))]);
        }
        features
    }

    pub(crate) fn seconds(&self) -> f64 {
        self.duration
    }

    /// Whether no excerpt has a note or a pulse, as in rain, surf or a fan.
    pub(crate) fn is_hiss(&self) -> bool {
        let has_no_pulse = |excerpt: &Excerpt| excerpt.periodicity.regularity() < FAINTEST_PULSE_IN_NOISE;
        self.excerpts.iter().all(|excerpt| excerpt.peakiness < SMOOTHEST_MUSIC && has_no_pulse(excerpt))
    }

    /// Whether the level never moves, as in a test tone.
    pub(crate) fn is_unchanging(&self) -> bool {
        let levels = self.joined(|excerpt| &excerpt.rms);
        deviation(&levels) < STEADIEST_MUSIC * mean(&levels)
    }

    fn is_pitched(&self) -> bool {
        self.mean(|excerpt| excerpt.in_tune) >= FAINTEST_TUNING
    }

    fn mean(&self, measure: impl Fn(&Excerpt) -> f32) -> f32 {
        self.excerpts.iter().map(measure).sum::<f32>() / self.excerpts.len() as f32
    }

    fn joined(&self, series: impl Fn(&Excerpt) -> &Vec<f32>) -> Vec<f32> {
        self.excerpts.iter().flat_map(series).copied().collect()
    }
}
