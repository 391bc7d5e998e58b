use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::json;

use crate::{output, shell::Shell};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The file to create; an existing one is never replaced
    file: PathBuf,
}

pub(crate) fn run(Args { file }: Args, shell: &Shell) -> Result<()> {
    let engine = shell.engine()?;
    output::create_private(&file, |draft| Ok(engine.backup(draft)?))
        .with_context(|| format!("cannot create {}", file.display()))?;
    shell.print(&json!({ "file": file.to_string_lossy() }), || format!("Saved {}.", file.display()))
}
