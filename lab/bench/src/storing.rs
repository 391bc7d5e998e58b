//! What recording writes, and how the store ages.

use std::{fs, path::Path};

use anyhow::Result;
use rusqlite::{Connection, params};
use tactus_engine::{Engine, Options, Report};
use tactus_types::{Feedback, Recorder};

use crate::{
    Figures,
    inputs::{Catalogue, live_samples, live_through, minute},
    median_seconds, picking, process_counter,
};

/// The bytes that `work` hands to the kernel.
fn bytes_written(work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let before = process_counter("io", "wchar")?;
    work()?;
    Ok(process_counter("io", "wchar")? - before)
}

/// An hour of 1 Hz readings, up to and including closing the store, beside a committed row for each.
pub(crate) fn an_hour(folder: &Path) -> Result<Figures> {
    let hour = || (1440..1500).flat_map(live_samples);
    let path = folder.join("hour.db");
    Engine::open(&path, Options::default())?.import_wear(&[], &(0..1440).flat_map(live_samples).collect::<Vec<_>>())?;
    let (engine, observer) = (Engine::open(&path, Options::default())?, Connection::open(&path)?);
    let mut versions = Vec::new();
    let ours = bytes_written(|| {
        for sample in hour() {
            engine.record_live(&[sample]).map_err(anyhow::Error::from_boxed)?;
            versions.push(observer.query_row("PRAGMA data_version", [], |row| row.get::<_, i64>(0))?);
        }
        drop((observer, engine));
        Ok(())
    })?;
    versions.dedup();

    let peer = Connection::open(folder.join("rows.db"))?;
    peer.execute_batch(
        "PRAGMA journal_mode = WAL; CREATE TABLE samples (time INTEGER PRIMARY KEY, pulse, steps, intensity)",
    )?;
    let theirs = bytes_written(move || {
        for sample in hour() {
            let values = params![sample.unix_seconds, sample.heart_rate, sample.steps, sample.intensity];
            peer.execute("INSERT INTO samples VALUES (?, ?, ?, ?)", values)?;
        }
        Ok(())
    })?;
    // The first version is the one before any commit, and stands for the commit on closing.
    let figures = [("hour bytes", ours), ("hour bytes peer", theirs), ("hour commits", versions.len() as f64)];
    Ok(figures.map(|(name, value)| (name.into(), value)).into())
}

/// A year of wear and listening with 20,000 tracks, with each call timed after the first week and the last.
pub(crate) fn a_year(catalogue: &Catalogue, folder: &Path) -> Result<Figures> {
    let path = folder.join("year.db");
    let engine = catalogue.engine(&path, 20_000)?;
    let mut figures = Figures::new();
    for (age, days) in [("week", 0..7), ("year", 7..365)] {
        // Only the last days' samples are still in the store, so only those days need streaming throughout.
        live_through(&engine, days.start..days.end - 3, 60)?;
        live_through(&engine, days.end - 3..days.end, 1440)?;
        let (day, id) = (days.end - 1, picking::pick(&engine, days.end - 1, 0)?.remove(0).id);
        let at = |run| minute(day * 1440 + 1300 + run);
        let record = |run| engine.record_live(&live_samples(days.end * 1440 + run).collect::<Vec<_>>());
        for (call, seconds) in [
            ("recommend", median_seconds(200, |run| picking::pick(&engine, day, run))?),
            ("window", median_seconds(100, |run| Ok(engine.window(at(run))?))?),
            (
                "first pick",
                median_seconds(15, |run| picking::pick(&Engine::open(&path, Options::default())?, day, run))?,
            ),
            ("feedback", median_seconds(63, |run| Ok(engine.feedback(&Report::new(&id, Feedback::Finish, at(run)))?))?),
            ("history", median_seconds(100, |_| Ok(engine.history(Some(100))?))?),
            ("recording", median_seconds(60, |run| record(run).map_err(anyhow::Error::from_boxed))?),
        ] {
            figures.insert(format!("{age} {call}"), seconds);
        }
    }
    drop(engine);
    figures.insert("year bytes".into(), fs::metadata(path)?.len() as f64);
    Ok(figures)
}
