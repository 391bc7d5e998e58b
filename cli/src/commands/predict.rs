use anyhow::Result;
use serde::Serialize;

use crate::shell::{At, Shell, table};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The tracks' ids, as `tracks` lists them
    #[arg(required = true, value_name = "ID")]
    ids: Vec<String>,
    #[command(flatten)]
    at: At,
}

#[derive(Serialize)]
struct Row {
    id: String,
    finish: f32,
}

pub(crate) fn run(Args { ids, at }: Args, shell: &Shell) -> Result<()> {
    let chances = shell.engine()?.predict(&ids, at.moment()?)?;
    let rows: Vec<_> = ids.into_iter().zip(chances).map(|(id, finish)| Row { id, finish }).collect();
    let cells = |row: &Row| [row.id.clone(), format!("{:.0}%", 100.0 * row.finish)];
    shell.print(&rows, || table(["id", "chance of a finish"], rows.iter().map(cells)))
}
