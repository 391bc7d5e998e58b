use anyhow::{Context, Result};
use serde_json::json;

use crate::shell::{Shell, printable};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A listen's id from `history`, or an import's from `import --list` [default: whichever came last]
    id: Option<String>,
}

pub(crate) fn run(Args { id }: Args, shell: &Shell) -> Result<()> {
    let engine = shell.engine()?;
    let id = id.map_or_else(|| engine.import_reported_last(), |id| Ok(Some(id)))?;
    let imports = if id.is_some() { engine.imports()? } else { Vec::new() };
    let (id, what) = match (imports.into_iter().find(|import| Some(&import.import_id) == id.as_ref()), id) {
        (Some(import), _) => {
            engine.undo_import(&import.import_id)?;
            (import.import_id, format!("the import of {} listens ({})", import.listens, import.source))
        }
        (None, Some(id)) => {
            engine.undo(&id)?;
            (id.clone(), id)
        }
        (None, None) => {
            let last = engine.last_reported()?.context("the history is empty")?;
            engine.undo(&last.feedback_id)?;
            (
                last.feedback_id,
                format!("the feedback \"{}\" on {} at {}", last.feedback, last.title.unwrap_or(last.id), last.time),
            )
        }
    };
    shell.print(&json!({ "undone": id }), || format!("Undid {}.", printable(&what)))
}
