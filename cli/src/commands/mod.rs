//! One module for each command.

use crate::shell::Shell;

macro_rules! commands {
    ($($(#[$help:meta])* $variant:ident => $module:ident,)*) => {
        #[derive(clap::Subcommand)]
        pub(crate) enum Command {
            $($(#[$help])* $variant($module::Args),)*
        }

        impl Command {
            pub(crate) fn run(self, shell: &Shell) -> anyhow::Result<()> {
                match self {
                    $(Self::$variant(args) => $module::run(args, shell),)*
                }
            }
        }
    };
}

mod adventure;
mod analyze;
mod backtest;
mod backup;
mod ban;
mod band;
mod demo;
mod erase;
mod evaluate;
mod exclude;
mod feedback;
mod history;
mod import;
mod learning;
mod mood;
mod predict;
mod recommend;
mod replay;
mod restore;
mod scan;
mod similar;
mod simulate;
mod status;
mod study;
mod tracks;
mod train;
mod undo;
mod window;

commands! {
    /// Watch Tactus learn from a simulated listener and band, in a throw-away store
    Demo => demo,
    /// Add a listening history, a track table (CSV or JSON) or a Gadgetbridge export
    Import => import,
    /// Analyse a music folder and add it
    Scan => scan,
    /// Show the features of audio files
    Analyze => analyze,
    /// List the library
    Tracks => tracks,
    /// Pick the next tracks
    Recommend => recommend,
    /// List the tracks most like one
    Similar => similar,
    /// Give the chance that tracks would be finished
    Predict => predict,
    /// Learn from one listen
    Feedback => feedback,
    /// Withdraw a listen or an imported history, and unlearn it
    Undo => undo,
    /// Report how you feel
    Mood => mood,
    /// Never pick a track
    Ban => ban,
    /// Never pick an album, an artist, a genre or a folder
    Exclude => exclude,
    /// Set how far picks stray from the familiar
    Adventure => adventure,
    /// List past listens
    History => history,
    /// Show what has been learned, or pause learning
    Learning => learning,
    /// Show the 30 minutes of readings before a time
    Window => window,
    /// Pair with a wristband, and take its readings
    Band => band,
    /// Train MUMR on a study, and export it
    Train => train,
    /// Cross-validate MUMR and its rivals on a study
    Evaluate => evaluate,
    /// Score the model on another study, meeting each person as a new listener
    Replay => replay,
    /// Score the engine on real listening logs
    Backtest => backtest,
    /// Compare agents on simulated listeners
    Simulate => simulate,
    /// Design, rehearse and analyse a field study
    Study => study,
    /// Show what is stored
    Status => status,
    /// Save the library, listens and settings; never readings or keys
    Backup => backup,
    /// Add a backup to the store
    Restore => restore,
    /// Forget everything
    Erase => erase,
}
