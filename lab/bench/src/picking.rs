//! The time and memory of picking.

use std::{
    env, fs,
    path::Path,
    process::{Command, Stdio},
};

use anyhow::{Result, ensure};
use tactus_engine::{Engine, Options, Pick, Request};

use crate::{
    Figures,
    inputs::{Catalogue, live_through, minute},
    median_seconds, process_counter,
};

const PICKS: usize = 10;
const SIMILAR: usize = 20;

/// Ten picks, at a time that gives each run a window of its own.
pub(crate) fn pick(engine: &Engine, day: i64, run: i64) -> Result<Vec<Pick>> {
    Ok(engine.recommend(&Request::new(minute(day * 1440 + 1000 + run), PICKS))?)
}

pub(crate) fn warm(catalogue: &Catalogue, folder: &Path) -> Result<Figures> {
    let mut figures = Figures::new();
    for tracks in [1000, 20_000, 200_000] {
        let engine = catalogue.engine(&folder.join(format!("{tracks}.db")), tracks)?;
        live_through(&engine, 0..7, 60)?;
        let first = pick(&engine, 6, 0)?.remove(0).id;
        figures.insert(format!("recommend {tracks}"), median_seconds(300, |run| pick(&engine, 6, run))?);
        figures.insert(format!("similar {tracks}"), median_seconds(100, |_| Ok(engine.similar(&first, SIMILAR)?))?);

        let model = engine.model()?;
        let embedded =
            model.embed_tracks(&engine.tracks()?.iter().map(|row| row.track.features).collect::<Vec<_>>())?;
        let context = model.embed_context(&engine.situation(minute(600))?)?;
        figures.insert(format!("ranking {tracks}"), median_seconds(300, |_| Ok(model.rate(&context, &embedded)?))?);
    }
    let child = Command::new(env::current_exe()?).arg("memory").arg(folder.join("20000.db")).output()?;
    figures.insert("memory".into(), String::from_utf8(child.stdout)?.trim().parse()?);
    Ok(figures)
}

/// Bytes resident at the peak of a whole process that opens a store and lives through another day.
pub(crate) fn peak_memory(store: &Path) -> Result<f64> {
    live_through(&Engine::open(store, Options::default())?, 7..8, 60)?;
    Ok(process_counter("status", "VmHWM")? * 1024.0)
}

pub(crate) fn from_the_command_line(tactus: &Path, catalogue: &Catalogue, folder: &Path) -> Result<Figures> {
    let run = |store: &str, args: &[&str]| {
        let status =
            Command::new(tactus).current_dir(folder).args(["--db", store]).args(args).stdout(Stdio::null()).status()?;
        ensure!(status.success(), "tactus {args:?} failed");
        Ok(())
    };
    let mut figures = Figures::new();
    for (rows, runs) in [(41_106, 5), (411_060, 1)] {
        fs::write(folder.join("table.csv"), catalogue.table(rows))?;
        let seconds = median_seconds(runs, |number| run(&format!("{rows}-{number}.db"), &["import", "table.csv"]))?;
        figures.insert(format!("import {rows}"), seconds);
    }
    live_through(&Engine::open(folder.join("41106-0.db"), Options::default())?, 0..7, 60)?;
    let at = minute(6 * 1440 + 1400).to_string();
    figures.insert(
        "cold 41106".into(),
        median_seconds(21, |_| run("41106-0.db", &["recommend", "-n", "1", "--at", &at]))?,
    );
    Ok(figures)
}
