//! Real files from `../shared/data`, when it is there.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
};

use rand::{RngExt, SeedableRng, rngs::StdRng};
use tactus_audio::{AudioError, analyze_path};
use tactus_types::{Content, Feature, TrackFeatures};

use crate::synth::analyze_bytes;

type Row = HashMap<String, String>;

/// A table's rows, each with the path of its file.
fn labelled(set: &str, table: &str) -> Option<Vec<(PathBuf, Row)>> {
    let folder = tactus_tests::shared("data")?.join(set);
    let rows = csv::Reader::from_path(folder.join(table)).unwrap().into_deserialize::<Row>();
    Some(rows.map(Result::unwrap).map(|row| (folder.join(&row["file"]), row)).collect())
}

fn correlation(tracks: &[(TrackFeatures, &Row)], feature: Feature, column: &str) -> f32 {
    let ours = tracks.iter().map(|(features, _)| features.get(feature).unwrap()).collect::<Vec<f32>>();
    let theirs = tracks.iter().map(|(_, row)| row[column].parse().unwrap()).collect::<Vec<f32>>();
    let [ours, theirs] = [ours, theirs].map(|values| {
        let mean = values.iter().sum::<f32>() / values.len() as f32;
        values.iter().map(|value| value - mean).collect::<Vec<f32>>()
    });
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    dot(&ours, &theirs) / (dot(&ours, &ours) * dot(&theirs, &theirs)).sqrt()
}

#[test]
fn every_codec_gives_the_same_sound_with_its_tags() {
    let Some(files) = labelled("codecs", "labels.csv") else { return };
    let loudness = |path: &Path| analyze_path(path).unwrap().features.get(Feature::Loudness).unwrap();
    let lossless = loudness(&files[0].0.with_file_name("full_test.flac"));
    for (path, row) in files {
        if ["ape", "wavpack"].contains(&row["codec"].as_str()) {
            assert!(matches!(analyze_path(&path), Err(AudioError::Unsupported(_))), "{row:?}");
            continue;
        }
        let analysis = analyze_path(&path).unwrap();
        let seconds = analysis.features.get(Feature::Duration).unwrap();
        assert!((seconds - 1.43).abs() < 0.05, "{seconds} s in {row:?}");
        assert!((loudness(&path) - lossless).abs() < 1.0, "{row:?}");
        // These have two tags. ffprobe reports the older kind, but ID3v2 is the one that holds any name whole.
        let twice_tagged = ["full_test.aac", "wav_format_pcm.wav"].contains(&row["file"].as_str());
        let artist = if twice_tagged { "Foo artist" } else { &row["artist"] };
        assert_eq!(analysis.tags.artist.unwrap_or_default(), artist, "{row:?}");
    }
}

#[test]
fn tags_before_and_after_a_bare_stream_leave_the_fingerprint_alone() {
    let Some(files) = labelled("codecs", "labels.csv") else { return };
    let bare = fs::read(files[0].0.with_file_name("untagged.aac")).unwrap();
    let id3v2 = b"ID3\x03\0\0\0\0\0\x0eTIT2\0\0\0\x04\0\0\0New";
    let id3v1 = [&b"TAGOld"[..], &[0; 122]].concat();
    let tagged = analyze_bytes(&[&id3v2[..], &bare, &id3v1].concat()).unwrap();
    assert_eq!(tagged.tags.title.as_deref(), Some("New"));
    assert_eq!(tagged.fingerprint, analyze_bytes(&bare).unwrap().fingerprint);
}

