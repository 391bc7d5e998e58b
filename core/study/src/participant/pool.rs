//! Finding tracks in the library by their audio, whatever their files are called.

use tactus_engine::Engine;

use crate::{Error, PoolTrack, Result, state::Heard};

/// One track in this many may be missing, so that a file which a phone cannot read keeps nobody out.
const TRACKS_PER_MISSING: usize = 10;

/// Whether so many tracks will do for the whole pool.
pub(super) fn suffices(tracks: usize, pool: &[PoolTrack]) -> bool {
    tracks >= pool.len() - pool.len() / TRACKS_PER_MISSING
}

pub(super) fn require(engine: &Engine, pool: &[PoolTrack]) -> Result<()> {
    let found = found(engine, pool)?.len();
    if suffices(found, pool) { Ok(()) } else { Err(Error::PoolMissing { found, size: pool.len() }) }
}

/// The pool's tracks that the library has, each with the id of one copy.
pub(super) fn found<'a>(engine: &Engine, pool: &'a [PoolTrack]) -> Result<Vec<(&'a PoolTrack, String)>> {
    let mut found = Vec::new();
    for track in pool {
        found.extend(copies(engine, &track.fingerprint)?.next().map(|id| (track, id)));
    }
    Ok(found)
}

/// Every id that a heard track has now, as its file may have been moved or copied. Its id at the time comes last.
pub(super) fn ids_of(engine: &Engine, heard: &Heard) -> Result<Vec<String>> {
    let copies = heard.fingerprint.as_deref().map(|fingerprint| copies(engine, fingerprint)).transpose()?;
    Ok(copies.into_iter().flatten().chain([heard.id.clone()]).collect())
}

fn copies(engine: &Engine, fingerprint: &str) -> Result<impl Iterator<Item = String> + use<>> {
    Ok(engine.ids_with_fingerprint(fingerprint)?.into_iter().filter_map(|(id, present)| present.then_some(id)))
}
