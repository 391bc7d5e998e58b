use std::{fs::File, path::PathBuf};

use anyhow::{Context, Result};
use tactus_engine::Error;

use crate::shell::{Shell, warn_of};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A backup from `tactus backup` or the app, or a store that was set aside as damaged
    file: PathBuf,
}

pub(crate) fn run(Args { file }: Args, shell: &Shell) -> Result<()> {
    let backup = File::open(&file).with_context(|| format!("cannot open {}", file.display()))?;
    let engine = shell.engine()?;
    let restored = match engine.restore(&backup) {
        Err(no_backup @ Error::Backup(_)) if file.is_file() => match engine.restore_store(&file) {
            Ok((restored, recovery)) => {
                if !recovery.losses.is_empty() {
                    warn_of(&recovery);
                }
                restored
            }
            Err(Error::NotAStore) => return Err(no_backup.into()),
            Err(error) => return Err(error.into()),
        },
        restored => restored?,
    };
    shell.print(&restored, || format!("Added {} tracks and {} listens.", restored.tracks, restored.listens))
}
