//! What is music, and what is not.

use std::{f64::consts::TAU, fs};

use tactus_audio::analyze_path;
use tactus_types::Content;

use crate::{
    cases::{analyze_case, case},
    synth::{RATE, SONG, noise, signal, wav},
    tags::id3,
};

/// Of a file at `path`, with these text frames.
fn content(path: &str, frames: &[(&str, &str)], audio: &[u8]) -> Content {
    let texts: Vec<String> = frames.iter().map(|(_, text)| format!("\0{text}")).collect();
    let frames: Vec<_> = frames.iter().zip(&texts).map(|((id, _), text)| (*id, text.as_bytes())).collect();
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(path);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, [&id3(&frames), audio].concat()).unwrap();
    analyze_path(&path).unwrap().content
}

#[test]
fn a_voice_is_speech_by_its_sound_unless_it_is_called_rap() {
    let voice = case("speech.opus");
    assert_eq!(content("01.opus", &[], &voice), Content::Speech);
    assert_eq!(content("01.opus", &[("TCON", "Science Fiction"), ("TPE1", "Ann")], &voice), Content::Speech);
    for genre in ["Hip-Hop", "A Cappella"] {
        assert_eq!(content("01.opus", &[("TCON", genre)], &voice), Content::Music);
    }
}

#[test]
fn a_song_is_music_whatever_its_title_hints() {
    let song = wav(&SONG.play(8.0, RATE), "");
    for title in ["Chapter 1", "Alarm", "White Noise"] {
        assert_eq!(content("Talk Talk/Recordings/a.wav", &[("TIT2", title), ("TPE1", "Ann")], &song), Content::Music);
    }
}

#[test]
fn what_a_file_is_plainly_called_decides() {
    let song = wav(&SONG.play(4.0, RATE), "");
    for (path, genre, expected) in [
        ("a.wav", "Audiobooks", Content::Speech),
        ("a.wav", "Hörbuch", Content::Speech),
        ("a.wav", "Ringtone", Content::Ringtone),
        ("Ringtones/a.wav", "Pop", Content::Ringtone),
        ("a.m4r", "", Content::Ringtone),
        ("a.wav", "Nature Sounds", Content::Noise),
        ("a.wav", "Noise Rock", Content::Music),
    ] {
        assert_eq!(content(path, &[("TCON", genre)], &song), expected, "{path}, {genre}");
    }
    assert_eq!(analyze_case("book.m4a").content, Content::Speech);
    assert_eq!(content("Alarms/a.wav", &[], &wav(&SONG.play(10.0, RATE).repeat(7), "")), Content::Music);
}

#[test]
fn a_chime_is_a_ringtone_unless_it_is_on_an_album() {
    let chime = wav(&SONG.play(1.5, RATE), "");
    assert_eq!(content("a.wav", &[], &chime), Content::Ringtone);
    assert_eq!(content("a.wav", &[("TALB", "Miniatures")], &chime), Content::Music);
}

#[test]
fn hiss_and_test_tones_are_noise_unless_they_are_called_music() {
    let (hiss, tone) = (wav(&noise(10.0, 1), ""), wav(&signal(5.0, RATE, |time| 0.3 * (TAU * 440.0 * time).sin()), ""));
    assert_eq!(content("a.wav", &[("TPE1", "Sleep Sounds"), ("TCON", "Relaxation")], &hiss), Content::Noise);
    assert_eq!(content("a.wav", &[("TCON", "Dark Ambient")], &hiss), Content::Music);
    assert_eq!(content("a.wav", &[], &tone), Content::Noise);
    assert_eq!(content("a.wav", &[("TPE1", "Ann")], &tone), Content::Music);
}
