//! Pitch classes and chords, from long frames.

use std::{array::from_fn, f32::consts::TAU, ops::Range, sync::LazyLock};

use super::{
    Descriptors, LOW_RATE,
    key::{Chroma, Profile, best_key_fits},
};
use crate::signal::{Stft, TINY, cosine, deviation, dot, hann, mean, peakiness, peaks};

/// 370 ms, long enough to tell semitones apart in the bass.
const WINDOW: usize = 4096;
const HOP: usize = 1024;
const BIN_HERTZ: f32 = LOW_RATE as f32 / WINDOW as f32;
/// From 43 Hz to 2.8 kHz.
const OCTAVE_BINS: [Range<usize>; 6] = [16..32, 32..64, 64..128, 128..256, 256..512, 512..1024];
const MIDDLE_OCTAVE: usize = 2;
/// The MIDI notes at which the middle and high registers begin.
const REGISTERS: [f32; 2] = [52.0, 79.0];
/// A partial counts by how far it stands over the mean of the bins this near.
const BACKGROUND_BINS: usize = 12;

static STFT: LazyLock<Stft> = LazyLock::new(|| Stft::new(hann(WINDOW), HOP));

pub(super) struct Tonality {
    /// Each frame's chroma, of unit length.
    frames: Vec<Chroma>,
    pub(super) profile: Profile,
    /// From 0 for noise to 1 when every partial lies on one grid of semitones.
    pub(super) in_tune: f32,
    /// How well the best major and the best minor triad fit each frame.
    triads: [Vec<f32>; 2],
    peakiness: [Vec<f32>; OCTAVE_BINS.len()],
    steadiness: [Vec<f32>; OCTAVE_BINS.len()],
}

impl Tonality {
    pub(super) fn of(samples: &[f32]) -> Self {
        let mut tonality = Self {
            frames: Vec::new(),
            profile: Profile::default(),
            in_tune: 0.0,
            triads: Default::default(),
            peakiness: Default::default(),
            steadiness: Default::default(),
        };
        let (mut partials, mut before) = (Vec::new(), vec![0.0; WINDOW / 2]);
        STFT.for_each(samples, |_, power| {
            let magnitudes: Vec<f32> = power[..1024 + 2 * BACKGROUND_BINS].iter().map(|power| power.sqrt()).collect();
            for (octave, bins) in OCTAVE_BINS.into_iter().enumerate() {
                tonality.peakiness[octave].push(peakiness(&power[bins.clone()]));
                tonality.steadiness[octave].push(cosine(&magnitudes[bins.clone()], &before[bins]));
            }
            partials.push(partials_of(&magnitudes));
            before = magnitudes;
        });

        let (mut x, mut y, mut total) = (0.0, 0.0, TINY);
        for &(note, strength) in partials.iter().flatten() {
            let (sin, cos) = (TAU * note.fract()).sin_cos();
            (x, y, total) = (x + strength * cos, y + strength * sin, total + strength);
        }
        tonality.in_tune = x.hypot(y) / total;
        partials.iter().for_each(|frame| tonality.add_frame(frame, y.atan2(x) / TAU));
        tonality
    }

    fn add_frame(&mut self, partials: &[(f32, f32)], tuning: f32) {
        let mut registers = [Chroma::default(); 3];
        for &(note, strength) in partials {
            let nearest = (note - tuning + 0.5) as usize;
            let on_pitch = 1.0 - 4.0 * (note - tuning - nearest as f32).powi(2);
            registers[REGISTERS.partition_point(|&first| first <= note)][nearest % 12] += strength * on_pitch;
        }
        let chroma: Chroma = from_fn(|class| registers.iter().map(|register| register[class]).sum());
        let length = dot(&chroma, &chroma).sqrt() + TINY;
        let chroma = chroma.map(|strength| strength / length);
        for (total, strength) in self.profile.registers.as_flattened_mut().iter_mut().zip(registers.as_flattened()) {
            *total += strength / length;
        }

        let [major, minor] = [4, 3].map(|third| {
            let fit =
                |root: usize| (chroma[root] + chroma[(root + third) % 12] + chroma[(root + 7) % 12]) / 3_f32.sqrt();
            (0..12).map(|root| (root, fit(root))).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
        });
        let (quality, (root, fit)) = if major.1 >= minor.1 { (0, major) } else { (1, minor) };
        self.profile.chords[quality][root] += fit * fit;
        self.triads[0].push(major.1);
        self.triads[1].push(minor.1);
        self.frames.push(chroma);
    }

