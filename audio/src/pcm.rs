//! Choosing excerpts, and cutting them out of decoded audio.

use std::ops::{Range, RangeInclusive};

use tactus_types::Feature;
use xxhash_rust::xxh3::Xxh3;

use crate::{
    Analysis, AudioError, Tags,
    model::Model,
    signal::{RESAMPLING_SPAN, dot, resample},
    sound::Sound,
};

/// The length of the clips that the mood model was fitted on.
const EXCERPT_SECONDS: f64 = 10.0;
const EXCERPTS: usize = 4;
const SAMPLE_RATES: RangeInclusive<u32> = 4_000..=384_000;
const CHANNELS: RangeInclusive<u16> = 1..=32;
/// Floating-point audio may pass full scale, but 18 dB over it is noise from a damaged file.
const LARGEST_SAMPLE: f32 = 8.0;

/// How much of a track to hear.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Coverage {
    /// The middle ten seconds of each quarter, or all of a track of up to 40 seconds.
    Excerpts,
    /// All of it, to check the excerpts against.
    Whole,
}

impl Coverage {
    fn ranges(self, duration: f64) -> Vec<Range<f64>> {
        let blocks = ((duration / EXCERPT_SECONDS).round() as usize).max(1);
        let count = if self == Self::Whole { blocks } else { blocks.min(EXCERPTS) };
        let part = duration / count as f64;
        let length = if part < 1.5 * EXCERPT_SECONDS && count < EXCERPTS { part } else { part.min(EXCERPT_SECONDS) };
        (0..count).map(|index| (index as f64 + 0.5) * part - length / 2.0).map(|start| start..start + length).collect()
    }
}

/// The layout of interleaved samples.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PcmFormat {
    /// Frames a second, from 4,000 to 384,000.
    pub sample_rate: u32,
    /// Samples in a frame, from 1 to 32.
    pub channels: u16,
}

/// A PCM sample: `i16`, or `f32` with full scale at 1.
pub trait Sample: Copy {
    /// The value, with full scale at 1.
    fn level(self) -> f32;
}

impl Sample for i16 {
    fn level(self) -> f32 {
        f32::from(self) / 32_768.0
    }
}

impl Sample for f32 {
    fn level(self) -> f32 {
        if self.abs() <= LARGEST_SAMPLE { self } else { 0.0 }
    }
}

/// Analyses audio from any decoder, such as Android's `MediaCodec`.
///
/// For each range of [`Self::wanted`], in order, seek to it or a little before, and [`Self::push`]
/// buffers until its end. Then call [`Self::finish`]. Pushing the whole track gives the same result.
pub struct PcmAnalyzer {
    wanted: Vec<Range<f64>>,
    /// The index in `wanted` of the excerpt that `mono` collects.
    current: usize,
    mono: Vec<f32>,
    sample_rate: u32,
    /// The excerpt's energy in each channel, on average. Mixing to mono loses some of it.
    channel_energy: f64,
    sound: Sound,
    hash: Xxh3,
}

impl PcmAnalyzer {
    /// Starts on a track of this many seconds. Refuses one of under half a second or over a week.
    pub fn new(duration_seconds: f64) -> Result<Self, AudioError> {
        Self::covering(duration_seconds, Coverage::Excerpts)
    }

    pub(crate) fn covering(duration: f64, coverage: Coverage) -> Result<Self, AudioError> {
        if !Feature::Duration.range().contains(&(duration as f32)) {
            return Err(AudioError::Unsupported("the length must be known, and at most a week".into()));
        }
        if duration < Sound::SHORTEST_SECONDS {
            return Err(AudioError::TooShort);
        }
        Ok(Self {
            wanted: coverage.ranges(duration),
            current: 0,
            mono: Vec::new(),
            sample_rate: 0,
            channel_energy: 0.0,
            sound: Sound::new(duration),
            hash: Xxh3::new(),
        })
    }

    /// The stretches to decode, in seconds from the start: at most four, in order.
    pub fn wanted(&self) -> &[Range<f64>] {
        &self.wanted
    }

