use anyhow::{Result, ensure};
use tactus_types::{Group, GroupKind};

use crate::{
    group::GroupArgs,
    shell::{Shell, table},
};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    group: GroupArgs,
    /// Let it be picked again
    #[arg(long)]
    lift: bool,
}

pub(crate) fn run(Args { group, lift }: Args, shell: &Shell) -> Result<()> {
    let (group, engine) = (group.group()?, shell.engine()?);
    ensure!(group.is_some() || !lift, "name what to lift, with --album, --artist, --genre or --folder");
    if let Some(group) = group {
        engine.set_excluded(&group, !lift)?;
    }
    let groups = engine.exclusions()?;
    let cells = |Group { kind, name }: &Group| {
        let kind = match kind {
            GroupKind::Album => "album",
            GroupKind::Artist => "artist",
            GroupKind::Genre => "genre",
            GroupKind::Folder => "folder",
        };
        [kind.into(), name.clone()]
    };
    shell.print(&groups, || match groups.is_empty() {
        true => "Nothing is excluded.".into(),
        false => table(["never picked", "name"], groups.iter().map(cells)),
    })
}
