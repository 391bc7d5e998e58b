//! Running a whole study on simulated people and bands, through the real engine.

mod person;

use std::{fs, io::Write, path::PathBuf, sync::Arc};

use anyhow::{Context, Result, bail, ensure};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use rayon::prelude::*;
use serde::Serialize;
use tactus_engine::{Mumr, Options, Strategy};
use tactus_sim::made_up_library;
use tactus_study::Design;
use tactus_types::Track;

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
    /// Stars to add, on average, to each rating in an arm. Ratings stay within 1 to 5, so less than that shows.
    pub planted: Vec<(Strategy, f32)>,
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
struct Stage {
    file: String,
    design: Design,
    library: Vec<Track>,
    rehearsal: Rehearsal,
}

impl Folder {
    /// Fills `exports/` with one simulated export for each participant, in place of an earlier rehearsal's.
    /// It refuses a folder that holds anything else. `on_person` is called as each is done.
    pub fn rehearse(&self, mut rehearsal: Rehearsal, on_person: impl Fn() + Sync) -> Result<Rehearsed> {
        let (file, design) = self.design()?;
        check(&rehearsal, &design)?;
        let earlier = self.earlier_rehearsal()?;
        rehearsal.engine.model = Some(rehearsal.engine.model.map_or_else(|| Mumr::embedded().map(Arc::new), Ok)?);
        let mut random = StdRng::seed_from_u64(rehearsal.seed);
        let seeds: Vec<u64> = (0..rehearsal.participants).map(|_| random.random()).collect();
        let stage = Stage { library: library(&design, rehearsal.seed), file, design, rehearsal };
        let take_part = |seed| person::take_part(&stage, seed).inspect(|_| on_person());
        let outcomes = seeds.into_par_iter().map(take_part).collect::<Result<Vec<_>>>()?;

        for path in earlier {
            fs::remove_file(&path).with_context(|| format!("cannot replace {}", path.display()))?;
        }
        for person::Outcome { file, .. } in &outcomes {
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

fn check(rehearsal: &Rehearsal, design: &Design) -> Result<()> {
    let people = 1..=MAX_PARTICIPANTS;
    ensure!(people.contains(&rehearsal.participants), "a rehearsal needs 1 to {MAX_PARTICIPANTS} participants");
    for (arm, stars) in &rehearsal.planted {
        ensure!(design.arms.compare.contains(arm), "an effect can be planted only in one of the study's arms");
        ensure!((-4.0..=4.0).contains(stars), "a planted effect must be from -4 to 4 stars");
    }
    Ok(())
}

/// The study file has no audio, so made-up tracks stand in for the pool's.
fn library(design: &Design, seed: u64) -> Vec<Track> {
    let mut library = made_up_library(if design.pool.is_empty() { LIBRARY_TRACKS } else { design.pool.len() }, seed);
    for (track, pooled) in library.iter_mut().zip(&design.pool) {
        track.fingerprint = Some(pooled.fingerprint.clone());
    }
    library
}
