//! Onsets, and how they repeat.

use std::{array::from_fn, f32::consts::TAU, ops::Range, sync::LazyLock};

use super::{
    Descriptors,
    frames::{BANDS, FRAMES_PER_SECOND, Frames},
};
use crate::signal::{Stft, deviation, dot, hann, interpolate, mean, mean_of, peaks, quantiles, rough_log2, smooth};

/// Mel bands: bass to 250 Hz, the middle to 2.5 kHz, the rest, and all together.
const REGISTERS: [Range<usize>; 4] = [0..3, 3..16, 16..BANDS, 0..BANDS];
const ALL: usize = 3;
/// Five seconds, which is a bar at the slowest tempo.
const LAGS: usize = 500;
const SLOWEST_BPM: f32 = 50.0;
/// Tempi are tried in this many steps of a quarter of a per cent, up to 220 beats a minute.
const TEMPO_STEPS: usize = 596;
const TEMPO_CANDIDATES: usize = 10;

/// From a quick note to a slow bar.
const PATTERN_LAGS: Range<f32> = 8.0..490.0;
const PATTERN_STEPS: usize = 256;
const PATTERN_SCALES: usize = 20;
const BINS_A_SCALE: usize = 3;
/// About what chance gives, so that music without a pattern has no wild values.
const PATTERN_FLOOR: f32 = 0.3;

static PATTERN: LazyLock<Stft> = LazyLock::new(|| {
    let weights = hann(PATTERN_STEPS).zip(pattern_lags()).map(|(taper, lag)| taper * (lag / FRAMES_PER_SECOND).sqrt());
    Stft::new(weights, PATTERN_STEPS)
});

/// How alike each register's onsets are to themselves, by lag in frames.
#[derive(Clone)]
pub(super) struct Periodicity([[f32; LAGS]; REGISTERS.len()]);

pub(super) struct Rhythm {
    onsets: [Vec<f32>; REGISTERS.len()],
    pub(super) periodicity: Periodicity,
}

impl Rhythm {
    pub(super) fn of(frames: &Frames) -> Self {
        let level = frames.bands.iter().map(|band| mean(band)).sum::<f32>() / BANDS as f32;
        let rises = frames.bands.each_ref().map(|band| {
            // The floor keeps the flutter of a nearly empty band from counting as onsets.
            let floor = 0.1 * mean(band) + 1e-4 * level;
            let levels: Vec<f32> = band.iter().map(|power| rough_log2(power + floor)).collect();
            levels.array_windows().map(|[a, b, _, d]| (d - a.max(*b)).max(0.0)).collect::<Vec<f32>>()
        });
        let onsets = REGISTERS.map(|bands| {
            let rise = |frame| rises[bands.clone()].iter().map(|band| band[frame]).sum::<f32>() / bands.len() as f32;
            (0..rises[0].len()).map(rise).collect::<Vec<f32>>()
        });
        Self { periodicity: Periodicity(onsets.each_ref().map(|onsets| autocorrelation(onsets))), onsets }
    }

    pub(super) fn describe(&self, out: &mut Descriptors) {
        for (onsets, likeness) in self.onsets.iter().zip(&self.periodicity.0) {
            let [median, high] = quantiles(onsets, [0.5, 0.95]);
            let strong = peaks(&smooth(onsets, 2)).filter(|&(_, height)| height > 0.5).count();
            out.colour.extend([mean(onsets), deviation(onsets), median, high].map(|value| (value + 0.01).ln()));
            out.colour.push((strong as f32 * FRAMES_PER_SECOND / onsets.len() as f32).sqrt());
            for lags in [10..30, 30..100, 100..LAGS] {
                out.motion.push(likeness[lags].iter().copied().fold(0.0, f32::max));
            }
            out.motion.push((mean_of(&likeness[20..], |value| value * value) + 1e-4).ln());
        }
        for likeness in &self.periodicity.0[..ALL] {
            describe_pattern(likeness, &mut out.colour);
        }
    }
}

