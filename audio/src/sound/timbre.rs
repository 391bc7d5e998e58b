//! Descriptors of tone colour and its movement.
//!
//! None depends on the volume: a quieter copy of a song has the same mood.

use std::{f32::consts::PI, ops::Range, sync::LazyLock};

use super::{
    Descriptors,
    frames::{BANDS, Frames},
};
use crate::signal::{Stft, TINY, deviation, hann, mean, mean_change, mean_of, quantiles, rough_log2};

const CEPSTRAL_COEFFICIENTS: usize = 13;
const BAND_GROUPS: [Range<usize>; 6] = [0..2, 2..6, 6..11, 11..17, 17..23, 23..BANDS];
/// Those of the groups from 200 Hz to 2.8 kHz.
const VOICE_BANDS: Range<usize> = 2..17;
const MODULATION_FRAMES: usize = 256;
/// Octaves of the rate at which a band's level swings, from 0.4 to 25 Hz.
const MODULATION_BINS: [Range<usize>; 6] = [1..3, 3..5, 5..9, 9..17, 17..33, 33..65];

static MODULATION: LazyLock<Stft> = LazyLock::new(|| Stft::new(hann(MODULATION_FRAMES), MODULATION_FRAMES / 4));

pub(super) fn describe(frames: &Frames, out: &mut Descriptors) {
    let power = frames.bands.iter().map(|band| mean(band)).sum::<f32>() / BANDS as f32 + TINY;
    let [level, changes @ ..] = level_and_changes(&frames.rms, power.sqrt());
    out.motion.extend(changes);
    out.colour.push(level);
    out.colour.extend(level_and_changes(&frames.auditory, power.powf(0.33)));
    out.treble
        .extend([&frames.sharpness, &frames.zero_crossings].map(|series| level_and_changes(series, 1.0)).concat());
    for series in &frames.peakiness {
        out.colour.extend([mean(series), deviation(series)]);
    }

    // The floor is 60 dB under the mean, so that digital silence is no outlier.
    let levels =
        frames.bands.each_ref().map(|band| band.iter().map(|now| rough_log2(now / power + 1e-6)).collect::<Vec<_>>());
    for order in 0..CEPSTRAL_COEFFICIENTS {
        let cepstral = mix(&levels, |band| (PI * order as f32 * (band as f32 + 0.5) / BANDS as f32).cos());
        out.colour.extend([
            mean(&cepstral),
            (deviation(&cepstral) + 0.01).ln(),
            (mean_change(&cepstral, 3) + 0.01).ln(),
        ]);
    }
    for bands in BAND_GROUPS {
        let first_band = bands.start;
        let level = mix(&levels[bands.clone()], |_| 1.0);
        let steps: Vec<f32> = level.array_windows().map(|[a, _, _, d]| d - a).collect();
        // Struck sounds rise faster than they fall.
        let skew = mean_of(&steps, |step| step.powi(3)) / (deviation(&steps).powi(3) + 1e-3);
        let loudness =
            frames.bands[bands].iter().map(|band| band.iter().map(|now| (now / power).sqrt().sqrt()).collect());
        let flux: f32 = loudness.map(|band: Vec<f32>| mean_change(&band, 2)).sum();
        out.colour.extend([mean(&level), skew.asinh(), flux.sqrt()]);
        let is_voice = VOICE_BANDS.contains(&first_band);
        if is_voice { &mut out.motion } else { &mut out.colour }.extend(modulation(level));
    }
}

/// The logarithms of a series' mean in `unit`s, and of four measures of its spread, as shares of that mean.
fn level_and_changes(series: &[f32], unit: f32) -> [f32; 5] {
    // Sharpness is below zero when all the sound is under 50 Hz.
    let level = mean(series).max(0.0) + TINY;
    let [low, high] = quantiles(series, [0.1, 0.9]);
    let relative = |value: f32| (value.max(0.0) / level + 0.01).ln();
    let [spread, change, low, high] = [deviation(series), mean_change(series, 2), low, high].map(relative);
    [(level / unit + 1e-3).ln(), spread, change, low, high]
}

/// The mean over bands of each frame's weighted levels.
fn mix(bands: &[Vec<f32>], weight: impl Fn(usize) -> f32) -> Vec<f32> {
    let mut mixed = vec![0.0; bands[0].len()];
    for (index, band) in bands.iter().enumerate() {
        let weight = weight(index) / bands.len() as f32;
        mixed.iter_mut().zip(band).for_each(|(sum, level)| *sum += weight * level);
    }
    mixed
}

fn modulation(mut level: Vec<f32>) -> [f32; MODULATION_BINS.len()] {
    let centre = mean(&level);
    level.iter_mut().for_each(|level| *level -= centre);
    level.resize(level.len().max(MODULATION_FRAMES), 0.0);
    let mut octaves: [Vec<f32>; MODULATION_BINS.len()] = Default::default();
    MODULATION.for_each(&level, |_, power| {
        octaves.iter_mut().zip(MODULATION_BINS).for_each(|(octave, bins)| octave.push(mean(&power[bins])));
    });
    octaves.map(|octave| mean_of(&octave, f32::ln_1p))
}
