//! Builds `libtactus.so`.

use std::{
    env,
    path::{Path, PathBuf},
};

use anyhow::Result;
use xshell::{Cmd, cmd};

use crate::tools::{MIN_API, Tools, write_if_changed};

pub(super) const FILE_NAME: &str = "libtactus.so";
pub(super) const PAGE_BYTES: u64 = 16 * 1024;

/// Parts of SQLite that its crate turns on and Tactus never calls.
const SQLITE_FLAGS: &str = "-USQLITE_ENABLE_FTS3 -USQLITE_ENABLE_FTS3_PARENTHESIS -USQLITE_ENABLE_FTS5 \
    -USQLITE_ENABLE_RTREE -USQLITE_SOUNDEX";
/// Cargo settings that say where crates come from or how to run, rather than what to build.
const HARMLESS_SETTINGS: [&str; 6] =
    ["CARGO_HOME", "CARGO_NET_", "CARGO_HTTP_", "CARGO_REGISTR", "CARGO_TERM_", "CARGO_BUILD_JOBS"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Abi {
    Arm64,
    X86_64,
}

impl Abi {
    pub(super) const ALL: [Self; 2] = [Self::Arm64, Self::X86_64];

    pub(super) fn name(self) -> &'static str {
        ["arm64-v8a", "x86_64"][self as usize]
    }

    fn architecture(self) -> &'static str {
        ["aarch64", "x86_64"][self as usize]
    }

    fn triple(self) -> String {
        format!("{}-linux-android", self.architecture())
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Profile {
    /// Small, and slow to link.
    Shipping,
    /// Quick to build, and with the test hooks.
    Test,
}

/// Builds the library and puts it where Gradle packages it from: `OUTPUT/jniLibs/ABI`.
pub(super) fn stage(tools: &Tools, abi: Abi, profile: Profile, output: &Path) -> Result<PathBuf> {
    let (profile_name, features) = match profile {
        Profile::Shipping => ("android", None),
        Profile::Test => ("android-test", Some("--features=test-hooks")),
    };
    let _lock = tools.lock(&format!("cargo-{profile_name}"))?;
    let target_dir = tools.cache.join("target");
    let built = target_dir.join(abi.triple()).join(profile_name);
    forget_other_checkout(tools, &built)?;

    let (cargo, linker, linker_prefix) = match &tools.ndk {
        Some(ndk) => cargo_with_ndk(tools, abi, ndk).map(|(cargo, linker)| (cargo, linker, "-Wl,"))?,
        None => cargo_with_stand_in(tools, abi).map(|(cargo, linker)| (cargo, linker, ""))?,
    };
    let cargo = cargo
        .env("CARGO_TARGET_DIR", &target_dir)
        .env("LIBSQLITE3_FLAGS", SQLITE_FLAGS)
        .args(["--package", "tactus-jni", "--lib", "--crate-type", "cdylib"])
        .args(["--target", &abi.triple(), "--profile", profile_name])
        .args(features)
        .arg("--")
        .args(linker_flags(abi).iter().map(|flag| format!("-Clink-arg={linker_prefix}{flag}")));
    if profile == Profile::Shipping { trimmed(tools, cargo, &linker) } else { cargo }.quiet().run()?;

    let staged = output.join("jniLibs").join(abi.name()).join(FILE_NAME);
    write_if_changed(tools.shell, &staged, &tools.shell.read_binary_file(built.join("libtactus_jni.so"))?)?;
    Ok(staged)
}

/// Copies an x86_64 library into `folder` with its imports renamed, so that a desktop JVM loads it.
pub(super) fn adapt_for_jvm(tools: &Tools, library: &Path, folder: impl AsRef<Path>) -> Result<()> {
    let folder = folder.as_ref();
    // Debian's patchelf cannot rename symbols.
    let patchelf = tools.conda("patchelf", "patchelf", &["patchelf"])?.unwrap_or_default().join("patchelf");
    let adapt = cmd!(tools.shell, "xtask/android/on-jvm/adapt {library} {folder}");
    Ok(adapt.env("PATCHELF", patchelf).quiet().run()?)
}

/// Adds what makes the library smaller still. It bears on the last crate alone, so changing it rebuilds no other.
fn trimmed<'a>(tools: &Tools, cargo: Cmd<'a>, linker: &Path) -> Cmd<'a> {
    cargo
        .env("TACTUS_LINKER", linker)
        .env("TACTUS_READELF", llvm_tool(tools, "readelf"))
        .env("TACTUS_OBJCOPY", llvm_tool(tools, "objcopy"))
        .arg(format!("-Clinker={}", tools.shell.current_dir().join("xtask/android/link-trimmed").display()))
        .args(tools.ndk.is_none().then_some("-Clinker-flavor=ld"))
        // LLVM outlines code that saves a single instruction, forgetting the 30 or so bytes of unwinding tables it adds.
        .arg("-Cllvm-args=-outliner-benefit-threshold=36")
}

