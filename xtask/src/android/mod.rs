//! Builds, tests and checks everything for Android, with the NDK and SDK where they are installed and with the
//! stand-ins in `xtask/android` elsewhere.

mod btleplug;
mod checks;
mod gradle;
mod native;
mod results;
mod signing;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use self::{
    gradle::Gradle,
    native::{Abi, Profile},
};
use crate::tools::Tools;

/// Where `build` leaves what ships. Gradle's own default for `tactus.output` is the same.
const OUTPUT: &str = "target/android";
/// Where `test` leaves its packages, whose x86_64 library has the test hooks.
const TEST_OUTPUT: &str = "target/android/test";
/// The library that Robolectric loads.
const JVM_LIBRARY: &str = "target/android/jvm";

#[derive(clap::Args)]
pub(crate) struct GradleArgs {
    /// First rebuild the native library that the tests load.
    #[arg(long)]
    native: bool,
    /// Tasks and options for Gradle.
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<String>,
}

/// The packages of one build.
struct Packages {
    aar: PathBuf,
    apk: PathBuf,
}

pub(crate) fn build(shell: &Shell) -> Result<()> {
    let tools = Tools::new(shell)?;
    let output = shell.current_dir().join(OUTPUT);
    for abi in Abi::ALL {
        native::stage(&tools, abi, Profile::Shipping, &output)?;
    }
    let packages = package(&Gradle::new(&tools)?, &output, &[])?;
    for path in [&packages.aar, &packages.apk, &output.join("maven")] {
        println!("Wrote {}", path.display());
    }
    Ok(())
}

pub(crate) fn shipped_arm64(shell: &Shell) -> Result<PathBuf> {
    native::stage(&Tools::new(shell)?, Abi::Arm64, Profile::Shipping, &shell.current_dir().join(OUTPUT))
}

pub(crate) fn lint(shell: &Shell) -> Result<()> {
    Gradle::new(&Tools::new(shell)?)?.run(&["--continue", "ktlint", "lintDebug", "apiCheck"])
}

/// Returns how many tests passed.
pub(crate) fn test(shell: &Shell) -> Result<usize> {
    let tools = Tools::new(shell)?;
    let output = shell.current_dir().join(TEST_OUTPUT);
    let x86_64 = native::stage(&tools, Abi::X86_64, Profile::Test, &output)?;
    let arm64 = native::stage(&tools, Abi::Arm64, Profile::Shipping, &output)?;
    let mut checks = checks::library(&tools, &arm64)?;

    let gradle = Gradle::new(&tools)?;
    native::adapt_for_jvm(&tools, &x86_64, JVM_LIBRARY)?;
    results::clear(shell)?;
    let packages = package(&gradle, &output, &["testDebugUnitTest", ":tactus:testApi30", ":tactus-media3:testApi30"])?;
    checks += checks::aar(&tools, &packages.aar)? + checks::apk(&tools, &packages.apk)?;
    test_example(&gradle, &output, &packages.aar)?;

    let tests = results::count_passed(shell)?;
    println!("Android: {} passed ({tests} Kotlin tests, {checks} checks of the packages), 0 failed", tests + checks);
    Ok(tests + checks)
}

/// The median microseconds of a warm `recommend` from Kotlin, for each size of library, on the code that ships.
pub(crate) fn bench(shell: &Shell) -> Result<Vec<(usize, f64)>> {
    let tools = Tools::new(shell)?;
    let library = native::stage(&tools, Abi::X86_64, Profile::Shipping, &shell.current_dir().join(OUTPUT))?;
    let folder = shell.current_dir().join("target/android/bench");
    let gradle = Gradle::new(&tools)?;
    native::adapt_for_jvm(&tools, &library, &folder)?;
    gradle.run(&[&format!("-Ptactus.jvmLibrary={}", folder.display()), ":tactus:benchmark"])?;
    let figures = shell.read_file("android-bindings/tactus/build/benchmark.json")?;
    serde_json::from_str(&figures).context("reading the benchmark's figures")
}

pub(crate) fn gradle(shell: &Shell, args: GradleArgs) -> Result<()> {
    let tools = Tools::new(shell)?;
    let output = shell.current_dir().join(TEST_OUTPUT);
    let library = args.native.then(|| native::stage(&tools, Abi::X86_64, Profile::Test, &output)).transpose()?;
    let gradle = Gradle::new(&tools)?;
    if let Some(library) = library {
        native::adapt_for_jvm(&tools, &library, JVM_LIBRARY)?;
    }
    if args.arguments.is_empty() { Ok(()) } else { gradle.run(&args.arguments) }
}

/// Publishes the libraries and signs the app, from the native libraries staged in `output`.
fn package(gradle: &Gradle, output: &Path, other_tasks: &[&str]) -> Result<Packages> {
    let shell = gradle.tools.shell;
    let _key = signing::provide_key(gradle)?;
    let property = format!("-Ptactus.output={}", output.display());
    gradle.run(&[&[&property, "--continue", "publish", ":app:assembleRelease"], other_tasks].concat())?;

    let packages = Packages { aar: output.join("tactus.aar"), apk: output.join("tactus.apk") };
    shell.copy_file("android-bindings/tactus/build/outputs/aar/tactus-release.aar", &packages.aar)?;
    shell.copy_file("android-app/build/outputs/apk/release/app-release.apk", &packages.apk)?;
    Ok(packages)
}

/// Runs the guide's example on nothing but what was published, its native library included.
fn test_example(gradle: &Gradle, output: &Path, aar: &Path) -> Result<()> {
    let folder = output.join("example");
    cmd!(gradle.tools.shell, "unzip -qoj {aar} jni/x86_64/libtactus.so -d {folder}").quiet().run()?;
    native::adapt_for_jvm(gradle.tools, &folder.join(native::FILE_NAME), folder.join("jvm"))?;
    gradle.run(&[
        "-Ptactus.example",
        &format!("-Ptactus.output={}", output.display()),
        &format!("-Ptactus.jvmLibrary={}", folder.join("jvm").display()),
        ":example:testDebugUnitTest",
    ])
}
