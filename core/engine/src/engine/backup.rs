//! Backup and restore of the library and the listens. The types here cannot hold a reading or a key.

use std::{
    collections::HashMap,
    io::{BufWriter, Read, Write},
};

use serde::{Deserialize, Serialize};
use tactus_types::{Context, Feedback, Moment, Mood, Situation, TrackKey};

use super::{Engine, feedback::check_id, library};
use crate::{
    Error, Result,
    store::{Db, listens::ListenRow, tracks::TrackRow},
};

const FORMAT: &str = "tactus-backup";
const VERSION: u32 = 2;

/// In metres a second.
const WALKING_SPEED: f32 = 1.4;

/// The largest backup that is read.
pub const MAX_BACKUP_BYTES: u64 = 1 << 30;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Contents {
    tracks: Vec<TrackRow>,
    listens: Vec<SavedListen>,
}

#[derive(Serialize, Deserialize)]
struct SavedListen {
    id: String,
    track: TrackKey,
    time: Moment,
    feedback: Feedback,
    context: Context,
    /// False when the context says "still" only for want of readings.
    movement_known: bool,
    mood: Option<Mood>,
    teaches: bool,
    heard_seconds: Option<f32>,
    #[serde(default)]
    chosen: bool,
    /// How many listens it counted for; one in a backup of version 1.
    weight: Option<f32>,
}

/// What a restore added.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Restored {
    /// Tracks that the store did not have.
    pub tracks: usize,
    /// Listens that the store did not have.
    pub listens: usize,
}

impl Engine {
    /// Writes the library and the listens, as two lines of JSON. Never readings or keys.
    pub fn backup(&self, to: impl Write) -> Result<()> {
        let contents = self.store.read(|db| {
            let mut listens = Vec::new();
            db.listens_within(0..=i64::MAX, |row| {
                let ListenRow {
                    id, track, feedback, context, situation, teaches, heard_seconds, chosen, weight, ..
                } = row;
                listens.push(SavedListen {
                    id,
                    track,
                    time: situation.moment,
                    feedback,
                    context,
                    movement_known: Context::movement(&situation).is_some(),
                    mood: situation.mood,
                    teaches,
                    heard_seconds,
                    chosen,
                    weight: Some(weight),
                });
                Ok(())
            })?;
            Ok(Contents { tracks: db.all_tracks()?, listens })
        })?;
        let mut to = BufWriter::new(to);
        write_line(&mut to, &Header { format: FORMAT.into(), version: VERSION })?;
        write_line(&mut to, &contents)?;
        Ok(to.flush()?)
    }

    /// Adds a backup's tracks and listens to this store, all or none. Nothing already here is lost.
    ///
    /// The added listens are learned with the coarse context that a backup keeps of them.
    pub fn restore(&self, from: impl Read) -> Result<Restored> {
        let mut json = serde_json::Deserializer::from_reader(std::io::BufReader::new(from.take(MAX_BACKUP_BYTES)));
        let header = Header::deserialize(&mut json).ok().filter(|header| header.format == FORMAT);
        if header.ok_or_else(|| Error::Backup("the file is not a Tactus backup".into()))?.version > VERSION {
            return Err(Error::Backup("a newer Tactus wrote it; upgrade Tactus to restore it".into()));
        }
        let contents = Contents::deserialize(&mut json)
            .map_err(|error| Error::Backup(format!("it is damaged, cut short or over 1 GiB ({error})")))?;
        self.store.write(|db| {
            let tracks = restore_tracks(db, &contents.tracks)?;
            let listens = restore_listens(db, &contents)?;
            Ok(Restored { tracks, listens })
        })
    }
}

fn write_line(to: &mut impl Write, value: &impl Serialize) -> std::io::Result<()> {
    serde_json::to_writer(&mut *to, value)?;
    writeln!(to)
}

fn restore_tracks(db: &mut Db, saved: &[TrackRow]) -> Result<usize> {
    let revision = db.next_library_revision()?;
    let mut added = 0;
    for row in saved {
        row.track.validate()?;
        let new = db.insert_track(&row.track, revision)?;
        let here = db.track_by_id(&row.track.id)?.ok_or(Error::Damaged)?;
        let (track, banned) = (library::merged(&row.track, &here.track), here.banned || row.banned);
        db.update_track(
            &TrackRow { key: here.key, track, banned, removed: if new { row.removed } else { here.removed } },
            revision,
        )?;
        added += usize::from(new && !row.removed);
    }
    library::check_library_size(db)?;
    Ok(added)
}

fn restore_listens(db: &mut Db, contents: &Contents) -> Result<usize> {
    let ids: HashMap<_, _> = contents.tracks.iter().map(|row| (row.key, &row.track.id)).collect();
    let mut added = 0;
    for SavedListen {
        id,
        track,
        time,
        feedback,
        context,
        movement_known,
        mood,
        teaches,
        heard_seconds,
        chosen,
        weight,
    } in &contents.listens
    {
        check_id(id)?;
        let track_id = ids.get(track).ok_or_else(|| Error::Backup("a listen names a track that it lacks".into()))?;
        // The readings stayed behind, so a typical speed tells the models what they showed.
        let speed = movement_known.then_some(if context.moving { WALKING_SPEED } else { 0.0 });
        let situation = Situation { mood: *mood, speed, ..Situation::at(*time) };
        situation.validate()?;
        if db.listen_by_id(id)?.is_none() && !db.was_undone(id)? {
            let track = db.track_by_id(track_id)?.ok_or(Error::Damaged)?.key;
            db.insert_listen(&ListenRow {
                id: id.clone(),
                track,
                feedback: *feedback,
                context: *context,
                situation,
                teaches: *teaches,
                heard_seconds: *heard_seconds,
                chosen: *chosen,
                weight: weight.unwrap_or(1.0),
                import: None,
            })?;
            added += 1;
        }
    }
    Ok(added)
}
