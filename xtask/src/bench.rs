//! Measures Tactus and its peers in one run, on one core, and prints them side by side as Markdown.

use std::{collections::BTreeMap, path::PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{android, check, tools::Tools};

const SIZES: [usize; 3] = [1000, 20_000, 200_000];

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A CSV track table to use in place of made-up tracks, repeated to each size.
    #[arg(long, value_name = "FILE")]
    table: Option<PathBuf>,
    /// Leave out Kotlin and the library's size, which need the Android build.
    #[arg(long)]
    no_android: bool,
}

/// Times are in seconds and sizes in bytes.
type Figures = BTreeMap<String, f64>;

pub(crate) fn run(shell: &Shell, Args { table, no_android }: Args) -> Result<()> {
    let python = check::python(&Tools::new(shell)?)?;
    cmd!(shell, "cargo build --release --package tactus --package tactus-bench").run()?;
    let programs = shell.var_os("CARGO_TARGET_DIR").map_or_else(|| "target".into(), PathBuf::from);
    let [tactus, bench] =
        ["tactus", "tactus-bench"].map(|name| shell.current_dir().join(&programs).join("release").join(name));

    let mut figures = Figures::new();
    if !no_android {
        figures.insert("library".into(), android::shipped_arm64(shell)?.metadata()?.len() as f64);
        figures.extend(
            android::bench(shell)?.into_iter().map(|(tracks, micros)| (format!("kotlin {tracks}"), micros / 1e6)),
        );
    }
    let table = table.iter().flat_map(|table| ["--table".as_ref(), table.as_os_str()]);
    for command in [
        cmd!(shell, "taskset -c 0 {python} lab/peers/onnx_runtime_speed.py onnx-models/models"),
        cmd!(shell, "taskset -c 0 {bench} all {tactus} {table...}"),
    ] {
        figures.extend(serde_json::from_str::<Figures>(&command.read()?)?);
    }
    print(&figures);
    Ok(())
}

fn print(figures: &Figures) {
    let row = |measure: &str, ours: &str, other: &str, unit: fn(f64) -> String| {
        let Some(&ours) = figures.get(ours) else { return };
        let beside = figures.get(other).map(|&other| format!("{} | {:.1}×", unit(other), other / ours));
        println!("| {measure} | {} | {} |", unit(ours), beside.as_deref().unwrap_or(" | "));
    };
    println!("| Measure | Tactus | Peer | Ratio |\n|---|--:|--:|--:|");
    for (measure, ours, peer) in [
        ("Warm `recommend` from Rust", "recommend", "plain"),
        ("Warm `recommend` from Kotlin", "kotlin", "plain"),
        ("The 20 most similar", "similar", "similar"),
        ("Ranking pass alone", "ranking", "ranking"),
    ] {
        for tracks in SIZES {
            row(
                &format!("{measure}, {tracks} tracks"),
                &format!("{ours} {tracks}"),
                &format!("peer {peer} {tracks}"),
                time,
            );
        }
    }
    row("Cold process to first pick, 41106 tracks", "cold 41106", "peer plain 41106", time);
    row("`tactus import`, 41106 rows", "import 41106", "", time);
    row("`tactus import`, 411060 rows", "import 411060", "", time);
    row("Importing 100000 plays, to the first pick", "history import", "", time);
    row("The first pick after undoing the oldest", "history relearn", "", time);
    row("Written for an hour of 1 Hz readings", "hour bytes", "hour bytes peer", size);
    row("Commits in that hour", "hour commits", "", |count| count.to_string());
    row("Peak memory, 20000 tracks", "memory", "", size);
    row("The store after a year, 20000 tracks", "year bytes", "", size);
    row("Stripped arm64 library", "library", "", size);

    println!("\n| Call, 20000 tracks | After a year | After a week | Ratio |\n|---|--:|--:|--:|");
    for call in ["recommend", "first pick", "feedback", "window", "history", "recording"] {
        row(call, &format!("year {call}"), &format!("week {call}"), time);
    }
}

fn time(seconds: f64) -> String {
    match seconds {
        ..1e-3 => format!("{:.0} µs", seconds * 1e6),
        ..1.0 => format!("{:.1} ms", seconds * 1e3),
        _ => format!("{seconds:.2} s"),
    }
}

fn size(bytes: f64) -> String {
    format!("{:.2} MB", bytes / 1e6)
}
