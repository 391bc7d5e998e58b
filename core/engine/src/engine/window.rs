//! The 30 minutes before a moment, and the rest of the listener's situation.

use serde::Serialize;
use tactus_types::{Activity, Context, Moment, Mood, Situation, WINDOW_MINUTES, Weather, lock};

use super::Engine;
use crate::{
    Result,
    minute::StoredMinute,
    store::{Db, readings::PulseTotal, state::Revisions},
};

const WINDOW: i64 = WINDOW_MINUTES as i64;
/// The paper centres pulses on a person's mean over a week. Counting stored minutes bridges days without the band.
const MEAN_PULSE_MINUTES: u32 = 7 * 24 * 60;
/// The study asked for moods every one to two hours.
const MOOD_LASTS_SECONDS: i64 = 3600;
const WEATHER_LASTS_SECONDS: i64 = 3 * 3600;
const SPEED_LASTS_SECONDS: i64 = 5 * 60;

/// The 30 whole minutes before a moment, as stored.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Window {
    /// The context at that moment.
    pub context: Context,
    /// The listener's own mean pulse, over their last week of wear.
    pub mean_heart_rate: Option<f32>,
    /// The mood that they reported within the hour before.
    pub mood: Option<Mood>,
    /// The minutes, oldest first.
    pub minutes: Vec<WindowMinute>,
}

/// One minute of a [`Window`].
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct WindowMinute {
    /// When the minute began.
    pub time: Moment,
    /// Beats a minute.
    pub heart_rate: Option<u8>,
    /// Steps in the minute.
    pub steps: Option<u16>,
    /// Movement from 0 to 255.
    pub intensity: Option<u8>,
    /// What the wearer did.
    pub kind: Option<Activity>,
    /// The band's own kind byte.
    pub raw_kind: Option<u8>,
    /// Whether intensity and kind were derived from live signals, because the band's own minute has not arrived.
    pub derived: bool,
}

/// What is known only in memory: weather and speed, each with its Unix time, and the costly part of the mean pulse.
#[derive(Default)]
pub(super) struct Surroundings {
    weather: Option<(i64, Weather)>,
    speed: Option<(i64, f32)>,
    earlier_pulses: Option<(EarlierMinutes, PulseTotal)>,
}

/// Names the stored minutes before a half-hour, which change only by an erase or a backfill.
#[derive(Clone, Copy, PartialEq)]
struct EarlierMinutes {
    epoch: i64,
    backfill: i64,
    since: i64,
    before: i64,
}

/// Pulses before this minute are summed once and remembered, so that a pick reads only the few after it.
pub(super) fn half_hour_of(unix_minute: i64) -> i64 {
    unix_minute - unix_minute.rem_euclid(WINDOW)
}

impl Engine {
    /// The 30 whole minutes before `at`.
    pub fn window(&self, at: Moment) -> Result<Window> {
        self.store.read(|db| {
            let stored = self.stored_window(db, at)?;
            let situation = self.situation_over(db, db.revisions()?, at, &stored)?;
            let start = at.plus_seconds((at.unix_minute() - WINDOW) * 60 - at.unix_seconds());
            let minutes = (0..).zip(stored).map(|(index, minute)| WindowMinute {
                time: start.plus_seconds(index * 60),
                heart_rate: minute.heart_rate,
                steps: minute.steps,
                intensity: minute.intensity,
                kind: minute.activity,
                raw_kind: minute.raw_kind,
                derived: minute.is_derived() && minute.intensity.is_some(),
            });
            let Situation { mean_heart_rate, mood, .. } = situation;
            Ok(Window { context: Context::of(&situation), mean_heart_rate, mood, minutes: minutes.collect() })
        })
    }

    /// Everything that the model is given at `at`.
    pub fn situation(&self, at: Moment) -> Result<Situation> {
        self.store.read(|db| self.situation_in(db, db.revisions()?, at))
    }

    /// Stores the listener's mood. It informs picks for an hour.
    pub fn report_mood(&self, mood: Mood, at: Moment) -> Result<()> {
        mood.validate()?;
        self.store.write(|db| db.save_mood(at.unix_seconds(), mood))
    }