    /// Takes interleaved samples that begin at `start_seconds`, and keeps those that are wanted.
    pub fn push<S: Sample>(&mut self, start_seconds: f64, format: PcmFormat, samples: &[S]) -> Result<(), AudioError> {
        let PcmFormat { sample_rate, channels } = format;
        if !SAMPLE_RATES.contains(&sample_rate) || !CHANNELS.contains(&channels) {
            return Err(AudioError::Unsupported(format!(
                "{channels} channels at {sample_rate} Hz; the limits are 1 to 32 channels and 4 to 384 kHz"
            )));
        }
        if sample_rate != self.sample_rate && !self.mono.is_empty() {
            self.mono = resample(&self.mono, self.sample_rate, sample_rate, RESAMPLING_SPAN).into_owned();
            self.channel_energy *= f64::from(sample_rate) / f64::from(self.sample_rate);
        }
        self.sample_rate = sample_rate;

        let (rate, channels) = (f64::from(sample_rate), usize::from(channels));
        let frames = samples.len() / channels;
        let frame_at = |seconds: f64| (((seconds - start_seconds) * rate).round() as usize).min(frames);
        while let Some(range) = self.wanted.get(self.current).cloned() {
            let length = ((range.end - range.start) * rate) as usize;
            let first = frame_at(range.start);
            if first == frames {
                break;
            }
            // Counting frames, and not trusting each buffer's time, keeps an excerpt free of clicks.
            if start_seconds < range.end {
                let count = (length - self.mono.len()).min(frames - first);
                self.mono.reserve_exact(length - self.mono.len());
                self.mix(&samples[first * channels..(first + count) * channels], channels);
                if self.mono.len() < length {
                    break;
                }
            }
            self.close_excerpt();
        }
        Ok(())
    }

    /// The features of what was pushed.
    pub fn finish(mut self) -> Result<Analysis, AudioError> {
        self.close_excerpt();
        let fingerprint = format!("{:032x}", self.hash.digest128());
        Ok(Model::embedded().analysis(&self.into_sound()?, Tags::default(), fingerprint, None))
    }

    pub(crate) fn into_sound(mut self) -> Result<Sound, AudioError> {
        self.close_excerpt();
        self.sound.audible()
    }

    fn mix<S: Sample>(&mut self, samples: &[S], channels: usize) {
        let levels: Vec<f32> = samples.iter().map(|sample| sample.level()).collect();
        self.channel_energy += f64::from(dot(&levels, &levels)) / channels as f64;
        match channels {
            1 => self.mono.extend(levels),
            2 => self.mono.extend(levels.as_chunks().0.iter().map(|[left, right]| 0.5 * (left + right))),
            _ => self.mono.extend(levels.chunks(channels).map(|frame| frame.iter().sum::<f32>() / channels as f32)),
        }
    }

    fn close_excerpt(&mut self) {
        if !self.mono.is_empty() {
            // A prime stride, so that no steady tone is always met at its zero.
            self.mono.iter().step_by(101).for_each(|sample| self.hash.update(&sample.to_le_bytes()));
            self.sound.hear(&self.mono, self.sample_rate, self.channel_energy);
        }
        self.mono.clear();
        self.channel_energy = 0.0;
        self.current += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_track_is_heard_in_the_middle_of_each_quarter() {
        assert_eq!(Coverage::Excerpts.ranges(240.0), [25.0..35.0, 85.0..95.0, 145.0..155.0, 205.0..215.0]);
        assert_eq!(Coverage::Whole.ranges(240.0).len(), 24);
    }

    #[test]
    fn a_short_track_is_heard_whole() {
        assert_eq!(Coverage::Excerpts.ranges(24.0), [0.0..12.0, 12.0..24.0]);
        assert_eq!(Coverage::Excerpts.ranges(36.0), [0.0..9.0, 9.0..18.0, 18.0..27.0, 27.0..36.0]);
    }
}
