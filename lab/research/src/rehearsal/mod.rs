//! Running a whole study on simulated people and bands, through the real engine.

mod person;

use std::{fs, io::Write, path::PathBuf, sync::Arc};

use anyhow::{Context, Result, bail, ensure};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use rayon::prelude::*;
use serde::Serialize;
use tactus_engine::{Mumr, Options};
use tactus_sim::made_up_library;
use tactus_study::Design;
use tactus_types::Track;

use self::person::Outcome;
pub(crate) use self::person::RatedTracks;
use crate::{
    Folder,
    folder::{file_name, write_whole},
};

/// The most people in one rehearsal.
pub const MAX_PARTICIPANTS: usize = 10_000;
/// The library of a study with no pool is as large as the paper's pool.
const LIBRARY_TRACKS: usize = 1000;
const PREFIX: &str = "rehearsal-";

/// How to rehearse.
#[derive(Clone, Default)]
pub struct Rehearsal {
    /// How many people, from 1 to [`MAX_PARTICIPANTS`].
    pub participants: usize,
    /// The same seed gives the same records.
    pub seed: u64,
    /// The engine's model and settings.
    pub engine: Options,
}

/// What a rehearsal wrote.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Rehearsed {
    /// How many exports.
    pub participants: usize,
    /// How many tasks they hold.
    pub listens: usize,
    /// How many participants heard every track before the end, which calls for a larger pool.
    pub ran_out_of_tracks: usize,
    /// Where the exports are.
    pub exports: PathBuf,
}

/// What every simulated person shares.
struct Stage<'a> {
    file: &'a str,
    design: &'a Design,
    pool: Vec<Track>,
    engine: Options,
}

impl Stage<'_> {
    /// The pool, or else a library of one person's own.
    fn library(&self, seed: u64) -> Vec<Track> {
        if self.pool.is_empty() { made_up_library(LIBRARY_TRACKS, seed) } else { self.pool.clone() }
    }
}

impl Folder {
    /// Fills `exports/` with one simulated export for each participant, in place of an earlier rehearsal's.
    /// It refuses a folder that holds anything else. `on_person` is called as each is done.
    pub fn rehearse(&self, rehearsal: Rehearsal, on_person: impl Fn() + Sync) -> Result<Rehearsed> {
        let (file, design) = self.design()?;
        let earlier = self.earlier_rehearsal()?;
        let outcomes = run(&file, &design, rehearsal, on_person)?;

        for path in earlier {
            fs::remove_file(&path).with_context(|| format!("cannot replace {}", path.display()))?;
        }
        for Outcome { file, .. } in &outcomes {
            write_whole(&self.exports().join(format!("{PREFIX}{}", file.name)), |to| Ok(to.write_all(&file.bytes)?))?;
        }
        Ok(Rehearsed {
            participants: outcomes.len(),
            listens: outcomes.iter().map(|outcome| outcome.listens).sum(),
            ran_out_of_tracks: outcomes.iter().filter(|outcome| outcome.ran_out_of_tracks).count(),
            exports: self.exports(),
        })
    }

    fn earlier_rehearsal(&self) -> Result<Vec<PathBuf>> {
        let mut paths = self.export_paths()?;
        // File managers leave hidden files behind.
        paths.retain(|path| !file_name(path).starts_with('.'));
        if let Some(other) = paths.iter().find(|path| !file_name(path).starts_with(PREFIX)) {
            bail!("{other:?} is not from a rehearsal; rehearse in another folder, with a copy of the study");
        }
        Ok(paths)
    }
}

/// Takes each simulated person through the study.
pub(crate) fn run(
    file: &str,
    design: &Design,
    rehearsal: Rehearsal,
    on_person: impl Fn() + Sync,
) -> Result<Vec<Outcome>> {
    let Rehearsal { participants, seed, mut engine } = rehearsal;
    ensure!((1..=MAX_PARTICIPANTS).contains(&participants), "a rehearsal needs 1 to {MAX_PARTICIPANTS} participants");
    engine.model = Some(engine.model.map_or_else(|| Mumr::embedded().map(Arc::new), Ok)?);
    let stage = Stage { file, design, pool: pool(design, seed), engine };
    let mut random = StdRng::seed_from_u64(seed);
    let seeds: Vec<u64> = (0..participants).map(|_| random.random()).collect();
    seeds.into_par_iter().map(|seed| person::take_part(&stage, seed).inspect(|_| on_person())).collect()
}

/// The study file has no audio, so made-up tracks stand in for the pool's.
fn pool(design: &Design, seed: u64) -> Vec<Track> {
    let stand_ins = made_up_library(design.pool.len(), seed).into_iter().zip(&design.pool);
    stand_ins.map(|(track, pooled)| Track { fingerprint: Some(pooled.fingerprint.clone()), ..track }).collect()
}