    /// Deletes the mood that was reported at exactly this time, and its copy in each listen that it informed.
    pub fn withdraw_mood(&self, at: Moment) -> Result<()> {
        self.store.write(|db| db.withdraw_mood(at.unix_seconds(), MOOD_LASTS_SECONDS))?;
        self.purge_if(true);
        Ok(())
    }

    /// Tells this engine the weather. It informs picks for three hours, and is stored only with listens.
    pub fn report_weather(&self, weather: Weather, at: Moment) -> Result<()> {
        Situation { weather, ..Situation::at(at) }.validate()?;
        lock(&self.surroundings).weather = Some((at.unix_seconds(), weather));
        Ok(())
    }

    /// Tells this engine the listener's speed. It informs picks for five minutes, and is stored only with listens.
    pub fn report_speed(&self, metres_per_second: f32, at: Moment) -> Result<()> {
        Situation { speed: Some(metres_per_second), ..Situation::at(at) }.validate()?;
        lock(&self.surroundings).speed = Some((at.unix_seconds(), metres_per_second));
        Ok(())
    }

    pub(super) fn situation_in(&self, db: &Db, revisions: Revisions, at: Moment) -> Result<Situation> {
        self.situation_over(db, revisions, at, &self.stored_window(db, at)?)
    }

    fn stored_window(&self, db: &Db, at: Moment) -> Result<[StoredMinute; WINDOW_MINUTES]> {
        let range = at.unix_minute() - WINDOW..at.unix_minute();
        let usable = range.start.max(db.first_usable_minute(range.end)?)..range.end;
        let mut window = [StoredMinute::default(); WINDOW_MINUTES];
        for (unix_minute, minute) in db.minutes(usable.clone())? {
            window[(unix_minute - range.start) as usize] = minute;
        }
        for (unix_minute, sampled) in lock(&self.unwritten).range(usable) {
            let minute = &mut window[(unix_minute - range.start) as usize];
            *minute = minute.updated_by(sampled.roll_up());
        }
        Ok(window.map(StoredMinute::completed))
    }

    fn situation_over(
        &self,
        db: &Db,
        revisions: Revisions,
        at: Moment,
        window: &[StoredMinute; WINDOW_MINUTES],
    ) -> Result<Situation> {
        let now = at.unix_seconds();
        let mean_heart_rate = self.mean_pulse(db, revisions, at.unix_minute())?;
        let mood = db.mood_between(now - MOOD_LASTS_SECONDS, now)?;
        let Surroundings { weather, speed, .. } = *lock(&self.surroundings);
        Ok(Situation {
            moment: at,
            minutes: window.map(Into::into),
            mean_heart_rate,
            weather: fresh(weather, now, WEATHER_LASTS_SECONDS).unwrap_or_default(),
            speed: fresh(speed, now, SPEED_LASTS_SECONDS),
            mood,
        })
    }

    fn mean_pulse(&self, db: &Db, revisions: Revisions, now: i64) -> Result<Option<f32>> {
        let Some(newest) = revisions.newest_minute else { return Ok(None) };
        let half_hour = half_hour_of(now.min(newest));
        let since = db.first_usable_minute(now)?;
        let key = EarlierMinutes { epoch: revisions.epoch, backfill: revisions.backfill, since, before: half_hour };
        let remembered = lock(&self.surroundings).earlier_pulses.filter(|(remembered, _)| *remembered == key);
        let earlier =
            remembered.map_or_else(|| db.pulse_total(since..half_hour, MEAN_PULSE_MINUTES), |(_, total)| Ok(total))?;
        lock(&self.surroundings).earlier_pulses = Some((key, earlier));
        let recent = db.pulse_total(half_hour.max(since)..now, MEAN_PULSE_MINUTES)?;
        let (sum, count) = (earlier.sum + recent.sum, earlier.count + recent.count);
        Ok((count > 0).then(|| sum as f32 / count as f32))
    }
}

/// Either side counts, because a listen is reported after it began.
fn fresh<T>(reported: Option<(i64, T)>, now: i64, lasts: i64) -> Option<T> {
    reported.filter(|(time, _)| (now - time).abs() <= lasts).map(|(_, value)| value)
}
