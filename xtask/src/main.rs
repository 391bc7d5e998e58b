//! Build tasks and benchmarks.

mod android;
mod bench;
mod check;
mod floor_plan;
mod tools;

use std::path::Path;

use clap::Parser;
use xshell::Shell;

/// Tactus's build tasks.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Runs every test: Rust on this machine and on ARM, ONNX Runtime's agreement, and Android.
    Test,
    /// Runs every linter.
    Lint,
    /// Measures speed, memory and size beside the peers.
    Bench(bench::Args),
    /// Builds the Android library and the app into target/android.
    Android,
    /// Runs ktlint and Android lint, and checks the Kotlin API against its dump.
    AndroidLint,
    /// Runs the Kotlin tests and the guide's example, and checks the arm64 library, the AAR and the APK.
    AndroidTest,
    /// Times a warm `recommend` from Kotlin.
    AndroidBench,
    /// Runs Gradle tasks, with the SDK or its stand-in.
    Gradle(android::GradleArgs),
}

fn main() -> anyhow::Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the workspace"));
    match Task::parse() {
        Task::Test => check::test(&shell),
        Task::Lint => check::lint(&shell),
        Task::Bench(args) => bench::run(&shell, args),
        Task::Android => android::build(&shell),
        Task::AndroidLint => android::lint(&shell),
        Task::AndroidTest => android::test(&shell).map(drop),
        Task::AndroidBench => {
            for (tracks, micros) in android::bench(&shell)? {
                println!("{tracks:>7} tracks: {micros:.0} µs");
            }
            Ok(())
        }
        Task::Gradle(args) => android::gradle(&shell, args),
    }
}
