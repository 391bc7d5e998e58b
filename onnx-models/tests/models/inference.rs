use tactus_models::{EncodedContext, Mumr};
use tactus_types::{Activity, Mood, Situation, TrackFeatures};

use crate::{at_loudness, half_hour, tracks};

#[test]
fn the_fused_ranking_matches_the_unfused_graph_at_every_length() {
    let fused = Mumr::embedded().unwrap();
    let unfused = fused.unfused().unwrap();
    assert!(fused.is_fused() && !unfused.is_fused());
    let context = fused.embed_context(&half_hour(Activity::Walking, 100.0)).unwrap();
    for count in [0, 1, 11, 47, 48, 49, 960, 961, 2000] {
        let embeddings = fused.embed_tracks(&tracks(count)).unwrap();
        let [found, expected] = [&fused, &unfused].map(|model| model.rate(&context, &embeddings).unwrap());
        assert_eq!((found.ratings.len(), found.moods_after.len()), (count, count));
        for (found, expected) in (0..count).map(|index| (found.get(index), expected.get(index))) {
            let gaps = [
                found.rating - expected.rating,
                found.mood_after.valence - expected.mood_after.valence,
                found.mood_after.arousal - expected.mood_after.arousal,
            ];
            assert!(gaps.iter().all(|gap| gap.abs() < 1e-5), "{found:?} is not {expected:?}");
        }
    }
}

#[test]
fn a_track_rates_the_same_alone_as_in_a_library() {
    let (model, tracks) = (Mumr::embedded().unwrap(), tracks(1000));
    let context = model.embed_context(&half_hour(Activity::Lying, 0.0)).unwrap();
    let all = model.rate(&context, &model.embed_tracks(&tracks).unwrap()).unwrap();
    for index in [0, 500, 999] {
        assert!((model.rate_one(&context, &tracks[index]).unwrap().rating - all.ratings[index]).abs() < 1e-5);
    }
}

#[test]
fn a_context_leaves_no_trace_in_the_next() {
    let model = Mumr::embedded().unwrap();
    let first = model.embed_context(&half_hour(Activity::Lying, 0.0)).unwrap();
    assert_ne!(model.embed_context(&half_hour(Activity::Running, 170.0)).unwrap(), first);
    assert_eq!(model.embed_context(&half_hour(Activity::Lying, 0.0)).unwrap(), first);
}

#[test]
fn with_nothing_known_the_prediction_is_middling() {
    let model = Mumr::embedded().unwrap();
    let context = model.embed_encoded(&EncodedContext::default()).unwrap();
    let rating = model.rate_one(&context, &TrackFeatures::default()).unwrap().rating;
    assert!((2.0..2.6).contains(&rating), "{rating}");
}

/// The study's mislabelled walks, in which people liked loud tracks, are a still half hour of low intensity. So is
/// a rest whose minutes are derived from live steps, and the model must not take one for the other.
#[test]
fn loudness_suits_a_walk_more_than_a_rest_that_is_known_only_from_live_steps() {
    let model = Mumr::embedded().unwrap();
    let gain_from_loudness = |steps: u16| {
        let mut situation = half_hour(Activity::from_cadence(steps), steps.into());
        for minute in &mut situation.minutes {
            minute.intensity = Some(Activity::intensity_at_cadence(steps).into());
        }
        let context = model.embed_context(&situation).unwrap();
        let rating = |decibels| model.rate_one(&context, &at_loudness(decibels)).unwrap().rating;
        rating(-4.0) - rating(-12.0)
    };
    let (resting, walking) = (gain_from_loudness(0), gain_from_loudness(100));
    assert!(resting < 0.2 && resting < walking, "resting {resting}, walking {walking}");
}

#[test]
fn a_reported_mood_replaces_the_predicted_one_and_carries_into_the_mood_after() {
    let model = Mumr::embedded().unwrap();
    let after = |valence| {
        let mood = Mood { valence, arousal: 0.0 };
        let context = model.embed_context(&Situation { mood: Some(mood), ..half_hour(Activity::Still, 0.0) }).unwrap();
        assert_eq!(context.mood_before, mood);
        model.rate_one(&context, &TrackFeatures::default()).unwrap().mood_after.valence
    };
    assert!(after(0.8) > after(-0.8) + 0.1);
}

#[test]
fn absurd_weather_is_refused_by_name() {
    let mut situation = half_hour(Activity::Still, 0.0);
    situation.weather.pressure_hpa = Some(f32::NAN);
    assert!(Mumr::embedded().unwrap().embed_context(&situation).unwrap_err().to_string().contains("pressure_hpa"));
}
