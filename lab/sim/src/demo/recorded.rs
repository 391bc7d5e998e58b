//! Recorded windows, worn again.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use tactus_bracelet::{
    Bench,
    sim::{Recorded, SimulatedBand},
};
use tactus_engine::Engine;
use tactus_types::{Activity, BandMinute, Minute, Situation, WINDOW_MINUTES, plausible_bpm};

/// The engine takes its mean pulse over this many stored minutes.
const WEEK_MINUTES: i64 = 7 * 24 * 60;
/// How far an invented minute's pulse may lie from the mean.
const LARGEST_CORRECTION: i32 = 30;
/// A kind byte that means nothing to [`Activity::from_band`].
const UNKNOWN_KIND: u8 = 0x0e;

/// Sends one person's recorded situations to an engine, the wrist's part as a simulated Mi Band 3's history.
///
/// A study keeps only the half-hour before each listen, and the engine works out the mean pulse for itself. So the
/// band also logs invented resting minutes: a week at the recorded mean before the first window, and just enough
/// before each window to hold the mean there. None of them falls inside a window.
pub struct Rerun {
    engine: Arc<Engine>,
    bench: Bench,
}

impl Rerun {
    /// Pairs `engine` with a band that will live through `situations`. They must be in order of time, with windows
    /// that do not overlap, and the first must have a mean pulse.
    pub fn new(engine: Arc<Engine>, situations: &[Situation]) -> Result<Self> {
        let first = situations.first().context("there are no records to play")?;
        let mean = first.mean_heart_rate.and_then(whole_beats).context("the records have no mean pulse")?;
        let start = first.moment.plus_seconds(-60 * (WEEK_MINUTES + WINDOW_MINUTES as i64));
        let mut free_from = start.unix_minute() + WEEK_MINUTES;
        let mut minutes: Vec<_> = (start.unix_minute()..free_from).map(|minute| resting(minute, mean)).collect();

        let mut beats_above_mean = 0;
        for situation in situations {
            let opens = situation.moment.unix_minute() - WINDOW_MINUTES as i64;
            ensure!(opens >= free_from, "records must be in order of time, and {WINDOW_MINUTES} minutes apart");
            let window: Vec<_> = (opens..).zip(situation.minutes).filter_map(as_logged).collect();
            let pulses = window.iter().filter_map(|minute| minute.heart_rate);
            beats_above_mean += pulses.map(|pulse| i32::from(pulse) - i32::from(mean)).sum::<i32>();
            for unix_minute in free_from..opens {
                let correction = beats_above_mean.clamp(-LARGEST_CORRECTION, LARGEST_CORRECTION);
                let Some(pulse) = plausible_bpm(i32::from(mean) - correction).filter(|_| correction != 0) else {
                    break;
                };
                minutes.push(resting(unix_minute, pulse));
                beats_above_mean -= correction;
            }
            minutes.extend(window);
            free_from = situation.moment.unix_minute();
        }

        let bench = Bench::paired(SimulatedBand::new(Recorded::new(minutes), start), engine.clone(), start)?;
        Ok(Self { engine, bench })
    }

    /// Moves on to the next situation: fetches the band's history, and reports weather, speed and mood as a host would.
    pub fn reach(&mut self, situation: &Situation) -> Result<()> {
        let Situation { moment, weather, speed, mood, .. } = *situation;
        self.bench.skip_to(moment)?;
        self.engine.report_weather(weather, moment)?;
        speed.map(|speed| self.engine.report_speed(speed, moment)).transpose()?;
        mood.map(|mood| self.engine.report_mood(mood, moment)).transpose()?;
        Ok(())
    }
}

/// A band's minute always has steps and intensity, so one that lacks either is not logged.
fn as_logged((unix_minute, minute): (i64, Minute)) -> Option<BandMinute> {
    Some(BandMinute {
        unix_minute,
        raw_kind: minute.activity.map_or(UNKNOWN_KIND, Activity::band_byte),
        intensity: minute.intensity?.round() as u8,
        steps: minute.steps?.round() as u8,
        heart_rate: minute.heart_rate.and_then(whole_beats),
    })
}

fn resting(unix_minute: i64, pulse: u8) -> BandMinute {
    BandMinute { unix_minute, raw_kind: Activity::Still.band_byte(), intensity: 0, steps: 0, heart_rate: Some(pulse) }
}

fn whole_beats(pulse: f32) -> Option<u8> {
    plausible_bpm(pulse.round() as i32)
}
