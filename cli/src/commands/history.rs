use anyhow::Result;
use tactus_engine::PastListen;

use crate::shell::{Shell, or_dash, table};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Only the newest N
    #[arg(short = 'n', long, value_name = "N")]
    count: Option<u32>,
}

pub(crate) fn run(Args { count }: Args, shell: &Shell) -> Result<()> {
    let listens = shell.engine()?.history(count)?;
    let cells = |PastListen { time, id, title, feedback, feedback_id, context, .. }: &PastListen| {
        [
            time.to_string(),
            feedback.to_string(),
            id.clone(),
            or_dash(title.as_ref()),
            context.to_string(),
            feedback_id.clone(),
        ]
    };
    shell.print(&listens, || {
        table(["time", "feedback", "id", "title", "context", "feedback id"], listens.iter().map(cells))
    })
}
