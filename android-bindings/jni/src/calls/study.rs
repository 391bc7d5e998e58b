//! A field study's calls and types.

use std::sync::{Arc, Mutex, MutexGuard};

use tactus_engine::Engine;
use tactus_study::{
    Consent, Coverage, DayCoverage, Design, Entropy, Error, ExportFile, Invitation, Participant, Phase, Record, Status,
    Step, Task, export::CoarseMood,
};
use tactus_types::{Moment, Mood, Stars, lock};

use super::Subject;
use crate::{failure::Result, wire::Bytes};

struct Joined {
    invitation: Invitation,
    status: Status,
}

cases! {
    Enum Phase as "study.StudyPhase" { Waiting, Running, Paused, Ended }
    Enum Step as "study.TaskStep" { Rate, MoodAfter }
}

outgoing! {
    Coverage as "study.Coverage" |it| { text: it.to_string(), days }
    DayCoverage as "study.DayCoverage" |it| { day, hours, band_hours, pulse_hours, answered, missed, tasks }
    ExportFile as "study.ExportFile" |it| { name, bytes: Bytes(it.bytes) }
    Invitation as "study.Invitation" |it| {
        title, contact, consent, context_consent, first_day, last_day, pool_size, pool_found,
    }
    Joined as "study.StudyStatus" |it| {
        invitation,
        pseudonym: it.status.pseudonym,
        phase: it.status.phase,
        day: it.status.day,
        days: it.status.days,
        shares_context: it.status.shares_context,
        prompt_open_until: it.status.prompt_open_until,
        next_prompt: it.status.next_prompt,
        can_begin_task: it.status.can_begin_task,
        task: it.status.task,
        tasks_done: it.status.tasks_done,
    }
    Record as "study.StudyRecord" |it| {
        number, time, title, artist, rating, context,
        day: it.day.get(),
        mood_before: mood(it.mood_before),
        mood_after: it.mood_after.map(mood),
    }
    Task as "study.Task" |it| { number, track_id, title, artist, location, step }
}

calls! {
    on turn: Turn;

    fn read_study(file: String) -> Invitation { Invitation::to(&Design::parse(&file)?, &turn.engine)? }
    fn join_study(file: String, share_context: bool, at: Moment) -> Joined {
        let consent = if share_context { Consent::WithContext } else { Consent::Basic };
        turn.joined(&Participant::join(&turn.engine, &file, consent, Entropy::from_system()?, at)?, at)?
    }
    fn study_status(at: Moment) -> Option<Joined> {
        Participant::load(&turn.engine)?.map(|study| turn.joined(&study, at)).transpose()?
    }
    fn pause_study(at: Moment) { turn.study()?.pause(at)? }
    fn resume_study(at: Moment) { turn.study()?.resume(at)? }
    fn finish_study(at: Moment) { turn.study()?.finish(at)? }
    fn withdraw_from_study() { Participant::withdraw(&turn.engine)? }
    fn stop_sharing_context() { turn.study()?.stop_sharing_context()? }

    fn begin_task(mood: Mood, at: Moment) -> Task { turn.study()?.begin_task(mood, at)? }
    fn rate_task(stars: Stars, at: Moment) { turn.study()?.rate(stars, at)? }
    fn complete_task(mood: Mood, at: Moment) { turn.study()?.complete_task(mood, at)? }
    fn abandon_task() { turn.study()?.abandon_task()? }

    fn study_records() -> Vec<Record> { turn.study()?.records() }
    fn delete_study_record(number: u32) { turn.study()?.delete(number)? }
    fn study_coverage(at: Moment) -> Coverage { turn.study()?.coverage(at)? }
    fn preview_export(at: Moment) -> String { turn.study()?.preview(at)?.to_json() }
    fn export_study(at: Moment) -> ExportFile { turn.study()?.export(at)? }
}

/// Each call loads the study, changes it and stores it, so they take turns. Erasing the store must wait its turn too.
pub(super) fn take_turn() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    lock(&TURN)
}

struct Turn {
    engine: Arc<Engine>,
    _held: MutexGuard<'static, ()>,
}

impl Subject for Turn {
    fn find(handle: i64) -> Result<Self> {
        Ok(Self { engine: Subject::find(handle)?, _held: take_turn() })
    }
}

impl Turn {
    fn study(&self) -> Result<Participant<'_>> {
        Ok(Participant::load(&self.engine)?.ok_or(Error::NotNow("no study has been joined"))?)
    }

    fn joined(&self, study: &Participant, at: Moment) -> Result<Joined> {
        Ok(Joined { invitation: Invitation::to(study.design(), &self.engine)?, status: study.status(at)? })
    }
}

fn mood(CoarseMood { valence, arousal }: CoarseMood) -> Mood {
    Mood { valence: valence.get(), arousal: arousal.get() }
}
