//! The linters and the tests, as CI and contributors run them.

use std::path::PathBuf;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{android, floor_plan, tools::Tools};

const ARM: &str = "aarch64-unknown-linux-gnu";
/// These repeat the same arithmetic thousands of times.
const TOO_SLOW_TO_EMULATE: [&str; 3] = ["a_damaged_file", "a_snapshot_carries", "stated_probabilities"];
const PYTHON_PACKAGES: &str = "lab/peers/requirements.txt";

pub(crate) fn lint(shell: &Shell) -> Result<()> {
    let tools = Tools::new(shell)?;
    floor_plan::check(shell)?;
    for manifest in ["Cargo.toml", "fuzz/Cargo.toml"] {
        cmd!(shell, "cargo fmt --all --check --manifest-path {manifest}").run()?;
        cmd!(
            shell,
            "cargo clippy --locked --workspace --all-targets --all-features --manifest-path {manifest} -- -D warnings"
        )
        .run()?;
    }

    let deny = tools.conda("cargo-deny", "cargo-deny", &["cargo-deny=0.19.0"])?.unwrap_or_default().join("cargo-deny");
    cmd!(shell, "{deny} check licenses bans sources").run()?;
    cmd!(
        shell,
        "{deny} --manifest-path android-bindings/jni/Cargo.toml check --config android-bindings/jni/deny.toml bans"
    )
    .run()?;

    let python = python(&tools)?;
    for check in [&["ruff", "check"][..], &["ruff", "format", "--check"], &["mypy"]] {
        cmd!(shell, "{python} -m {check...} lab/peers").run()?;
    }
    android::lint(shell)
}

pub(crate) fn test(shell: &Shell) -> Result<()> {
    let tools = Tools::new(shell)?;
    tools.require(&[("dbus-daemon", "dbus"), ("age", "age")])?;
    cmd!(shell, "cargo test --locked --workspace").run()?;
    cmd!(shell, "cargo test --locked --workspace --test train -- --ignored onnx_runtime")
        .env("TACTUS_PYTHON", python(&tools)?)
        .run()?;
    test_on_arm(&tools)?;
    android::test(shell).map(drop)
}

/// Phones are ARM, so the numeric crates also run under qemu, where they take their NEON paths.
fn test_on_arm(tools: &Tools) -> Result<()> {
    tools.require(&[
        ("aarch64-linux-gnu-gcc", "gcc-aarch64-linux-gnu"),
        ("/usr/aarch64-linux-gnu/lib/libc.so", "libc6-dev-arm64-cross"),
        ("qemu-aarch64-static", "qemu-user-static"),
    ])?;
    let (cargo, path) = tools.cargo_with_sources()?;
    let unoptimised = r#"profile.dev.package."*".opt-level=0"#;
    let skipped = TOO_SLOW_TO_EMULATE.iter().flat_map(|test| ["--skip", test]);
    Ok(cmd!(tools.shell, "{cargo} test -Zbuild-std --target {ARM} --config {unoptimised}")
        .args(["-p", "tactus-models", "-p", "tactus-learning", "--tests", "--"])
        .args(skipped)
        .env("PATH", path)
        .env_remove("LD_LIBRARY_PATH")
        .env("RUSTC_BOOTSTRAP", "1")
        .env("CARGO_TARGET_DIR", tools.cache.join("arm-target"))
        .env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", "aarch64-linux-gnu-gcc")
        .env(
            "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER",
            "qemu-aarch64-static -cpu cortex-a76 -L /usr/aarch64-linux-gnu",
        )
        .run()?)
}

/// An interpreter with ONNX Runtime and the Python linters.
pub(crate) fn python(tools: &Tools) -> Result<PathBuf> {
    let environment = tools.cache.join("python");
    let python = environment.join("bin/python");
    if !python.exists() {
        cmd!(tools.shell, "python3 -m venv {environment}").run()?;
    }
    cmd!(tools.shell, "{python} -m pip install --quiet --disable-pip-version-check -r {PYTHON_PACKAGES}").run()?;
    Ok(python)
}
