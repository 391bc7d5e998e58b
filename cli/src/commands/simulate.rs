mod queue;

use std::{fs, path::PathBuf, sync::Arc};

use anyhow::{Context, Result};
use serde::Serialize;
use tactus_engine::Mumr;
use tactus_sim::{
    Family,
    evidence::{Comparison, Contender, Curve, EPISODE, Experiment, Spread, ThesisRow, chart, table_4},
    made_up_library,
};

use crate::shell::{Shell, table};

const MADE_UP_TRACKS: usize = 1000;
const FIRST_PLAYS: usize = 4 * EPISODE;
const THESIS_PLAYS: usize = 200 * EPISODE;
const NOISY_FAMILIES: [Family; 5] = [Family::Region, Family::Steady, Family::Linear, Family::Loyal, Family::Changing];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A track table for the listeners to hear [default: 1,000 made-up tracks]
    #[arg(long, value_name = "FILE")]
    tracks: Option<PathBuf>,
    /// Pool the tracks of these listening logs that have a genre and features, as a phone would measure them
    #[arg(long, value_name = "DIR", num_args = 1.., conflicts_with = "tracks")]
    logs: Vec<PathBuf>,
    /// Use the store's library, such as scanned music. The store is left as it is
    #[arg(long, conflicts_with_all = ["tracks", "logs"])]
    stored: bool,
    /// Measure what the queue is like to live with, instead of comparing agents
    #[arg(long, conflicts_with_all = ["out", "peer"])]
    queue: bool,
    /// The two words of genre tags that the queue's fan loves [default: drawn for each listener]
    #[arg(long, value_name = "WORD", num_args = 2, requires = "queue")]
    genres: Option<Vec<String>>,
    /// How many listeners of each kind
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u64).range(1..=1000))]
    listeners: u64,
    /// A folder to draw the learning curves in, as SVG
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Another agent to compare, as a program and its arguments
    #[arg(long, value_name = "COMMAND", num_args = 1.., allow_hyphen_values = true)]
    peer: Option<Vec<String>>,
}

#[derive(Serialize)]
struct Results {
    table_4: Vec<ThesisRow>,
    thesis_listeners: Vec<Comparison>,
    noisy_listeners: Vec<Comparison>,
}

pub(crate) fn run(
    Args { tracks, logs, stored, queue, genres, listeners, out, peer }: Args,
    shell: &Shell,
) -> Result<()> {
    let library = match &tracks {
        Some(file) => {
            tactus_import::read_table(file).with_context(|| format!("cannot read {}", file.display()))?.tracks
        }
        None if stored => shell.engine()?.tracks()?.into_iter().map(|entry| entry.track).collect(),
        None if logs.is_empty() => made_up_library(MADE_UP_TRACKS, 0),
        None => tactus_backtest::pooled_library(&logs)?,
    };
    if queue {
        let genres = genres.and_then(|words| <[String; 2]>::try_from(words).ok());
        return queue::run(&library, listeners, genres.map(|words| words.map(|word| word.to_lowercase())), shell);
    }
    out.iter().try_for_each(|folder| {
        fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))
    })?;
    let model = shell.options()?.model.map_or_else(|| Mumr::embedded().map(Arc::new), Ok)?;
    let contenders: Vec<_> = peer.map(Contender::Peer).into_iter().chain(Contender::all()).collect();
    let progress = shell.progress("Simulating", (NOISY_FAMILIES.len() * contenders.len() + 2) as u64);
    let compare = |family, plays, contender: &Contender| {
        let comparison =
            Experiment { model: model.clone(), library: &library, family, seeds: 0..listeners, plays }.run(contender);
        progress.inc(1);
        comparison
    };

    let mut noisy_listeners = Vec::new();
    for family in NOISY_FAMILIES {
        let first_scored = family.plays_a_taste().unwrap_or(0);
        for contender in &contenders {
            noisy_listeners.push(compare(family, first_scored..first_scored + FIRST_PLAYS, contender)?);
        }
    }
    let thesis_listeners =
        [Family::Hu1, Family::Hu2].into_iter().map(|family| compare(family, 0..THESIS_PLAYS, &Contender::whole()));
    let results = Results {
        thesis_listeners: thesis_listeners.collect::<Result<_>>()?,
        table_4: table_4(listeners)?,
        noisy_listeners,
    };
    drop(progress);

    if let Some(folder) = out {
        for (family, svg) in charts(&results)? {
            fs::write(folder.join(format!("{family}.svg")), svg)?;
        }
        eprintln!("Drew the learning curves in {}.", folder.display());
    }
    shell.print(&results, || {
        let made_up = if tracks.is_none() && logs.is_empty() && !stored { " made-up" } else { "" };
        format!(
            "Simulated listeners, {listeners} of each kind, on {}{made_up} tracks. ± is between listeners.\n\n{}",
            library.len(),
            text(&results)
        )
    })
}

fn charts(results: &Results) -> Result<Vec<(Family, String)>> {
    let draw = |family, measure, curves: Vec<&Curve>| {
        Ok((family, chart(&format!("Simulated listeners: {family}"), measure, &curves)?))
    };
    let thesis = results.table_4.chunk_by(|one, other| one.listener == other.listener).map(|rows| {
        let extremes = rows.iter().filter(|row| [0.01, 0.2].contains(&row.epsilon));
        draw(rows[0].listener, "reward in an episode", extremes.map(|row| &row.curve).collect())
    });
    let noisy = results.noisy_listeners.chunk_by(|one, other| one.listener == other.listener);
    thesis
        .chain(noisy.map(|rows| draw(rows[0].listener, "% skipped", rows.iter().map(|row| &row.curve).collect())))
        .collect()
}

fn spread(value: Spread, scale: f64, decimals: usize) -> String {
    format!("{:.decimals$} ± {:.decimals$}", value.mean * scale, value.deviation * scale)
}

fn text(results: &Results) -> String {
    let thesis_cells = |row: &ThesisRow| {
        [
            row.listener.to_string(),
            row.method.into(),
            row.epsilon.to_string(),
            spread(row.reward, 1.0, 0),
            format!("{:.0} ({:+.1}%)", row.printed_reward, 100.0 * (row.reward.mean / row.printed_reward - 1.0)),
            format!("{:.2}", row.skips.mean),
            format!("{:.1}", row.replays.mean),
        ]
    };
    let comparisons = |rows: &[Comparison], skips: &str, scale: fn(&Comparison) -> f64| {
        let cells = |row: &Comparison| {
            let (skips, tracks) = (spread(row.skips, scale(row), 1), spread(row.distinct_tracks, 1.0, 0));
            [row.listener.to_string(), row.agent.clone(), skips, spread(row.reward, 1.0, 0), tracks]
        };
        table(["listener", "agent", skips, "reward an episode", "distinct tracks"], rows.iter().map(cells))
    };
    format!(
        "The thesis's Table 4, for an episode of {EPISODE} plays\n{}\n\n\
         The default agent on the thesis's users, over {THESIS_PLAYS} plays\n{}\n\n\
         Noisy listeners, over their first {FIRST_PLAYS} plays (changing: the {FIRST_PLAYS} after their taste changes)\n{}",
        table(
            ["user", "method", "epsilon", "reward", "thesis (ours is)", "skips", "replays"],
            results.table_4.iter().map(thesis_cells)
        ),
        comparisons(&results.thesis_listeners, "skips", |_| 1.0),
        comparisons(&results.noisy_listeners, "% skipped", |row| 100.0 / row.plays as f64),
    )
}
