//! The demonstration with a participant's real minutes and ratings.

use std::{path::Path, sync::Arc};

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use tactus_engine::{Engine, Report};
use tactus_sim::demo::{Rerun, TimedPick};
use tactus_train::{INVENTED_MEAN_PULSE, Record, Study, StudyTrack};
use tactus_types::{Feedback, Situation, Track};

use crate::shell::{Shell, or_dash, table};

/// The text shows this many picks from each end.
const SHOWN: usize = 10;

#[derive(Serialize)]
struct Output {
    made_up: [&'static str; 3],
    participant: u32,
    tracks: usize,
    picks: Vec<TimedPick>,
}

pub(super) fn run(engine: &Arc<Engine>, dir: &Path, participant: Option<u32>, shell: &Shell) -> Result<()> {
    let study = Study::load(dir).with_context(|| format!("cannot read the study in {}", dir.display()))?;
    let listeners = study.listeners();
    let participant = participant.or(listeners.first().copied()).context("the study has no participants")?;
    ensure!(listeners.contains(&participant), "the study has no participant {participant}; it has {listeners:?}");
    let library: Vec<_> = study.tracks.iter().map(track).collect();
    let tracks = engine.upsert_tracks(&library)?;
    let records: Vec<_> = study.records.iter().filter(|record| record.listener == participant).collect();
    let picks = pick_and_learn(engine, &records, &library)?;
    let output = Output { made_up: ["band", "dates", "mean_heart_rate"], participant, tracks, picks };
    shell.print(&output, || story(&output))
}

/// The study's table names no titles or artists.
fn track(StudyTrack { id, features, .. }: &StudyTrack) -> Track {
    Track { id: id.to_string(), title: Some(format!("Track {id}")), features: *features, ..Track::default() }
}

fn pick_and_learn(engine: &Arc<Engine>, records: &[&Record], library: &[Track]) -> Result<Vec<TimedPick>> {
    let with_mood = |record: &&Record| Situation { mood: Some(record.mood_before), ..record.situation.clone() };
    let situations: Vec<_> = records.iter().map(with_mood).collect();
    let mut rerun = Rerun::new(engine.clone(), &situations)?;
    let mut picks = Vec::<TimedPick>::new();
    for (record, situation) in records.iter().zip(&situations) {
        rerun.reach(situation)?;
        // Nobody hears these picks, so the engine would not know to rest them.
        let recent = picks.iter().rev().take(library.len() / 2).map(|earlier| earlier.pick.id.clone());
        picks.push(TimedPick::ask(engine, situation.moment, recent.collect())?);
        engine.feedback(&Report::new(&library[record.track].id, Feedback::Rating(record.stars), situation.moment))?;
    }
    Ok(picks)
}

fn story(Output { participant, tracks, picks, .. }: &Output) -> String {
    let cells = |TimedPick { time, heart_rate, pick }: &TimedPick| {
        let (time, rating) = (time.local().strftime("%a %H:%M").to_string(), format!("{:.2}", pick.rating));
        [time, or_dash(*heart_rate), or_dash(pick.title.as_ref()), rating, pick.reason.clone()]
    };
    let mut rows: Vec<_> = picks.iter().map(cells).collect();
    if rows.len() > 2 * SHOWN + 1 {
        let hidden = SHOWN..rows.len() - SHOWN;
        let note = format!("{} more with --json", hidden.len());
        rows.splice(hidden, [["...".into(), String::new(), note, String::new(), String::new()]]);
    }
    format!(
        "Participant {participant}'s real wrist minutes go through a simulated Mi Band 3 as bytes, then through the protocol,\n\
         SQLite, the model and the agent, which picks from the study's {tracks} tracks. After each pick, the engine learns\n\
         from the rating that the participant gave to the track they really heard. The study has no dates and only\n\
         centred pulses, so the dates and a mean pulse of {INVENTED_MEAN_PULSE} are made up. Nothing is saved.\n\n{}",
        table(["time", "bpm", "pick", "rating", "context and reason"], rows)
    )
}
