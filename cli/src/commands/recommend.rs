use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tactus_engine::{Options, Pick, Request};
use tactus_types::Goal;

use crate::{
    group::GroupArgs,
    playlist,
    shell::{At, Shell, or_dash, table},
};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many tracks
    #[arg(short = 'n', long, value_name = "N", default_value_t = 10)]
    count: usize,
    #[command(flatten)]
    at: At,
    /// Where to take your mood; stride asks for a beat that fits your steps
    #[arg(long, value_parser = PossibleValuesParser::new(["calm", "keep", "lift", "stride"]).try_map(|name| serde_json::from_value::<Goal>(name.into())))]
    goal: Option<Goal>,
    /// Start from this track
    #[arg(long, value_name = "ID")]
    like: Option<String>,
    /// A track not to pick; may be repeated
    #[arg(long, value_name = "ID")]
    exclude: Vec<String>,
    /// Also write the picks as a playlist
    #[arg(long, value_name = "FILE")]
    m3u: Option<PathBuf>,
    /// Seeds exploration [default: the time]
    #[arg(long)]
    seed: Option<u64>,
    #[command(flatten, next_help_heading = "Keep within")]
    within: GroupArgs,
}

pub(crate) fn run(Args { count, at, goal, like, exclude, m3u, seed, within }: Args, shell: &Shell) -> Result<()> {
    let at = at.moment()?;
    let seed = seed.unwrap_or(at.unix_seconds().cast_unsigned());
    let engine = shell.engine_with(Options { seed, ..shell.options()? })?;
    let picks =
        engine.recommend(&Request { goal, like, exclude, within: within.group()?, ..Request::new(at, count) })?;
    if picks.is_empty() && engine.summary()?.tracks == 0 {
        eprintln!("The library is empty. Add music with `tactus scan DIR` or `tactus import FILE`.");
    }
    if let Some(path) = m3u {
        playlist::save(&path, &picks)?;
    }
    let cells = |pick: &Pick| {
        let (title, artist) = (or_dash(pick.title.as_ref()), or_dash(pick.artist.as_ref()));
        [pick.id.clone(), title, artist, or_dash(pick.emotion), format!("{:.2}", pick.rating), pick.reason.clone()]
    };
    shell.print(&picks, || table(["id", "title", "artist", "emotion", "rating", "reason"], picks.iter().map(cells)))
}
