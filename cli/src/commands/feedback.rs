use anyhow::Result;
use tactus_engine::Report;
use tactus_types::Feedback;

use crate::shell::{At, Shell, printable};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The track's id, as `tracks` lists it
    id: String,
    /// finish, replay, skip, left (for a track of your choosing), not_now, or a rating from 1 to 5
    feedback: Feedback,
    /// How much of it you heard
    #[arg(long, value_name = "SECONDS")]
    heard: Option<f32>,
    /// You picked this track yourself
    #[arg(long)]
    chosen: bool,
    #[command(flatten)]
    at: At,
    /// Your own id for this listen, which makes it safe to report twice
    #[arg(long, value_name = "ID")]
    feedback_id: Option<String>,
}

pub(crate) fn run(Args { id, feedback, heard, chosen, at, feedback_id }: Args, shell: &Shell) -> Result<()> {
    let report = Report { track_id: id, feedback, at: at.moment()?, feedback_id, heard_seconds: heard, chosen };
    let receipt = shell.engine()?.feedback(&report)?;
    let noted = if receipt.duplicate { "Already noted" } else { "Noted" };
    shell.print(&receipt, || format!("{noted} for {}, as {}.", receipt.context, printable(&receipt.feedback_id)))
}
