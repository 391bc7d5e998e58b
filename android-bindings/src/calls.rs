//! The blocking calls, by name.

use serde::Serialize;
use tactus_engine::{Engine, LibraryTrack};
use tactus_types::{Context, Emotion, Track};

use crate::{
    arguments::{Arguments, Json, reply},
    failure::{Failure, Result},
    scan,
    session::Session,
    study,
};

pub(crate) fn call(session: &Session, name: &str, mut args: Arguments, attachment: &[u8]) -> Result<Json> {
    let engine = &*session.engine;
    match name {
        "recommend" => reply(engine.recommend(&args.whole()?)?),
        "feedback" => reply(engine.feedback(&args.whole()?)?),
        "undo" => reply(engine.undo(&args.take::<String>("id")?)?),
        "mood" => reply(engine.report_mood(args.take("mood")?, args.take("at")?)?),
        "pause" => reply(engine.set_learning_paused(args.take("on")?)?),
        "history" => reply(engine.history(args.take("limit")?)?),
        "window" => reply(engine.window(args.take("at")?)?),
        "learned" => reply(preferences(engine)?),

        "tracks.add" => reply(engine.upsert_tracks(&args.take::<Vec<_>>("tracks")?)?),
        "tracks.remove" => reply(engine.remove_tracks(&args.take::<Vec<_>>("ids")?)?),
        "tracks.ban" => reply(engine.set_banned(&args.take::<String>("id")?, args.take("on")?)?),
        "tracks" => reply(engine.tracks()?.into_iter().map(LibraryEntry::from).collect::<Vec<_>>()),
        "track" => reply(engine.track(&args.take::<String>("id")?)?.map(LibraryEntry::from)),

        "readings" => reply(engine.push_readings(&args.take::<Vec<_>>("readings")?)?),
        "weather" => reply(engine.report_weather(args.take("weather")?, args.take("at")?)?),
        "speed" => reply(engine.report_speed(args.take("speed")?, args.take("at")?)?),

        "summary" => reply(engine.summary()?),
        "set_aside" => reply(engine.set_aside()),
        "backup" => reply(engine.backup(args.file()?)?),
        "restore" => reply(engine.restore(args.file()?)?),
        "erase" => reply(session.band.while_stopped(|| study::in_turn(|| engine.erase()))?),

        _ if name.starts_with("band.") => session.band.call(name, args),
        _ if name.starts_with("scan.") || name.starts_with("pcm.") => scan::call(session, name, args, attachment),
        _ if name.starts_with("study.") => study::call(engine, name, args),
        #[cfg(feature = "test-hooks")]
        _ if name.starts_with("test.") => crate::hooks::call(name, args),
        _ => Err(Failure::unknown_call(name)),
    }
}

#[derive(Serialize)]
struct LibraryEntry {
    emotion: Option<Emotion>,
    track: Track,
    banned: bool,
}

impl From<LibraryTrack> for LibraryEntry {
    fn from(LibraryTrack { track, banned, .. }: LibraryTrack) -> Self {
        Self { emotion: track.features.emotion(), track, banned }
    }
}

#[derive(Serialize)]
struct Preference {
    context: Context,
    emotion: Emotion,
    value: f32,
    listens: u32,
}

fn preferences(engine: &Engine) -> Result<Vec<Preference>> {
    let rows = Context::all().into_iter().zip(engine.learned()?);
    let cells = rows.flat_map(|(context, row)| {
        let cells = Emotion::ALL.into_iter().zip(row);
        cells.map(move |(emotion, cell)| Preference { context, emotion, value: cell.value, listens: cell.listens })
    });
    Ok(cells.collect())
}
