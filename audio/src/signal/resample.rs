use std::{borrow::Cow, f32::consts::PI};

use super::dot;

/// Filters are made for this many positions between two samples.
const PHASES: usize = 256;
/// A span that keeps all that can be heard.
pub(crate) const RESAMPLING_SPAN: usize = 16;

/// Changes the sample rate with a windowed sinc that spans about `span` samples at the lower rate.
pub(crate) fn resample(samples: &[f32], from: u32, to: u32, span: usize) -> Cow<'_, [f32]> {
    if from == to {
        return Cow::Borrowed(samples);
    }
    let stretch = (from as f32 / to as f32).max(1.0);
    let taps = ((span as f32 * stretch) as usize / 8).max(1) * 8;
    let phases = if from.is_multiple_of(to) { 1 } else { PHASES };
    let filters: Vec<f32> = (0..phases).flat_map(|phase| filter(taps, phase as f32 / phases as f32, stretch)).collect();

    // Positions are in fixed point, with 32 bits of fraction.
    let step = (u64::from(from) << 32) / u64::from(to);
    let count = (samples.len().saturating_sub(taps) as u64 * u64::from(to)) / u64::from(from);
    let at = |position: u64| {
        let (first, phase) = ((position >> 32) as usize, (((position & 0xffff_ffff) * phases as u64) >> 32) as usize);
        dot(&samples[first..first + taps], &filters[phase * taps..][..taps])
    };
    (0..count).map(|index| at(index * step)).collect()
}

fn filter(taps: usize, offset: f32, stretch: f32) -> Vec<f32> {
    let half = taps as f32 / 2.0;
    let weight = |tap: usize| {
        let distance = tap as f32 + 1.0 - half - offset;
        let angle = PI * distance / stretch;
        let sinc = if angle == 0.0 { 1.0 } else { angle.sin() / angle };
        sinc * (0.5 + 0.5 * (PI * distance / half).cos())
    };
    let gain: f32 = (0..taps).map(weight).sum();
    (0..taps).map(|tap| weight(tap) / gain).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::signal::deviation;

    fn tone(hertz: f32, rate: u32) -> Vec<f32> {
        (0..rate).map(|index| (2.0 * PI * hertz * index as f32 / rate as f32).sin()).collect()
    }

    #[test]
    fn a_tone_keeps_its_pitch_and_level() {
        for from in [8_000, 22_050, 48_000, 96_000] {
            let tone = tone(1_000.0, from);
            let output = resample(&tone, from, 44_100, 16);
            let cycles = output.array_windows().filter(|&&[a, b]| a < 0.0 && b >= 0.0).count();
            assert!((997..=1_000).contains(&cycles), "{cycles} cycles from {from} Hz");
            assert!((deviation(&output) - 0.707).abs() < 0.01);
        }
    }

    #[test]
    fn what_the_new_rate_cannot_hold_is_removed() {
        assert!(deviation(&resample(&tone(9_000.0, 44_100), 44_100, 11_025, 12)) < 0.005);
    }
}