#[test]
fn damaged_files_give_an_emotion_or_a_cause() {
    let Some(files) = labelled("codecs", "labels.csv") else { return };
    let mut rng = StdRng::seed_from_u64(1);
    let cases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let small_cases = ["adpcm.wav", "book.m4a", "opus.webm", "rf64.wav"].map(|name| cases.join(name));
    for path in files.into_iter().map(|(path, _)| path).chain(small_cases) {
        let original = fs::read(&path).unwrap();
        for round in 0..60 {
            let mut bytes =
                original[..if round % 4 == 0 { rng.random_range(1..original.len()) } else { original.len() }].to_vec();
            let reach = bytes.len().min([100, 2_000, usize::MAX][round % 3]);
            for _ in 0..rng.random_range(1..20) {
                bytes[rng.random_range(0..reach)] = rng.random();
            }
            match analyze_bytes(&bytes) {
                Ok(analysis) => assert!(analysis.features.emotion().is_some(), "{path:?}, round {round}"),
                // That would have a scan try the file again every time.
                Err(error) => assert!(!matches!(error, AudioError::Unreadable(_)), "{path:?}, round {round}: {error}"),
            }
        }
    }
}

#[test]
fn the_compare_statistics_follow_opensmile() {
    let Some(files) = labelled("opensmile", "reference.csv") else { return };
    let tracks: Vec<_> = files.iter().map(|(path, row)| (analyze_path(path).unwrap().features, row)).collect();
    let scores = [
        (Feature::PitchMean, "F0final_sma_amean"),
        (Feature::PitchDeviation, "F0final_sma_stddev"),
        (Feature::AuditoryDeviation, "audspec_lengthL1norm_sma_stddev"),
        (Feature::RmsDeviation, "pcm_RMSenergy_sma_stddev"),
        (Feature::SharpnessMean, "pcm_fftMag_psySharpness_sma_amean"),
        (Feature::SharpnessDeviation, "pcm_fftMag_psySharpness_sma_stddev"),
        (Feature::ZeroCrossingMean, "pcm_zcr_sma_amean"),
        (Feature::ZeroCrossingDeviation, "pcm_zcr_sma_stddev"),
    ]
    .map(|(feature, column)| {
        let ratios = tracks.iter().map(|(ours, row)| ours.get(feature).unwrap() / row[column].parse::<f32>().unwrap());
        let (r, ratio) = (correlation(&tracks, feature, column), ratios.sum::<f32>() / tracks.len() as f32);
        println!("{column}: r = {r:.3}, mean ratio {ratio:.3}");
        r >= 0.9 && (ratio - 1.0).abs() < 0.15
    });
    assert_eq!(scores, [true; 8]);
}

/// These clips were fitted on, so this is no score. It fails when the descriptors change without a new fit.
#[test]
fn the_embedded_model_matches_the_descriptors() {
    let Some(files) = labelled("deam", "labels.csv") else { return };
    let tracks: Vec<_> =
        files.iter().step_by(10).map(|(path, row)| (analyze_path(path).unwrap().features, row)).collect();
    assert!(correlation(&tracks, Feature::Valence, "valence") > 0.65);
    assert!(correlation(&tracks, Feature::Energy, "arousal") > 0.75);
}

/// Nothing was fitted on these forty recordings of four genres, of which a clip's neighbours share 23% by chance.
#[test]
fn recordings_from_another_label_are_music_and_lie_near_their_own_genre() {
    let Some(files) = labelled("opensmile", "reference.csv") else { return };
    let tracks: Vec<_> = files.iter().map(|(path, row)| (analyze_path(path).unwrap(), row)).collect();
    assert!(tracks.iter().all(|(analysis, _)| analysis.content == Content::Music));
    let genre = |row: &Row| row["file"].split('-').next().map(str::to_owned);
    let mut hits = 0;
    for (analysis, row) in &tracks {
        let mut others: Vec<_> = tracks.iter().filter(|(_, other)| other["artist"] != row["artist"]).collect();
        others.sort_by(|a, b| analysis.sound.likeness(&b.0.sound).total_cmp(&analysis.sound.likeness(&a.0.sound)));
        hits += others[..5].iter().filter(|(_, other)| genre(other) == genre(row)).count();
    }
    println!("{hits} of {} neighbours share the genre", 5 * tracks.len());
    assert!(hits >= 2 * tracks.len());
}
