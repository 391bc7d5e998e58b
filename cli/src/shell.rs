//! What every command shares: the store, the clock and the output.

use std::{
    fmt::Display,
    io::{self, BufWriter, Write},
    path::PathBuf,
    sync::Arc,
};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;
use tactus_engine::{Engine, Mumr, Options, Recovery};
use tactus_types::Moment;
use unicode_width::UnicodeWidthStr;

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
        let options = Options { on_recovery: Some(Arc::new(warn_of)), ..options };
        Engine::open(&path, options).with_context(|| format!("cannot open {}", path.display()))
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

    /// Prints a list that may be too long to hold: a JSON array, or else a table, for which `rows` is read twice.
    pub(crate) fn print_rows<T: Serialize, I: Iterator<Item = Result<T>>, const N: usize>(
        &self,
        rows: impl Fn() -> I,
        header: [&str; N],
        cells: impl Fn(T) -> [String; N],
    ) -> Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        if self.json {
            write!(out, "[")?;
            for (index, row) in rows().enumerate() {
                out.write_all(if index == 0 { b"" } else { b"," })?;
                serde_json::to_writer(&mut out, &row?).map_err(io::Error::from)?;
            }
            writeln!(out, "]")?;
        } else {
            let lines = || [Ok(header.map(String::from))].into_iter().chain(rows().map(|row| row.map(&cells)));
            let columns = lines().try_fold(Columns([0; N]), |columns, line| line.map(|line| columns.holding(&line)))?;
            for line in lines() {
                writeln!(out, "{}", columns.align(&line?))?;
            }
        }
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
    let lines: Vec<_> = [header.map(String::from)].into_iter().chain(rows).collect();
    let columns = lines.iter().fold(Columns([0; N]), Columns::holding);
    lines.iter().map(|line| columns.align(line)).collect::<Vec<_>>().join("\n")
}

/// The widths of a table's columns on a terminal.
struct Columns<const N: usize>([usize; N]);

impl<const N: usize> Columns<N> {
    const GAP: usize = 2;

    fn holding(self, cells: &[String; N]) -> Self {
        Self(std::array::from_fn(|column| self.0[column].max(printable(&cells[column]).width())))
    }

    fn align(&self, cells: &[String; N]) -> String {
        let mut line = String::new();
        for (cell, width) in cells.iter().map(|cell| printable(cell)).zip(self.0) {
            line += &cell;
            line.extend(std::iter::repeat_n(' ', width.saturating_sub(cell.width()) + Self::GAP));
        }
        line.truncate(line.trim_end().len());
        line
    }
}

/// Tells the user of a repair.
pub(crate) fn warn_of(recovery: &Recovery) {
    eprintln!("warning: {}", printable(&recovery.to_string()));
}

/// Users' text, on one line and unable to steer a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A cell for a value that may be absent.
pub(crate) fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or_else(|| "-".into(), |value| value.to_string())
}
