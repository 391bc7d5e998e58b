//! Features of sounds whose truth is known.

use std::f64::consts::TAU;

use tactus_audio::{AudioError, PcmAnalyzer, PcmFormat, model::Model};
use tactus_types::{Feature, TrackFeatures};

use crate::synth::{RATE, SONG, Song, analyze, noise, signal};

fn features(samples: &[f32], rate: u32) -> TrackFeatures {
    analyze(samples, rate).unwrap().features
}

#[track_caller]
fn assert_near(features: &TrackFeatures, feature: Feature, expected: f32, tolerance: f32) {
    let found = features.get(feature).unwrap();
    assert!((found - expected).abs() <= tolerance, "{feature:?} is {found}, not {expected}");
}

#[test]
fn tempo_key_and_mode_are_those_played() {
    for (bpm, tonic, major) in [(84.0, 0, true), (100.0, 9, false), (128.0, 6, true), (143.0, 2, false)] {
        let found = features(&Song { bpm, tonic, major }.play(12.0, RATE), RATE);
        assert_near(&found, Feature::Tempo, bpm as f32, 1.0);
        assert_near(&found, Feature::Key, tonic.into(), 0.0);
        assert_near(&found, Feature::Mode, major.into(), 0.0);
    }
}

#[test]
fn a_tone_has_its_pitch_and_the_loudness_that_the_standard_gives() {
    let tone = |hertz: f64| features(&signal(3.0, 48_000, |time| 0.1 * (TAU * hertz * time).sin()), 48_000);
    // BS.1770: a 997 Hz sine on both channels reads its own peak level.
    assert_near(&tone(997.0), Feature::Loudness, Model::embedded().loudness_offset - 20.0, 0.2);
    assert_near(&tone(220.0), Feature::PitchMean, 220.0, 5.0);
    assert_near(&tone(220.0), Feature::ZeroCrossingMean, 440.0 / 44_100.0, 1e-4);
}

#[test]
fn sound_in_one_channel_is_three_decibels_quieter_than_in_both() {
    let song = SONG.play(4.0, RATE);
    let mut analyzer = PcmAnalyzer::new(4.0).unwrap();
    let left: Vec<f32> = song.iter().flat_map(|&sample| [sample, 0.0]).collect();
    analyzer.push(0.0, PcmFormat { sample_rate: RATE, channels: 2 }, &left).unwrap();
    let both = features(&song, RATE).get(Feature::Loudness).unwrap();
    assert_near(&analyzer.finish().unwrap().features, Feature::Loudness, both - 3.01, 0.05);
}

#[test]
fn a_quieter_copy_has_the_same_mood() {
    let song: Vec<f32> =
        SONG.play(10.0, RATE).iter().zip(noise(10.0, 1)).map(|(note, hiss)| note + 0.02 * hiss).collect();
    let quiet: Vec<f32> = song.iter().map(|sample| 0.1 * sample).collect();
    let (song, quiet) = (features(&song, RATE), features(&quiet, RATE));
    for (feature, change) in [(Feature::Valence, 0.0), (Feature::Energy, 0.0), (Feature::Loudness, -20.0)] {
        assert_near(&quiet, feature, song.get(feature).unwrap() + change, 0.01);
    }
}

#[test]
fn the_sample_rate_changes_no_measurement() {
    let [reference, other] = [44_100, 48_000].map(|rate| features(&SONG.play(10.0, rate), rate));
    for feature in [Feature::Tempo, Feature::Key, Feature::Loudness, Feature::SharpnessMean, Feature::ZeroCrossingMean]
    {
        let expected = reference.get(feature).unwrap();
        assert_near(&other, feature, expected, 0.03 * expected.abs());
    }
}

