//! The `tactus` program, one process for each command, as a user runs it.

mod demo;
mod faults;
mod importing;
mod listening;
mod made_up;
mod models;
mod music;
mod picking;
mod study;

use std::{
    fs,
    path::PathBuf,
    process::{Command, Output},
};

use serde_json::Value;
use tempfile::TempDir;

const MONDAY: &str = "2026-05-04T08:30:00+02:00";

/// A folder with a store in it.
struct User(TempDir);

impl User {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A user whose library has the tracks `0`, `1`, ..., half of them loud and bright, half quiet and dark.
    fn with_tracks(count: usize) -> Self {
        let user = Self::new();
        user.write_table("tracks.csv", count);
        assert_eq!(user.json(&["import", "tracks.csv"])["imported"], count);
        user
    }

    fn write_table(&self, name: &str, count: usize) {
        let row = |id| format!("{id},Title {id},Artist {},{}\n", id % 11, ["0.9,0.9,140", "0.1,0.1,70"][id % 2]);
        let rows: String = (0..count).map(row).collect();
        fs::write(self.path(name), format!("id,title,artist,valence,energy,tempo\n{rows}")).unwrap();
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tactus"));
        command.current_dir(&self.0).args(["--db", "tactus.db"]).args(args);
        command
    }

    fn text(&self, args: &[&str]) -> String {
        stdout(self.command(args).output().unwrap())
    }

    fn json(&self, args: &[&str]) -> Value {
        serde_json::from_str(&self.text(&[&["--json"], args].concat())).unwrap()
    }

    fn error(&self, args: &[&str]) -> String {
        let output = self.command(args).output().unwrap();
        assert!(!output.status.success() && output.stdout.is_empty(), "{output:?}");
        String::from_utf8(output.stderr).unwrap()
    }
}

fn stdout(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}