    /// The share of the pitched sound that plain triads explain: 1 is simple harmony.
    pub(super) fn simplicity(&self) -> f32 {
        // A triad holds a quarter of a flat chroma.
        let share = self.profile.chords.as_flattened().iter().sum::<f32>() / self.frames.len().max(1) as f32;
        ((share - 0.25) / 0.75).clamp(0.0, 1.0)
    }

    /// How far partials stand out of the spectrum, in whichever octave above 170 Hz they do so most.
    pub(super) fn middle_peakiness(&self) -> f32 {
        self.peakiness[MIDDLE_OCTAVE..].iter().map(|series| mean(series)).fold(0.0, f32::max)
    }

    /// Appends descriptors. None depends on the key.
    pub(super) fn describe(&self, out: &mut Descriptors) {
        let over_frames = |measure: &dyn Fn(&Chroma) -> f32| self.frames.iter().map(measure).collect::<Vec<_>>();
        let overall: Chroma = from_fn(|class| mean(&over_frames(&|chroma| chroma[class])));
        for interval in 1..=6 {
            let together = |chroma: &Chroma| dot(chroma, &from_fn::<_, 12, _>(|class| chroma[(class + interval) % 12]));
            out.colour.extend([mean(&over_frames(&together)), together(&overall) / (dot(&overall, &overall) + TINY)]);
        }
        for lag in [1, 3, 8, 20] {
            let pairs = self.frames.iter().zip(self.frames.iter().skip(lag.min(self.frames.len() / 2)));
            let likeness: Vec<f32> = pairs.map(|(a, b)| dot(a, b)).collect();
            out.motion.extend([(1.01 - mean(&likeness)).ln(), deviation(&likeness)]);
        }
        let [major, minor] = &self.triads;
        let [major_share, minor_share] = self.profile.chords.map(|chords| mean(&chords));
        out.colour.extend([mean(major) - mean(minor), major_share / (major_share + minor_share + TINY)]);
        out.motion.extend([self.simplicity(), self.in_tune]);
        out.colour.push(deviation(&overall));
        let [major, minor] = best_key_fits(&overall);
        out.colour.extend([major.max(minor), major - minor]);
        let summary = |series: &Vec<f32>| [mean(series), deviation(series)];
        out.colour.extend(self.peakiness.iter().flat_map(summary));
        out.motion.extend(self.steadiness.iter().flat_map(summary));
    }
}

/// The spectral peaks that stand out, as fractional MIDI notes and strengths.
fn partials_of(magnitudes: &[f32]) -> Vec<(f32, f32)> {
    let bins = OCTAVE_BINS[0].start..OCTAVE_BINS[5].end;
    let mut backgrounds = vec![0.0; bins.len()];
    for first in bins.start - BACKGROUND_BINS..=bins.start + BACKGROUND_BINS {
        backgrounds.iter_mut().zip(&magnitudes[first..]).for_each(|(sum, magnitude)| *sum += magnitude);
    }
    let threshold = 1.5 / (2 * BACKGROUND_BINS + 1) as f32;
    let excess = magnitudes[bins.clone()].iter().zip(backgrounds).map(|(magnitude, sum)| magnitude - threshold * sum);
    let excess: Vec<f32> = excess.collect();
    let note = |index: f32| 69.0 + 12.0 * ((index + bins.start as f32) * BIN_HERTZ / 440.0).log2();
    let standing = peaks(&magnitudes[bins.clone()]).map(|(index, _)| (index, excess[(index + 0.5) as usize]));
    standing.filter(|&(_, excess)| excess > 0.0).map(|(index, excess)| (note(index), excess.sqrt())).collect()
}