pub(super) fn llvm_tool(tools: &Tools, name: &str) -> PathBuf {
    tools.ndk.as_ref().map_or(format!("llvm-{name}-19").into(), |ndk| ndk.join(format!("llvm-{name}")))
}

fn linker_flags(abi: Abi) -> Vec<String> {
    let mut flags = vec![
        format!("--soname={FILE_NAME}"),
        format!("-zmax-page-size={PAGE_BYTES}"),
        format!("-zcommon-page-size={PAGE_BYTES}"),
        "--icf=all".into(),
    ];
    // glibc, on which the tests load the x86_64 library, cannot read packed relocations.
    if abi == Abi::Arm64 {
        flags.push("--pack-dyn-relocs=android+relr".into());
    }
    flags
}

/// Cargo judges the workspace's crates by file times, which mean nothing across checkouts that share the cache.
fn forget_other_checkout(tools: &Tools, built: &Path) -> Result<()> {
    let checkout = tools.shell.current_dir();
    if write_if_changed(tools.shell, &built.join("checkout"), checkout.as_os_str().as_encoded_bytes())? {
        for fingerprint in tools.shell.read_dir(built.join(".fingerprint")).unwrap_or_default() {
            if fingerprint.file_name().is_some_and(|name| name.to_string_lossy().starts_with("tactus-")) {
                tools.shell.remove_path(fingerprint)?;
            }
        }
    }
    Ok(())
}

/// Cargo, and the linker that it was given.
fn cargo_with_ndk<'a>(tools: &Tools<'a>, abi: Abi, ndk: &Path) -> Result<(Cmd<'a>, PathBuf)> {
    let triple = abi.triple();
    cmd!(tools.shell, "rustup target add {triple}").run()?;
    let clang = ndk.join(format!("{triple}{MIN_API}-clang"));
    Ok((cargo(tools, "cargo".as_ref(), abi, [&clang, &llvm_tool(tools, "ar"), &clang]), clang))
}

fn cargo_with_stand_in<'a>(tools: &Tools<'a>, abi: Abi) -> Result<(Cmd<'a>, PathBuf)> {
    tools.require(&[("clang-19", "clang-19"), ("ld.lld-19", "lld-19"), ("llvm-ar-19", "llvm-19")])?;
    let (architecture, folder) = (abi.architecture(), tools.cache.join("no-ndk").join(abi.architecture()));
    cmd!(tools.shell, "xtask/android/no-ndk/make-toolchain {architecture} {folder}").quiet().run()?;

    let (program, path) = tools.cargo_with_sources()?;
    let linker = folder.join("android-ld");
    let programs = [&*folder.join("android-cc"), &llvm_tool(tools, "ar"), &linker];
    let cargo = cargo(tools, &program, abi, programs)
        .env("PATH", path)
        .env("RUSTC_BOOTSTRAP", "1")
        .args(["-Zbuild-std=std,panic_unwind", "-Zbuild-std-features=panic-unwind"]);
    Ok((cargo, linker))
}

/// `cargo rustc` with a C compiler, an archiver and a linker, and without the settings of the Cargo that started us.
fn cargo<'a>(tools: &Tools<'a>, program: &Path, abi: Abi, [compiler, archiver, linker]: [&Path; 3]) -> Cmd<'a> {
    let is_inherited = |name: &String| {
        ["CARGO", "RUSTC", "RUSTFLAGS", "LD_LIBRARY_PATH"].iter().any(|start| name.starts_with(start))
            && !HARMLESS_SETTINGS.iter().any(|start| name.starts_with(start))
    };
    let names = env::vars_os().filter_map(|(name, _)| name.into_string().ok());
    let target = abi.triple().replace('-', "_");
    names
        .filter(is_inherited)
        .fold(cmd!(tools.shell, "{program} rustc"), Cmd::env_remove)
        .env(format!("CC_{target}"), compiler)
        .env(format!("AR_{target}"), archiver)
        .env(format!("CARGO_TARGET_{}_LINKER", target.to_uppercase()), linker)
}