#[test]
fn what_audio_cannot_give_stays_absent() {
    let (hiss, song) = (features(&noise(20.0, 1), RATE), features(&SONG.play(10.0, RATE), RATE));
    assert_eq!([Feature::Tempo, Feature::Key, Feature::Mode].map(|feature| hiss.get(feature)), [None; 3]);
    assert_eq!([Feature::Popularity, Feature::Danceability].map(|feature| song.get(feature)), [None; 2]);
    for feature in [Feature::Harmony, Feature::Rhythm] {
        assert!(song.get(feature).unwrap() > hiss.get(feature).unwrap() + 0.3, "{feature:?}");
    }
}

#[test]
fn pushing_only_the_wanted_ranges_equals_pushing_everything() {
    let song = noise(70.0, 2);
    let mut analyzer = PcmAnalyzer::new(70.0).unwrap();
    let rate = f64::from(RATE);
    for range in analyzer.wanted().to_vec() {
        // As a decoder would: from a little before, in buffers, timed to the microsecond.
        for first in (((range.start - 0.3) * rate) as usize..(range.end * rate) as usize + 1).step_by(1_152) {
            let seconds = (first as f64 / rate * 1e6).round() / 1e6;
            analyzer.push(seconds, PcmFormat { sample_rate: RATE, channels: 1 }, &song[first..first + 1_152]).unwrap();
        }
    }
    let (ranges, whole) = (analyzer.finish().unwrap(), analyze(&song, RATE).unwrap());
    assert_eq!(ranges.features.iter().count(), whole.features.iter().count());
    for (feature, value) in whole.features.iter() {
        assert_near(&ranges.features, feature, value, 0.01 + 0.02 * value.abs());
    }
}

#[test]
fn silence_scraps_and_absurd_formats_are_refused_by_cause() {
    assert!(matches!(analyze(&[0.0; 50_000], RATE), Err(AudioError::Silent)));
    assert!(matches!(analyze(&[0.5; 50_000], RATE), Err(AudioError::Silent)));
    assert!(matches!(analyze(&[f32::NAN; 50_000], RATE), Err(AudioError::Silent)));
    assert!(matches!(analyze(&noise(0.2, 1), RATE), Err(AudioError::TooShort)));
    assert!(matches!(PcmAnalyzer::new(60.0).unwrap().finish(), Err(AudioError::TooShort)));
    assert!(matches!(analyze(&noise(1.0, 1), 100), Err(AudioError::Unsupported(_))));
    for duration in [f64::NAN, -1.0, 1e9] {
        assert!(matches!(PcmAnalyzer::new(duration), Err(AudioError::Unsupported(_))));
    }
}

#[test]
fn the_shortest_clip_at_any_rate_has_an_emotion() {
    for rate in [4_000, 11_025, 44_100, 384_000] {
        assert!(features(&SONG.play(0.501, rate), rate).emotion().is_some(), "{rate} Hz");
    }
}

#[test]
fn the_sound_vector_minds_the_music_and_not_its_volume_rate_or_length() {
    let played = |song: Song, seconds: f64, rate: u32, gain: f32| {
        // Recordings have no empty bands, in which a resampler's own traces would be all there is to describe.
        let rate_ratio = f64::from(rate) / f64::from(RATE);
        let hiss = noise(seconds * rate_ratio, 1).into_iter().map(|hiss| 0.02 * rate_ratio.sqrt() as f32 * hiss);
        let samples: Vec<f32> =
            song.play(seconds, rate).iter().zip(hiss).map(|(note, hiss)| gain * (note + hiss)).collect();
        analyze(&samples, rate).unwrap().sound
    };
    let reference = played(SONG, 10.0, 44_100, 1.0);
    for copy in [played(SONG, 10.0, 44_100, 0.1), played(SONG, 10.0, RATE, 1.0), played(SONG, 30.0, 48_000, 1.0)] {
        assert!(reference.likeness(&copy) > 0.95, "{}", reference.likeness(&copy));
    }
    assert!(reference.likeness(&analyze(&noise(10.0, 1), RATE).unwrap().sound) < 0.5);
}

#[test]
fn a_rumble_alone_still_has_a_mood() {
    let rumble = signal(3.0, RATE, |time| 0.5 * (TAU * 20.0 * time).sin());
    assert!(features(&rumble, RATE).emotion().is_some());
}
