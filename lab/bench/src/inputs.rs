//! Libraries, readings and listens of any size.

use std::{fs, ops::Range, path::Path};

use anyhow::{Context, Result};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use tactus_engine::{Engine, Options, Report, Request};
use tactus_types::{BandMinute, Feedback, LiveSample, Moment, Recorder};

const MADE_UP_HEADER: &str = "title,artist,valence,energy,danceability,acousticness,instrumentalness,speechiness,\
                              tempo,loudness,key,mode,duration_ms";
const LISTENS_A_DAY: i64 = 50;

/// The lines of a track table.
pub(crate) struct Catalogue {
    header: String,
    rows: Vec<String>,
}

impl Catalogue {
    pub(crate) fn new(table: Option<&Path>) -> Result<Self> {
        let Some(table) = table else {
            let mut random = StdRng::seed_from_u64(1);
            return Ok(Self {
                header: MADE_UP_HEADER.into(),
                rows: (0..50_000).map(|row| made_up(row, &mut random)).collect(),
            });
        };
        let text = fs::read_to_string(table)?;
        let mut lines = text.lines().map(String::from);
        Ok(Self { header: lines.next().context("the table is empty")?, rows: lines.collect() })
    }

    /// A table of this many rows, each under a new id that is as long and as unordered as Spotify's.
    pub(crate) fn table(&self, rows: usize) -> String {
        let mut random = StdRng::seed_from_u64(2);
        let row = |row: &String| format!("spotify:track:{:022x},{row}\n", random.random::<u128>() >> 40);
        format!("track_id,{}\n{}", self.header, self.rows.iter().cycle().take(rows).map(row).collect::<String>())
    }

    pub(crate) fn engine(&self, store: &Path, tracks: usize) -> Result<Engine> {
        let engine = Engine::open(store, Options::default())?;
        engine.upsert_tracks(&tactus_import::parse_table(self.table(tracks).as_bytes())?.tracks)?;
        Ok(engine)
    }
}

fn made_up(row: u32, random: &mut StdRng) -> String {
    let shares = [(); 6].map(|()| format!("{:.3}", random.random::<f32>())).join(",");
    let [tempo, loudness, key, mode, duration] =
        [60..180, -25..-3, 0..12, 0..2, 120_000..400_000].map(|range| random.random_range(range));
    format!("Made-up track {row},Made-up artist {},{shares},{tempo},{loudness},{key},{mode},{duration}", row / 10)
}

/// Minutes after the first midnight.
pub(crate) fn minute(minutes: i64) -> Moment {
    Moment::new(1_777_852_800 + minutes * 60, 0).expect("the time is in range")
}

/// A sample for each second of a minute.
pub(crate) fn live_samples(minutes: i64) -> impl Iterator<Item = LiveSample> {
    (0..60).map(move |second| LiveSample {
        unix_seconds: minute(minutes).unix_seconds() + second,
        heart_rate: Some((70 + (minutes + second) % 40) as u8),
        steps: Some((second % 3) as u8),
        intensity: Some(60),
    })
}

/// Days of wearing the band all day, streaming for `streamed` minutes of each, and hearing what the engine picks.
pub(crate) fn live_through(engine: &Engine, days: Range<i64>, streamed: i64) -> Result<()> {
    let mut random = StdRng::seed_from_u64(days.start.cast_unsigned());
    for start in days.map(|day| day * 1440) {
        let samples: Vec<_> = (start..start + streamed).flat_map(live_samples).collect();
        engine.record_live(&samples).map_err(anyhow::Error::from_boxed)?;
        let minutes = (start..start + 1440).map(|at| {
            let (raw_kind, steps) = if at % 60 < 15 { (0x01, random.random_range(80..120)) } else { (0x50, 0) };
            let (intensity, heart_rate) = (random.random_range(0..140), Some(random.random_range(55..135)));
            BandMinute { unix_minute: minute(at).unix_minute(), raw_kind, intensity, steps, heart_rate }
        });
        engine.record_history(&minutes.collect::<Vec<_>>()).map_err(anyhow::Error::from_boxed)?;
        for at in (0..LISTENS_A_DAY).map(|listen| minute(start + 420 + listen * 19)) {
            let feedback = if random.random_bool(0.3) { Feedback::Skip } else { Feedback::Finish };
            engine.feedback(&Report::new(&engine.recommend(&Request::new(at, 1))?[0].id, feedback, at))?;
        }
    }
    Ok(())
}
