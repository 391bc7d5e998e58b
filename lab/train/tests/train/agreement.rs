//! The trainer, tract and ONNX Runtime must give the same numbers.

use std::{env, fs, path::Path, process::Command};

use serde_json::json;
use tactus_models::{EncodedContext, Mumr, encode_context, encode_track};
use tactus_train::{Study, Trained};
use tactus_types::{Minute, Mood, Situation, TrackFeatures};

use crate::made_up;

const TOLERANCE: f32 = 1e-4;

fn tracks(study: &Study) -> Vec<TrackFeatures> {
    study.tracks.iter().map(|track| track.features).chain([TrackFeatures::default()]).collect()
}

/// The study's own, one that changes by the minute, and ones with parts absent.
fn contexts(study: &Study) -> Vec<EncodedContext> {
    let mut changing =
        Situation { mood: Some(Mood { valence: -0.6, arousal: 0.3 }), ..study.records[0].situation.clone() };
    for (index, minute) in changing.minutes.iter_mut().enumerate() {
        *minute = Minute { heart_rate: Some(60.0 + 3.0 * index as f32), ..study.records[index].situation.minutes[0] };
    }
    let recorded = study.records[..4].iter().map(|record| record.situation.clone());
    let situations = recorded.chain([Situation::at(changing.moment), changing]);
    situations.map(|situation| encode_context(&situation)).chain([EncodedContext::default()]).collect()
}

/// Each track's rating, valence after and arousal after.
fn in_tract(model: &Mumr, context: &EncodedContext, tracks: &[TrackFeatures]) -> Vec<[f32; 3]> {
    let predictions = model.rate(&model.embed_encoded(context).unwrap(), &model.embed_tracks(tracks).unwrap()).unwrap();
    let pairs = predictions.ratings.into_iter().zip(predictions.moods_after);
    pairs.map(|(rating, mood)| [rating, mood.valence, mood.arousal]).collect()
}

fn in_candle(trained: &Trained, context: &EncodedContext, tracks: &[TrackFeatures]) -> Vec<[f32; 3]> {
    let estimates = trained.predict(context, tracks).unwrap().into_iter();
    estimates.map(|x| x.moods.map(|[_, after]| [x.rating, after.valence, after.arousal]).unwrap()).collect()
}

#[test]
fn the_trainer_and_tract_agree() {
    let study = made_up::study(120);
    let (trained, tracks) = (Trained::fit(&study, 1, &|| {}).unwrap(), tracks(&study));
    assert!(trained.model().is_fused());
    for model in [trained.model(), &trained.model().unfused().unwrap()] {
        for context in contexts(&study) {
            let (found, expected) = (in_tract(model, &context, &tracks), in_candle(&trained, &context, &tracks));
            let mut pairs = found.as_flattened().iter().zip(expected.as_flattened());
            assert!(pairs.all(|(found, expected)| (found - expected).abs() < TOLERANCE), "{found:?} {expected:?}");
        }
    }
}

#[test]
#[ignore = "needs Python with numpy, onnx and onnxruntime; TACTUS_PYTHON names it"]
fn onnx_runtime_accepts_the_files_and_agrees() {
    let study = made_up::study(120);
    let (trained, tracks) = (Trained::fit(&study, 1, &|| {}).unwrap(), tracks(&study));
    let (scratch, root) = (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."));
    trained.save(scratch.path()).unwrap();
    let (shipped, shipped_folder) = (Mumr::embedded().unwrap(), root.join("onnx-models/models"));

    let check = |folder: &Path, expect: &dyn Fn(&EncodedContext) -> Vec<[f32; 3]>| {
        let case = |context: &EncodedContext| {
            let (mood, mood_absent) = context.mood_inputs();
            json!({
                "pulse": context.pulse, "activity": context.activity, "environment": context.environment,
                "mood": mood, "mood_absent": [mood_absent], "expected": expect(context),
                "features": tracks.iter().map(encode_track).collect::<Vec<_>>(),
            })
        };
        let cases = scratch.path().join("cases.json");
        fs::write(&cases, json!(contexts(&study).iter().map(case).collect::<Vec<_>>()).to_string()).unwrap();
        let mut python = Command::new(env::var_os("TACTUS_PYTHON").unwrap_or("python3".into()));
        assert!(python.args([&root.join("lab/peers/check_onnx.py"), folder, &cases]).status().unwrap().success());
    };
    check(scratch.path(), &|context| in_candle(&trained, context, &tracks));
    check(scratch.path(), &|context| in_tract(trained.model(), context, &tracks));
    check(&shipped_folder, &|context| in_tract(&shipped, context, &tracks));
}
