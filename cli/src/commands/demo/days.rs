//! The demonstration with a simulated listener.

use std::{collections::HashSet, sync::Arc};

use anyhow::Result;
use jiff::civil::Date;
use serde::Serialize;
use tactus_engine::Engine;
use tactus_sim::demo::{Day, Listen, Session, live_days};
use tactus_types::Feedback;

use crate::shell::{Shell, or_dash, printable, table};

#[derive(Clone, Copy)]
pub(super) struct Library {
    pub tracks: usize,
    pub is_made_up: bool,
}

#[derive(Serialize)]
struct Output<'a> {
    made_up: &'a [&'a str],
    tracks: usize,
    days: Vec<DayTotal>,
    picks: Vec<&'a Listen>,
}

#[derive(Serialize)]
struct DayTotal {
    date: Date,
    plays: usize,
    skips: usize,
    shuffle_skips: usize,
}

pub(super) fn run(engine: &Arc<Engine>, library: Library, days: u16, seed: u64, shell: &Shell) -> Result<()> {
    let days = live_days(engine, days, seed)?;
    let made_up: &[_] = if library.is_made_up { &["listener", "band", "library"] } else { &["listener", "band"] };
    let totals = days.iter().map(|day| DayTotal {
        date: day.midnight.local().date(),
        plays: day.listens().count(),
        skips: day.skips(),
        shuffle_skips: day.shuffle_skips(),
    });
    let output = Output {
        made_up,
        tracks: library.tracks,
        days: totals.collect(),
        picks: days.iter().flat_map(Day::listens).collect(),
    };
    shell.print(&output, || story(&days, library))
}

fn story(days: &[Day], Library { tracks, is_made_up }: Library) -> String {
    let cast = if is_made_up {
        format!("The listener, their Mi Band 3 and the {tracks} tracks are all made up.")
    } else {
        format!("The listener and their Mi Band 3 are made up; the library of {tracks} is yours.")
    };
    let mut parts = vec![format!(
        "{cast} Nothing is saved.\n\
         The band's bytes go through the real protocol into the real engine, which knows nothing of this listener yet.\n\
         Each session shows its ten plays (x skipped, - finished, + replayed), then its last pick, with the context\n\
         that the engine read from the band and its reason."
    )];
    let shown = days.iter().enumerate().filter(|(index, _)| [0, days.len() - 1].contains(index));
    parts.extend(shown.map(|(index, day)| {
        let sessions: Vec<_> = day.sessions.iter().map(session).collect();
        format!("{}\n{}", day_name(index, day), sessions.join("\n"))
    }));
    parts.extend([skips(days), variety(days, tracks)]);
    parts.join("\n\n")
}

fn day_name(index: usize, day: &Day) -> String {
    format!("Day {}, {}", index + 1, day.midnight.local().strftime("%A"))
}

fn session(Session { doing, listens, .. }: &Session) -> String {
    let marks = listens.iter().map(|listen| match listen.feedback {
        Feedback::Skip => "x",
        Feedback::Replay => "+",
        _ => "-",
    });
    let last = &listens.last().expect("a session is never empty").picked;
    let (pick, start) = (&last.pick, listens[0].picked.time.local().strftime("%H:%M"));
    let by = pick.artist.as_ref().map(|artist| format!(" by {artist}")).unwrap_or_default();
    let track = printable(&format!("\"{}\"{by}", pick.title.as_ref().unwrap_or(&pick.id)));
    let (pulse, marks) = (or_dash(last.heart_rate), marks.collect::<Vec<_>>().join(" "));
    format!("  {start}  {doing:<15}  {pulse:>3} bpm   {marks}   {track}\n{:9}{}", "", pick.reason)
}

fn skips(days: &[Day]) -> String {
    let rows = days.iter().enumerate().map(|(index, day)| {
        let of_plays = |skips: usize| format!("{skips:>2} of {}", day.listens().count());
        [day_name(index, day), of_plays(day.shuffle_skips()), of_plays(day.skips()), "x".repeat(day.skips())]
    });
    table(["Skips", "on shuffle", "with Tactus", ""], rows)
}

fn variety(days: &[Day], tracks: usize) -> String {
    let heard: HashSet<_> = days.iter().flat_map(Day::listens).map(|listen| &listen.picked.pick.id).collect();
    if heard.len() < tracks {
        return format!("Tactus played {} different tracks.", heard.len());
    }
    "Tactus rests recent tracks, so in a library this small it had to play them all, liked or not.".into()
}
