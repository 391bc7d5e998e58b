//! `tactus band`: a real band, over this machine's Bluetooth.

mod inspect;
mod pair;
mod record;
mod session;

use std::path::PathBuf;

use anyhow::Result;

use crate::shell::Shell;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the bands and heart-rate monitors that are nearby, bonded or connected
    Scan(pair::ScanArgs),
    /// Pair with a band, which then stops working with other apps unless you give its key
    Pair(pair::PairArgs),
    /// Record live readings and history until interrupted, reconnecting as needed
    Record(record::RecordArgs),
    /// Fetch the minutes that the band has logged since the last time
    Sync(session::LinkArgs),
    /// Forget the paired band and its key; readings stay
    Forget,
    /// Show what one packet from a band means
    Decode(inspect::DecodeArgs),
    /// Show what the packets of a trace come to; nothing is stored
    Replay {
        /// A file that --trace wrote
        file: PathBuf,
    },
}

pub(crate) fn run(args: Args, shell: &Shell) -> Result<()> {
    match args.action {
        Action::Scan(args) => pair::scan(args, shell),
        Action::Pair(args) => pair::pair(args, shell),
        Action::Record(args) => record::record(args, shell),
        Action::Sync(args) => record::sync(args, shell),
        Action::Forget => pair::forget(shell),
        Action::Decode(args) => inspect::decode(args, shell),
        Action::Replay { file } => inspect::replay(&file, shell),
    }
}
