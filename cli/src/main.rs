//! `tactus`: the phone's engine on a desktop.

mod commands;
mod group;
mod output;
mod playlist;
mod shell;

use std::{io, path::PathBuf, process::ExitCode};

use clap::Parser;

use crate::{commands::Command, shell::Shell};

/// Picks your next track from your own library, your wristband and your feedback, without leaving this machine.
#[derive(Parser)]
#[command(version)]
struct Cli {
    /// The store [default: tactus.db in the platform's data folder]
    #[arg(long, global = true, value_name = "FILE")]
    db: Option<PathBuf>,
    /// Print one JSON value instead of text
    #[arg(long, global = true)]
    json: bool,
    /// Use the model in a folder written by `train`
    #[arg(long, global = true, value_name = "DIR")]
    model_dir: Option<PathBuf>,
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    let Cli { db, json, model_dir, command } = Cli::parse();
    match command.run(&Shell::new(db, json, model_dir)) {
        Ok(()) => ExitCode::SUCCESS,
        // A reader such as `head` has seen enough.
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
