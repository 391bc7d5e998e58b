//! Measures the engine, and prints the figures as one JSON object for `cargo xtask bench`. Linux only.

mod inputs;
mod learning;
mod picking;
mod storing;

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
    time::Instant,
};

use anyhow::{Context, Result};
use clap::Parser;

use crate::inputs::Catalogue;

/// Times are in seconds and sizes in bytes.
type Figures = BTreeMap<String, f64>;

#[derive(Parser)]
enum Args {
    /// Every figure
    All {
        /// The `tactus` program
        tactus: PathBuf,
        /// A CSV track table with one track a line, repeated to each size [default: made up]
        #[arg(long)]
        table: Option<PathBuf>,
    },
    /// Uses a store in a process of its own, and prints its peak memory
    Memory { store: PathBuf },
}

fn main() -> Result<()> {
    match Args::parse() {
        Args::Memory { store } => println!("{}", picking::peak_memory(&store)?),
        Args::All { tactus, table } => println!("{}", serde_json::to_string(&all(&tactus, table.as_deref())?)?),
    }
    Ok(())
}

fn all(tactus: &Path, table: Option<&Path>) -> Result<Figures> {
    let (catalogue, folder) = (Catalogue::new(table)?, tempfile::tempdir()?);
    let mut figures = picking::warm(&catalogue, folder.path())?;
    figures.extend(picking::from_the_command_line(tactus, &catalogue, folder.path())?);
    figures.extend(learning::a_long_history(&catalogue, folder.path())?);
    figures.extend(storing::an_hour(folder.path())?);
    figures.extend(storing::a_year(&catalogue, folder.path())?);
    Ok(figures)
}

/// The median seconds that `work` takes, after one run that is not counted. It is given the number of the run.
fn median_seconds<T>(runs: i64, mut work: impl FnMut(i64) -> Result<T>) -> Result<f64> {
    work(0)?;
    let mut seconds = Vec::new();
    for run in 1..=runs {
        let start = Instant::now();
        std::hint::black_box(work(run)?);
        seconds.push(start.elapsed().as_secs_f64());
    }
    seconds.sort_by(f64::total_cmp);
    Ok(seconds[seconds.len() / 2])
}

/// A number from a file under `/proc/self`.
fn process_counter(file: &str, name: &str) -> Result<f64> {
    let text = fs::read_to_string(Path::new("/proc/self").join(file))?;
    let number = text.lines().find_map(|line| line.strip_prefix(name)?.split_whitespace().nth(1));
    Ok(number.with_context(|| format!("no {name} in {file}"))?.parse()?)
}