/// The scale transform of an autocorrelation, which tells a shuffle from a backbeat at any tempo.
///
/// On a logarithmic axis of lags, another tempo is only a shift, and a spectrum's size is blind to shifts.
fn describe_pattern(likeness: &[f32], out: &mut Vec<f32>) {
    let stretched: Vec<f32> = pattern_lags().map(|lag| interpolate(likeness, lag)).collect();
    PATTERN.for_each(&stretched, |_, power| {
        let scales = power[1..].chunks(BINS_A_SCALE).take(PATTERN_SCALES);
        out.extend(scales.map(|bins| (mean(bins).sqrt() + PATTERN_FLOOR).ln()));
    });
}

fn pattern_lags() -> impl Iterator<Item = f32> {
    let Range { start, end } = PATTERN_LAGS;
    (0..PATTERN_STEPS).map(move |step| start * (end / start).powf(step as f32 / (PATTERN_STEPS - 1) as f32))
}

fn autocorrelation(onsets: &[f32]) -> [f32; LAGS] {
    let centred: Vec<f32> =
        smooth(onsets, 1).iter().zip(smooth(onsets, 50)).map(|(now, around)| now - around).collect();
    // The floor keeps the faint ripple of a held note from passing for a pulse.
    let power = mean_of(&centred, |value| value * value) + 1e-4;
    from_fn(|lag| match centred.len().checked_sub(lag) {
        // Lags with little overlap are mostly chance, so they are not scaled up in full.
        Some(overlap) => dot(&centred, &centred[lag..]) / (power * overlap.max(centred.len() / 2) as f32),
        None => 0.0,
    })
}

impl Periodicity {
    pub(super) fn mean_of(parts: &[&Self]) -> Self {
        let count = parts.len() as f32;
        Self(from_fn(|register| from_fn(|lag| parts.iter().map(|part| part.0[register][lag]).sum::<f32>() / count)))
    }

    /// How regularly onsets recur, from 0 to 1.
    pub(super) fn regularity(&self) -> f32 {
        self.0[ALL][25..].iter().copied().fold(0.0, f32::max).min(1.0)
    }

    /// The tempi at which onsets recur best, each with the evidence that it is the beat.
    pub(super) fn tempi(&self) -> Vec<(f32, Vec<f32>)> {
        let bpm_at = |step: f32| SLOWEST_BPM * 1.0025_f32.powf(step);
        let support = |step| (1..=4).map(|beats| self.at(ALL, bpm_at(step as f32), beats as f32)).sum();
        let support: Vec<f32> = (0..TEMPO_STEPS).map(support).collect();
        let mut best: Vec<(f32, f32)> = peaks(&support).collect();
        best.sort_unstable_by(|a, b| b.1.total_cmp(&a.1));
        best.iter().take(TEMPO_CANDIDATES).map(|&(step, _)| (bpm_at(step), self.evidence(bpm_at(step)))).collect()
    }

    fn evidence(&self, bpm: f32) -> Vec<f32> {
        let octaves = (bpm / 120.0).log2();
        let mut evidence = vec![octaves, octaves * octaves];
        for register in 0..REGISTERS.len() {
            // Relative to the best lag, so that a faint pulse is read like a firm one.
            let best = self.0[register][20..].iter().copied().fold(0.1, f32::max);
            let repeats = [0.25, 1.0 / 3.0, 0.5, 1.0, 1.5, 2.0, 3.0, 4.0].map(|beats| self.at(register, bpm, beats));
            let swings = [0.5, 1.0, 2.0, 4.0].map(|multiple| self.swing(register, bpm * multiple));
            evidence.extend(repeats.map(|repeat| repeat / best));
            evidence.extend(swings.map(|swing| (swing / best).max(0.0).sqrt()));
        }
        evidence
    }

    fn at(&self, register: usize, bpm: f32, beats: f32) -> f32 {
        interpolate(&self.0[register], beats * 60.0 * FRAMES_PER_SECOND / bpm)
    }

    /// The onsets' spectrum at one rate. Unlike the autocorrelation, it is blind to slower multiples.
    fn swing(&self, register: usize, bpm: f32) -> f32 {
        let step = TAU * bpm / (60.0 * FRAMES_PER_SECOND);
        let term = |(lag, likeness): (usize, &f32)| likeness * (step * lag as f32).cos() * (LAGS - lag) as f32;
        self.0[register].iter().enumerate().map(term).sum::<f32>() * 4.0 / (LAGS * LAGS) as f32
    }
}
