use anyhow::Result;
use serde_json::json;

use crate::shell::Shell;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// From 0, familiar, to 1, adventurous. Without it, the setting is shown
    #[arg(allow_negative_numbers = true)]
    level: Option<f32>,
}

pub(crate) fn run(Args { level }: Args, shell: &Shell) -> Result<()> {
    let engine = shell.engine()?;
    level.map(|level| engine.set_adventure(level)).transpose()?;
    let level = engine.adventure()?;
    shell.print(&json!({ "adventure": level }), || {
        format!("Adventure is {level}, between 0 (familiar) and 1 (adventurous).")
    })
}
