//! Taking in readings: live samples in batches, the band's history, and the host's own sensors.

use std::collections::BTreeMap;

use serde::Deserialize;
use tactus_types::{BandMinute, LiveSample, Moment, PLAUSIBLE_BPM, Recorder, RecorderError, lock, plausible_bpm};

use super::{Engine, window::half_hour_of};
use crate::{Error, Result, minute::StoredMinute, seconds::SampledMinute, store::Db};

const DAY_MINUTES: i64 = 24 * 60;
/// 1 Hz samples are kept for this many whole days before the current one.
const SAMPLE_DAYS: i64 = 2;
/// While the disk refuses writes, this many minutes of samples wait in memory.
const MAX_UNWRITTEN_MINUTES: usize = 1440;
const MAX_READING_SECONDS: u32 = 86_400;
const MAX_PUSHED_SECONDS: u64 = 100 * 86_400;
const MAX_STEPS_PER_SECOND: u32 = 50;

type Batch = BTreeMap<i64, SampledMinute>;

/// A reading from a source other than the band, such as Health Connect or the phone's step counter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub struct Reading {
    /// When the reading began.
    pub unix_seconds: i64,
    /// How long it lasted, up to a day. Zero is an instant.
    #[serde(default)]
    pub duration_seconds: u32,
    /// Beats a minute.
    pub heart_rate: Option<u32>,
    /// Steps in this span; not a running total.
    pub steps: Option<u32>,
}

impl Reading {
    fn span(&self) -> u32 {
        self.duration_seconds.max(1)
    }

    fn validate(&self) -> Result<()> {
        Moment::new(self.unix_seconds, 0)?;
        let problem = if self.duration_seconds > MAX_READING_SECONDS {
            format!("a reading may last at most {MAX_READING_SECONDS} seconds")
        } else if self.heart_rate.is_some_and(|bpm| plausible_bpm(bpm).is_none()) {
            format!("heart_rate must be from {} to {} beats a minute", PLAUSIBLE_BPM.start(), PLAUSIBLE_BPM.end())
        } else if self.steps.is_some_and(|steps| steps > MAX_STEPS_PER_SECOND * self.span()) {
            format!(
                "steps must be at most {MAX_STEPS_PER_SECOND} for each second of the reading; do not pass a running total"
            )
        } else {
            return Ok(());
        };
        Err(Error::invalid(problem))
    }

    /// Spreads the steps evenly, losing none to rounding.
    fn samples(self) -> impl Iterator<Item = LiveSample> {
        let steps_before = move |steps: u32, second: u32| u64::from(steps) * u64::from(second) / u64::from(self.span());
        (0..self.span()).map(move |second| LiveSample {
            unix_seconds: self.unix_seconds + i64::from(second),
            heart_rate: self.heart_rate.and_then(plausible_bpm),
            steps: self.steps.map(|steps| (steps_before(steps, second + 1) - steps_before(steps, second)) as u8),
            intensity: None,
        })
    }
}

impl Engine {
    /// Takes readings from the host, up to 100 days' worth at once. Like the band's samples, they may wait in memory
    /// for up to a minute. Pushing a span again replaces it, and its steps are never added to the band's.
    pub fn push_readings(&self, readings: &[Reading]) -> Result<()> {
        readings.iter().try_for_each(Reading::validate)?;
        if readings.iter().map(|reading| u64::from(reading.span())).sum::<u64>() > MAX_PUSHED_SECONDS {
            return Err(Error::invalid("one call may push at most 100 days of readings"));
        }
        let mut batch = Batch::new();
        for sample in readings.iter().flat_map(|reading| reading.samples()) {
            batch.entry(sample.unix_seconds.div_euclid(60)).or_default().host.get_or_insert_default().put(&sample);
        }
        self.buffer(batch)
    }

    /// Stores minutes and samples from an export, all or none. The band's history cursor stays where it is.
    pub fn import_wear(&self, minutes: &[BandMinute], samples: &[LiveSample]) -> Result<()> {
        let batch = band_batch(samples)?;
        self.write_readings(|db| Ok(write_samples(db, &batch)?.max(write_history(db, minutes)?)))
    }

    /// Says that readings from before `at` may be someone else's, as on a band that is handed on. The band's earlier
    /// history is then not stored, and earlier readings that are stored inform no later pick. `None` lifts this.
    pub fn set_readings_start(&self, at: Option<Moment>) -> Result<()> {
        self.store.write(|db| db.set_readings_start(at.map(Moment::unix_minute)))
    }

    /// Writes the live samples that are waiting for their minute to end.
    pub fn flush(&self) -> Result<()> {
        self.write_unwritten(|_| true)
    }

    /// Commits once a minute: when a sample from another minute shows that the waiting one is over.
    fn buffer(&self, batch: Batch) -> Result<()> {
        let Some((&current, _)) = batch.last_key_value() else { return Ok(()) };
        if lock(&self.unwritten).len() >= MAX_UNWRITTEN_MINUTES {
            self.flush()?;
        }
        let mut unwritten = lock(&self.unwritten);
        for (unix_minute, sampled) in batch {
            let waiting = unwritten.entry(unix_minute).or_default();
            *waiting = waiting.updated_by(sampled);
        }
        drop(unwritten);
        self.write_unwritten(|unix_minute| unix_minute != current)
    }

