//! A field study's calls.

use std::sync::Mutex;

use serde::Serialize;
use tactus_engine::Engine;
use tactus_study::{Consent, DayCoverage, Design, Entropy, Error, Invitation, Participant, Status};
use tactus_types::{Moment, Stars, lock};

use crate::{
    arguments::{Arguments, Json, reply},
    failure::{Failure, Kind, Result},
};

#[derive(Serialize)]
struct Joined {
    invitation: Invitation,
    #[serde(flatten)]
    status: Status,
}

#[derive(Serialize)]
struct Coverage {
    text: String,
    days: Vec<DayCoverage>,
}

#[derive(Serialize)]
struct ExportFile {
    name: String,
    /// Kotlin's bytes are signed.
    bytes: Vec<i8>,
}

/// Each call loads the study, changes it and stores it, so they take turns. Erasing the store must wait its turn too.
pub(crate) fn in_turn<T>(work: impl FnOnce() -> T) -> T {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = lock(&TURN);
    work()
}

pub(crate) fn call(engine: &Engine, name: &str, args: Arguments) -> Result<Json> {
    in_turn(|| dispatch(engine, name, args))
}

fn dispatch(engine: &Engine, name: &str, mut args: Arguments) -> Result<Json> {
    let at = args.take("at")?;
    match name {
        "study.read" => reply(Invitation::to(&Design::parse(&args.take::<String>("file")?)?, engine)?),
        "study.join" => {
            let consent = if args.take("share_context")? { Consent::WithContext } else { Consent::Basic };
            let file: String = args.take("file")?;
            reply(joined(&Participant::join(engine, &file, consent, Entropy::from_system()?, at)?, engine, at)?)
        }
        "study.status" => reply(Participant::load(engine)?.map(|study| joined(&study, engine, at)).transpose()?),
        "study.withdraw" => reply(Participant::withdraw(engine)?),
        _ => take_part(Participant::load(engine)?.ok_or(Error::NotNow("no study has been joined"))?, name, args, at),
    }
}

fn take_part(mut study: Participant, name: &str, mut args: Arguments, at: Moment) -> Result<Json> {
    match name {
        "study.begin_task" => reply(study.begin_task(args.take("mood")?, at)?),
        "study.rate" => {
            let stars = Stars::try_from(u8::try_from(args.take::<i32>("stars")?).unwrap_or(0));
            reply(study.rate(stars.map_err(Failure::invalid)?, at)?)
        }
        "study.complete_task" => reply(study.complete_task(args.take("mood")?, at)?),
        "study.abandon_task" => reply(study.abandon_task()?),
        "study.pause" => reply(study.pause(at)?),
        "study.resume" => reply(study.resume(at)?),
        "study.finish" => reply(study.finish(at)?),
        "study.stop_sharing_context" => reply(study.stop_sharing_context()?),
        "study.records" => reply(study.records()),
        "study.delete" => reply(study.delete(args.take("number")?)?),
        "study.coverage" => {
            let coverage = study.coverage(at)?;
            reply(Coverage { text: coverage.to_string(), days: coverage.days })
        }
        "study.preview" => reply(study.preview(at)?.to_json()),
        "study.export" => {
            let file = study.export(at)?;
            reply(ExportFile { name: file.name, bytes: file.bytes.into_iter().map(u8::cast_signed).collect() })
        }
        _ => Err(Failure::unknown_call(name)),
    }
}

fn joined(study: &Participant, engine: &Engine, at: Moment) -> Result<Joined> {
    Ok(Joined { invitation: Invitation::to(study.design(), engine)?, status: study.status(at)? })
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Engine(error) => error.into(),
            _ => Self::new(Kind::Study, error),
        }
    }
}
