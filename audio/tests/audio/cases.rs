//! Made-up files, of the kinds on which players and libraries have been seen to fail.

use std::{fs, path::Path};

use symphonia::core::{checksum::Crc32, io::Monitor};
use tactus_audio::Analysis;
use tactus_types::Feature;

use crate::synth::{analyze_bytes, noise, wav};

pub(crate) fn case(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name)).unwrap()
}

pub(crate) fn analyze_case(name: &str) -> Analysis {
    analyze_bytes(&case(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}

#[track_caller]
fn assert_lasts(analysis: &Analysis, seconds: f32, tolerance: f32) {
    let found = analysis.features.get(Feature::Duration).unwrap();
    assert!((found - seconds).abs() <= tolerance, "{found} s, not {seconds} s");
}

#[test]
fn every_file_has_its_true_length() {
    for (name, seconds) in [
        ("frag_dash_sidx_each.m4a", 48.0),
        ("dash_quiet_start.m4a", 20.0),
        ("chained.ogg", 14.0),
        ("joined_xing.mp3", 14.1),
        ("vbr_no_header.mp3", 48.1),
        ("mono_then_stereo.mp3", 14.1),
        ("opus.webm", 6.0),
        ("rf64.wav", 2.0),
        ("adpcm.wav", 2.0),
        ("riff_named.mp3", 6.0),
        ("layer2.mp2", 6.0),
    ] {
        assert_lasts(&analyze_case(name), seconds, 0.06);
    }
}

#[test]
fn a_fragmented_file_sounds_as_the_plain_one_does() {
    let (fragmented, plain) = (analyze_case("frag_dash_sidx_each.m4a"), analyze_case("ref_long.m4a"));
    assert_eq!((fragmented.features, fragmented.sound), (plain.features, plain.sound));
}

#[test]
fn joined_files_are_heard_whole_whatever_changes_between_them() {
    for names in [
        ["mono_16k.mp3", "tag_two.mp3"],
        ["layer2.mp2", "mono_16k.mp3"],
        ["mono_22k.aac", "stereo_32k.aac"],
        ["tone.ogg", "tone.opus"],
        // These links share one serial number.
        ["tone.ogg", "tone.ogg"],
    ] {
        let lengths = names.map(|name| analyze_case(name).features.get(Feature::Duration).unwrap());
        assert_lasts(&analyze_bytes(&names.map(case).concat()).unwrap(), lengths.iter().sum(), 0.1);
    }
}

#[test]
fn the_audio_after_a_change_of_format_is_decoded() {
    let empty_frame_at_16_khz = [&b"\xff\xf3\x18\xc0"[..], &[0; 32]].concat();
    let (silence, tone) = (empty_frame_at_16_khz.repeat(100), case("tag_two.mp3"));
    assert_eq!(analyze_bytes(&silence).unwrap_err().to_string(), "silent: the audio is below -70 dB");
    assert_lasts(&analyze_bytes(&[silence, tone].concat()).unwrap(), 9.6, 0.1);
}

#[test]
fn a_picture_after_an_mp3_adds_nothing_to_its_length() {
    let picture: Vec<u8> = noise(10.0, 1).iter().map(|sample| sample.to_bits() as u8).collect();
    let with_picture = analyze_bytes(&[case("tag_two.mp3"), picture].concat()).unwrap();
    assert_eq!(with_picture, analyze_case("tag_two.mp3"));
}

#[test]
fn a_recording_whose_length_was_never_written_is_heard() {
    let mut bytes = wav(&noise(3.0, 1), "");
    let length = bytes.windows(4).position(|id| id == b"data").unwrap() + 4;
    bytes[4..8].fill(0);
    bytes[length..length + 4].fill(0);
    assert_lasts(&analyze_bytes(&bytes).unwrap(), 3.0, 0.01);
}

#[test]
fn a_file_that_is_passed_over_names_its_format() {
    let cause = |bytes: &[u8]| analyze_bytes(bytes).unwrap_err().to_string();
    assert_eq!(cause(&case("surround.m4a")), "unsupported: there is no decoder for surround AAC");
    let sheet = case("image.cue");
    let utf_16: Vec<u8> = [0xff, 0xfe].into_iter().chain(sheet.iter().flat_map(|&byte| [byte, 0])).collect();
    for sheet in [sheet, utf_16] {
        assert_eq!(
            cause(&sheet),
            "unsupported: cue sheets are not read, so each file that this one names is one track"
        );
    }

    let mut protected = case("book.m4a");
    let codec = protected.windows(4).position(|id| id == b"mp4a").unwrap();
    protected[codec..codec + 4].copy_from_slice(b"drms");
    assert_eq!(cause(&protected), "unsupported: it is copy-protected (DRM)");
    let mut gsm = case("adpcm.wav");
    gsm[20] = 0x31;
    assert_eq!(cause(&gsm), "unsupported: there is no decoder for GSM in a WAV file");
}

/// Pages of the stream whose serial number is 0, holding one packet.
fn ogg_pages(packet: &[u8]) -> Vec<u8> {
    let mut segments: Vec<&[u8]> = packet.chunks(255).collect();
    segments.extend(packet.len().is_multiple_of(255).then_some(&[][..]));
    let page = |(index, segments): (u32, &[&[u8]])| {
        let start = [&b"OggS\0"[..], &[u8::from(index > 1)], &[0; 12], &index.to_le_bytes(), &[0; 4]].concat();
        let lengths: Vec<u8> = segments.iter().map(|segment| segment.len() as u8).collect();
        let mut page = [start, vec![segments.len() as u8], lengths, segments.concat()].concat();
        let mut checksum = Crc32::new(0);
        checksum.process_buf_bytes(&page);
        page[22..26].copy_from_slice(&checksum.crc().to_le_bytes());
        page
    };
    (1..).zip(segments.chunks(255)).flat_map(page).collect()
}

#[test]
fn a_cover_of_thirteen_megabytes_changes_nothing() {
    let plain = case("tone.opus");
    let pages: Vec<usize> = (0..plain.len()).filter(|&at| plain[at..].starts_with(b"OggS")).collect();
    let field = |text: &[u8]| [&(text.len() as u32).to_le_bytes(), text].concat();
    let cover = [&b"METADATA_BLOCK_PICTURE="[..], &vec![b'A'; (13 << 20) / 3 * 4]].concat();
    let comments = [&b"OpusTags"[..], &field(b""), &[2, 0, 0, 0], &field(&cover), &field(b"TITLE=Covered")].concat();
    let covered = analyze_bytes(&[&plain[..pages[1]], &ogg_pages(&comments), &plain[pages[2]..]].concat()).unwrap();
    assert_eq!(covered.tags.title.as_deref(), Some("Covered"));
    assert_eq!(covered.fingerprint, analyze_case("tone.opus").fingerprint);
}

#[test]
fn fingerprints_are_those_that_the_first_release_stored() {
    for (name, fingerprint) in [
        ("info_cp1252.wav", "edb159dfb77d853f1f7c129731fbb44b"),
        ("joined_xing.mp3", "d09d04665cc7e7d1ed25c25e32b1af0b"),
        ("mdta_tags.m4a", "cba0b3f2b6cea9a8e1612a0658367b82"),
        ("mono_22k.aac", "fe36d2df9e9297dbe68245e01256ca5a"),
        ("ref_long.m4a", "e8a53fe314ef5ac4f4189a60ec6258af"),
        ("tag_two.mp3", "64c37e017289a68a79204e8383407716"),
        ("tone.flac", "cac8d4690fefe1a32d42cf8178674eeb"),
        ("tone.ogg", "851fb263db03e9e71a2696090a5a3bdf"),
        ("tone.opus", "a48da6d3a43c43d6aa5aabfa0b179965"),
        ("vbr_no_header.mp3", "14d0ed53a372444124aa0edfb55b029e"),
    ] {
        assert_eq!(analyze_case(name).fingerprint, fingerprint, "{name}");
    }
}