    /// Samples leave memory only once they are committed, so a failed write loses none and readers miss none.
    fn write_unwritten(&self, wanted: impl Fn(i64) -> bool) -> Result<()> {
        if !lock(&self.unwritten).keys().copied().any(&wanted) {
            return Ok(());
        }
        let mut written = Batch::new();
        self.write_readings(|db| {
            written.extend(lock(&self.unwritten).iter().filter(|(unix_minute, _)| wanted(**unix_minute)));
            write_samples(db, &written)
        })?;
        lock(&self.unwritten).retain(|unix_minute, sampled| written.get(unix_minute) != Some(sampled));
        Ok(())
    }

    /// `write` returns the newest minute that it wrote, from which old samples are pruned.
    fn write_readings(&self, mut write: impl FnMut(&mut Db) -> Result<Option<i64>>) -> Result<()> {
        let pruned =
            self.store.write(|db| write(db)?.map_or(Ok(false), |newest| db.prune_seconds(oldest_kept(newest))))?;
        self.purge_if(pruned);
        Ok(())
    }

    /// The write itself is safe by now, so a log that another process keeps busy fails no call.
    pub(super) fn purge_if(&self, deleted: bool) {
        if deleted && let Err(error) = self.store.purge_log() {
            log::warn!("deleted values remain in the log until the store closes: {error}");
        }
    }
}

/// The first minute whose samples are kept at a given minute. It moves once a day, so that pruning is rare.
pub(super) fn oldest_kept(unix_minute: i64) -> i64 {
    (unix_minute.div_euclid(DAY_MINUTES) - SAMPLE_DAYS) * DAY_MINUTES
}

fn band_batch(samples: &[LiveSample]) -> Result<Batch> {
    let mut batch = Batch::new();
    for sample in samples {
        batch
            .entry(Moment::new(sample.unix_seconds, 0)?.unix_minute())
            .or_default()
            .band
            .get_or_insert_default()
            .put(sample);
    }
    Ok(batch)
}

fn write_samples(db: &mut Db, batch: &Batch) -> Result<Option<i64>> {
    write_minutes(db, batch.iter().map(|(unix_minute, sampled)| (*unix_minute, sampled)), |db, unix_minute, sampled| {
        let sampled = db.seconds(unix_minute)?.updated_by(*sampled);
        db.save_seconds(unix_minute, &sampled)?;
        Ok(sampled.roll_up())
    })
}

fn write_history(db: &mut Db, minutes: &[BandMinute]) -> Result<Option<i64>> {
    write_minutes(db, minutes.iter().map(|minute| (minute.unix_minute, minute)), |db, unix_minute, minute| {
        Moment::new(unix_minute.saturating_mul(60), 0)?;
        Ok(StoredMinute::from_band(minute, db.minute(unix_minute - 1)?.and_then(|previous| previous.activity)))
    })
}

/// Returns the newest minute written.
fn write_minutes<T>(
    db: &mut Db,
    items: impl Iterator<Item = (i64, T)>,
    minute_of: impl Fn(&mut Db, i64, T) -> Result<StoredMinute>,
) -> Result<Option<i64>> {
    let stored_until = db.revisions()?.newest_minute;
    let (mut newest, mut backfilled) = (None, false);
    for (unix_minute, item) in items {
        let news = minute_of(db, unix_minute, item)?;
        // Routine recording stays in the newest half-hour, which no remembered mean pulse covers.
        let behind = stored_until.is_some_and(|newest| unix_minute < half_hour_of(newest));
        backfilled |= db.update_minute(unix_minute, news)? && behind;
        newest = newest.max(Some(unix_minute));
    }
    if backfilled {
        db.note_backfill()?;
    }
    Ok(newest)
}

impl Recorder for Engine {
    fn record_live(&self, samples: &[LiveSample]) -> std::result::Result<(), RecorderError> {
        Ok(self.buffer(band_batch(samples)?)?)
    }

    fn record_history(&self, minutes: &[BandMinute]) -> std::result::Result<(), RecorderError> {
        Ok(self.write_readings(|db| {
            let start = db.readings_start()?;
            let own: Vec<_> = minutes.iter().filter(|minute| Some(minute.unix_minute) >= start).copied().collect();
            let newest = write_history(db, &own)?;
            newest.map(|newest| db.set_history_cursor(newest + 1)).transpose()?;
            Ok(newest)
        })?)
    }

    fn history_cursor(&self) -> std::result::Result<Option<i64>, RecorderError> {
        Ok(self.store.read(|db| Ok(db.history_cursor()?.max(db.readings_start()?)))?)
    }

    fn save_pairing(&self, pairing: Option<&[u8]>) -> std::result::Result<(), RecorderError> {
        self.store.write(|db| db.set_pairing(pairing))?;
        self.purge_if(pairing.is_none());
        Ok(())
    }

    fn pairing(&self) -> std::result::Result<Option<Vec<u8>>, RecorderError> {
        Ok(self.store.read(|db| db.pairing())?)
    }
}
