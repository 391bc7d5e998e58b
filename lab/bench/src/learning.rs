//! The time of learning a long history.

use std::{fmt::Write, io::Cursor, path::Path, time::Instant};

use anyhow::{Context, Result, ensure};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use tactus_engine::Clock;

use crate::{
    Figures,
    inputs::{Catalogue, minute},
    picking::pick,
};

const PLAYS: i64 = 100_000;
const TRACKS: usize = 20_000;
const MINUTES_APART: i64 = 20;

/// Imports a Rockbox log, picks, undoes its oldest play and picks again.
pub(crate) fn a_long_history(catalogue: &Catalogue, folder: &Path) -> Result<Figures> {
    let engine = catalogue.engine(&folder.join("history.db"), TRACKS)?;
    let (tracks, mut random, mut log) = (engine.tracks()?, StdRng::seed_from_u64(3), String::new());
    for play in 0..PLAYS {
        // A few tracks have most of the plays.
        let track = &tracks[(random.random::<f32>().powi(3) * TRACKS as f32) as usize].track;
        let (artist, title) =
            track.artist.as_ref().zip(track.title.as_ref()).context("a track has no artist or title")?;
        let (verdict, time) = (if random.random_bool(0.3) { 'S' } else { 'L' }, minute((play - PLAYS) * MINUTES_APART));
        writeln!(log, "{artist}\t\t{title}\t1\t200\t{verdict}\t{}\t", time.unix_seconds())?;
    }

    let start = Instant::now();
    let imported = engine.import_history(Cursor::new(log), &Clock::fixed(minute(0)))?.imported;
    pick(&engine, 0, 0)?;
    let importing = start.elapsed();
    ensure!(imported as i64 > PLAYS * 99 / 100, "only {imported} plays were imported");

    engine.undo(&engine.history(None)?[0].feedback_id)?;
    let start = Instant::now();
    pick(&engine, 0, 1)?;
    Ok([("history import", importing), ("history relearn", start.elapsed())]
        .map(|(name, time)| (name.into(), time.as_secs_f64()))
        .into())
}
