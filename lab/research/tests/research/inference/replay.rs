//! The field study's people, taking part in a Tactus study with their real readings, moods and ratings.

use std::sync::Arc;

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::SliceRandom};
use tactus_engine::{Engine, Mumr, Options};
use tactus_study::{
    Consent, Entropy, Participant,
    export::{Export, Listen},
};
use tactus_train::Record;
use tactus_types::{Activity, BandMinute, Minute, Situation, Track, WINDOW_MINUTES};

const DAY: i64 = 86_400;

/// An export, and the situation behind each of its tasks.
pub(super) struct Disclosed<'a> {
    pub export: Export,
    pub situations: Vec<&'a Situation>,
}

/// The export with the second consent, and then without it.
pub(super) fn take_part<'a>(
    file: &str,
    pool: &[Track],
    records: &[&'a Record],
    model: &Arc<Mumr>,
    seed: u64,
) -> [Disclosed<'a>; 2] {
    let mut random = StdRng::seed_from_u64(seed);
    let options = Options { seed: random.random(), model: Some(model.clone()), ..Options::default() };
    let engine = Engine::in_memory(options).unwrap();
    engine.upsert_tracks(pool).unwrap();
    let entropy = Entropy { pseudonym: random.random(), arms: random.random(), prompts: random.random() };
    let joined = records[0].situation.moment.plus_seconds(-DAY);
    let mut study = Participant::join(&engine, file, Consent::WithContext, entropy, joined).unwrap();
    let mut now = joined;
    for record in records {
        live_through(&engine, &record.situation);
        study.begin_task(record.mood_before, record.situation.moment).unwrap();
        now = record.situation.moment.plus_seconds(200);
        study.rate(record.stars, now).unwrap();
        study.complete_task(record.mood_after, now).unwrap();
    }
    study.finish(now).unwrap();
    let full = study.preview(now).unwrap();
    study.stop_sharing_context().unwrap();
    let basic = study.preview(now).unwrap();

    let situations: Vec<_> = records.iter().map(|record| &record.situation).collect();
    // Tasks that look alike are matched at random, or the matching would itself put them in order.
    let mut unmatched: Vec<_> = full.listens.iter().zip(situations.clone()).collect();
    unmatched.shuffle(&mut random);
    let situation_of = |task: &Listen| {
        let looks = |task: &Listen| (task.arm, task.prompted, task.rating, task.mood_before, task.mood_after);
        let place = unmatched.iter().position(|(other, _)| looks(other) == looks(task));
        unmatched.remove(place.unwrap()).1
    };
    let basic = Disclosed { situations: basic.listens.iter().map(situation_of).collect(), export: basic };
    [Disclosed { export: full, situations }, basic]
}

fn live_through(engine: &Engine, situation: &Situation) {
    let logged = |(unix_minute, minute): (i64, Minute)| {
        Some(BandMinute {
            unix_minute,
            raw_kind: minute.activity.map(Activity::band_byte)?,
            intensity: minute.intensity? as u8,
            steps: minute.steps? as u8,
            heart_rate: minute.heart_rate.map(|pulse| pulse.round() as u8),
        })
    };
    let opens = situation.moment.unix_minute() - WINDOW_MINUTES as i64;
    engine.import_wear(&(opens..).zip(situation.minutes).filter_map(logged).collect::<Vec<_>>(), &[]).unwrap();
    engine.report_weather(situation.weather, situation.moment).unwrap();
    situation.speed.into_iter().for_each(|speed| engine.report_speed(speed, situation.moment).unwrap());
}
