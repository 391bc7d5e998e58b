//! Holds the crates to the floor plan in `ARCHITECTURE.md`.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use xshell::{Shell, cmd};

const GROUND: &[&str] = &["types"];
const PARTS: &[&str] = &["audio", "bracelet", "onnx-models"];

/// Each top folder, and the others that its crates may use. Nothing that the phone's library may use names `lab`.
const PLAN: [(&str, &[&[&str]]); 10] = [
    ("types", &[]),
    ("audio", &[GROUND]),
    ("bracelet", &[GROUND]),
    ("onnx-models", &[GROUND]),
    ("core", &[GROUND, &["audio", "onnx-models"]]),
    ("android-bindings", &[GROUND, PARTS, &["core"]]),
    ("lab", &[GROUND, PARTS, &["core"]]),
    ("cli", &[GROUND, PARTS, &["core", "lab"]]),
    ("tests", &[GROUND, PARTS, &["core", "lab"]]),
    ("xtask", &[]),
];

#[derive(Deserialize)]
struct Workspace {
    workspace_root: PathBuf,
    packages: Vec<Package>,
}

#[derive(Deserialize)]
struct Package {
    manifest_path: PathBuf,
    dependencies: Vec<Dependency>,
}

#[derive(Deserialize)]
struct Dependency {
    /// Present for a crate of our own.
    path: Option<PathBuf>,
    /// `dev` for one that only tests use.
    kind: Option<String>,
}

pub(crate) fn check(shell: &Shell) -> Result<()> {
    let metadata = cmd!(shell, "cargo metadata --no-deps --format-version 1").quiet().read()?;
    let faults = faults(&serde_json::from_str(&metadata)?)?;
    ensure!(faults.is_empty(), "the floor plan in ARCHITECTURE.md is broken:\n{}", faults.join("\n"));
    Ok(())
}

fn faults(Workspace { workspace_root, packages }: &Workspace) -> Result<Vec<String>> {
    let folder_of = |package: &Package| package.manifest_path.with_file_name("");
    let mut faults = Vec::new();
    for package in packages {
        let folder = folder_of(package);
        let name = folder.strip_prefix(workspace_root)?;
        let (own, below) = PLAN
            .iter()
            .find(|(top, _)| name.starts_with(top))
            .with_context(|| format!("{} has no place in the floor plan", name.display()))?;
        if packages.iter().map(folder_of).any(|other| other != folder && folder.starts_with(other)) {
            faults.push(format!("{} lies inside another crate's folder", name.display()));
        }
        for Dependency { path, kind } in &package.dependencies {
            let Some(path) = path else { continue };
            let used = path.strip_prefix(workspace_root)?;
            let is_test_help = kind.as_deref() == Some("dev") && used == Path::new("tests");
            if !is_test_help && !below.concat().iter().chain([own]).any(|top| used.starts_with(top)) {
                faults.push(format!("{} uses {}, which is not below it", name.display(), used.display()));
            }
        }
    }
    Ok(faults)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn faults_of(crates: &[(&str, &str)]) -> Vec<String> {
        let root = Path::new("/root");
        let package = |(folder, used): &(&str, &str)| Package {
            manifest_path: root.join(folder).join("Cargo.toml"),
            dependencies: vec![Dependency { path: Some(root.join(used)), kind: None }],
        };
        faults(&Workspace { workspace_root: root.into(), packages: crates.iter().map(package).collect() }).unwrap()
    }

    #[test]
    fn using_a_crate_above_or_beside_is_a_fault() {
        assert!(faults_of(&[("core/scan", "core/engine"), ("cli", "lab/sim")]).is_empty());
        for pair in [("types", "core/engine"), ("audio", "onnx-models"), ("android-bindings", "lab/sim")] {
            assert_eq!(faults_of(&[pair]), [format!("{} uses {}, which is not below it", pair.0, pair.1)]);
        }
    }

    #[test]
    fn a_crate_inside_another_is_a_fault() {
        assert_eq!(
            faults_of(&[("core", "types"), ("core/scan", "types")]),
            ["core/scan lies inside another crate's folder"]
        );
    }
}
