//! What every command shares: the store, the clock and the output.

use std::{
    fmt::Display,
    io::{self, BufWriter, Write},
    path::PathBuf,
    sync::Arc,
};

use anyhow::{Context, Result};
use comfy_table::{Table, presets};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;
use tactus_engine::{Engine, Mumr, Options};
use tactus_types::Moment;

pub(crate) struct Shell {
    db: Option<PathBuf>,
    /// Whether standard output is reserved for one JSON value.
    pub json: bool,
    model_dir: Option<PathBuf>,
}

impl Shell {
    pub(crate) fn new(db: Option<PathBuf>, json: bool, model_dir: Option<PathBuf>) -> Self {
        Self { db, json, model_dir }
    }

    /// The engine's options, with the model that `--model-dir` names.
    pub(crate) fn options(&self) -> Result<Options> {
        let load =
            |dir: &PathBuf| Mumr::from_dir(dir).with_context(|| format!("cannot use the model in {}", dir.display()));
        Ok(Options { model: self.model_dir.as_ref().map(load).transpose()?.map(Arc::new), ..Options::default() })
    }

    pub(crate) fn store_path(&self) -> Result<PathBuf> {
        let default = || Some(directories::ProjectDirs::from("dev", "", "tactus")?.data_local_dir().join("tactus.db"));
        self.db.clone().or_else(default).context("this user has no data folder; name a store with --db")
    }

    /// Opens the user's store.
    pub(crate) fn engine(&self) -> Result<Engine> {
        self.engine_with(self.options()?)
    }

    pub(crate) fn engine_with(&self, options: Options) -> Result<Engine> {
        let path = self.store_path()?;
        let engine = Engine::open(&path, options).with_context(|| format!("cannot open {}", path.display()))?;
        if let Some(moved) = engine.set_aside() {
            eprintln!("warning: the store was damaged. It is kept as {}, and a new one was begun.", moved.display());
        }
        Ok(engine)
    }

    /// Prints a command's result: `value` with `--json`, and otherwise what `text` returns.
    pub(crate) fn print<T: Display>(&self, value: &impl Serialize, text: impl FnOnce() -> T) -> Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        if self.json {
            serde_json::to_writer(&mut out, value).map_err(io::Error::from)?;
        } else {
            write!(out, "{}", text())?;
        }
        writeln!(out)?;
        Ok(out.flush()?)
    }

    /// A progress bar on standard error, drawn only on a terminal.
    pub(crate) fn progress(&self, message: &'static str, steps: u64) -> ProgressBar {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} {eta}").expect("the template is valid");
        ProgressBar::new(steps).with_style(style).with_message(message).with_finish(ProgressFinish::AndClear)
    }
}

/// The `--at` option.
#[derive(clap::Args)]
pub(crate) struct At {
    /// An RFC 3339 time, whose offset is the listener's local time [default: now]
    #[arg(long, value_name = "TIME")]
    at: Option<Moment>,
}

impl At {
    pub(crate) fn moment(&self) -> Result<Moment> {
        self.at.map_or_else(now, Ok)
    }
}

/// The time on this machine's clock, in its time zone.
pub(crate) fn now() -> Result<Moment> {
    let now = jiff::ZonedDateTime::now();
    Ok(Moment::new(now.timestamp().as_second(), now.offset().seconds())?)
}

/// Aligned columns. Cells pass through [`printable`].
pub(crate) fn table<const N: usize>(header: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(header);
    table.add_rows(rows.into_iter().map(|row| row.map(|cell| printable(&cell))));
    table.column_iter_mut().for_each(|column| _ = column.set_padding((0, 2)));
    table.trim_fmt()
}

/// Users' text, on one line and unable to steer a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A cell for a value that may be absent.
pub(crate) fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or_else(|| "-".into(), |value| value.to_string())
}
