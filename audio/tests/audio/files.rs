//! Tags, fingerprints and bad files.

use rand::{RngExt, SeedableRng, rngs::StdRng};
use tactus_audio::{AudioError, analyze_path};
use tactus_types::Feature;

use crate::synth::{RATE, SONG, analyze_bytes, noise, wav};

#[test]
fn retagging_keeps_the_fingerprint_and_editing_does_not() {
    let song = noise(20.0, 1);
    let original = analyze_bytes(&wav(&song, "One")).unwrap();
    let retagged = analyze_bytes(&wav(&song, " Żółć\u{1b}[2J")).unwrap();
    assert_eq!((original.tags.title.as_deref(), retagged.tags.title.as_deref()), (Some("One"), Some("Żółć [2J")));
    assert_eq!((&original.fingerprint, original.features), (&retagged.fingerprint, retagged.features));

    let shortened = &song[..19 * RATE as usize];
    let same_opening = [&song[..10 * RATE as usize], &noise(10.0, 2)].concat();
    for other in [shortened, &same_opening] {
        assert_ne!(analyze_bytes(&wav(other, "One")).unwrap().fingerprint, original.fingerprint);
    }
}

#[test]
fn a_download_that_was_cut_short_is_analysed_as_far_as_it_goes() {
    let whole = wav(&SONG.play(10.0, RATE).repeat(12), "");
    let features = analyze_bytes(&whole[..whole.len() / 10]).unwrap().features;
    assert_eq!(features.get(Feature::Duration).map(f32::round), Some(12.0));
    assert_eq!(features.get(Feature::Tempo).map(f32::round), Some(120.0));
}

#[test]
fn a_long_silent_opening_is_passed_over() {
    let track = [vec![0.0; 60 * RATE as usize], SONG.play(20.0, RATE)].concat();
    assert_eq!(analyze_bytes(&wav(&track, "")).unwrap().features.get(Feature::Tempo).map(f32::round), Some(120.0));
}

#[test]
fn each_bad_file_names_its_cause() {
    let cause = |bytes: &[u8]| analyze_bytes(bytes).unwrap_err().to_string();
    assert_eq!(cause(b""), "damaged: the file is empty");
    assert_eq!(cause(b"<html>Not found</html>"), "unsupported: it is a web page, not audio");
    assert_eq!(cause(b"Some words"), "unsupported: it is in no known audio format");
    assert_eq!(cause(b"wvpk and so on"), "unsupported: there is no decoder for WavPack");
    assert_eq!(cause(&wav(&[0.1; 99], "")[..30]), "damaged: the file is cut short");
    assert_eq!(cause(b"\0\0\0\x10ftypM4A \0\0\0\0"), "damaged: the file is cut short");
    assert_eq!(cause(&wav(&[], "")), "damaged: there is no audio after the header");
    assert_eq!(cause(&wav(&[0.0; 50_000], "")), "silent: the audio is below -70 dB");

    let folder = tempfile::tempdir().unwrap();
    assert_eq!(analyze_path(folder.path()).unwrap_err().to_string(), "unsupported: not a regular file");
    assert!(matches!(analyze_path(&folder.path().join("absent.mp3")), Err(AudioError::Unreadable(_))));
}

#[test]
fn random_bytes_never_pass_for_music() {
    let mut rng = StdRng::seed_from_u64(1);
    for _ in 0..10 {
        let bytes: Vec<u8> = (0..1_500_000).map(|_| rng.random()).collect();
        let result = analyze_bytes(&bytes);
        assert!(matches!(result, Err(AudioError::Unsupported(_) | AudioError::Damaged(_))), "{result:?}");
    }
}
