use anyhow::Result;
use tactus_engine::WindowMinute;

use crate::shell::{At, Shell, or_dash, table};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    at: At,
}

pub(crate) fn run(Args { at }: Args, shell: &Shell) -> Result<()> {
    let window = shell.engine()?.window(at.moment()?)?;
    let cells = |minute: &WindowMinute| {
        [
            minute.time.local().strftime("%H:%M").to_string(),
            or_dash(minute.heart_rate),
            or_dash(minute.steps),
            or_dash(minute.intensity),
            or_dash(minute.kind.map(|kind| format!("{kind:?}").to_lowercase())),
            if minute.derived { "derived" } else { "" }.into(),
        ]
    };
    shell.print(&window, || {
        let minutes = table(["time", "pulse", "steps", "intensity", "kind", ""], window.minutes.iter().map(cells));
        format!("Context: {}\n\n{minutes}", window.context)
    })
}
