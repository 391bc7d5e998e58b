//! Another program as the agent, spoken to in lines of JSON.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdout, Command, Stdio},
};

use anyhow::{Context as _, Result};
use serde_json::{Value, json};
use tactus_learning::reward;
use tactus_types::{Context, Feedback, Track};

use super::trial::Player;

pub(super) struct Peer {
    process: Child,
    answers: BufReader<ChildStdout>,
    tracks: usize,
}

impl Peer {
    pub(super) fn start(command: &[String], library: &[Track], seed: u64) -> Result<Self> {
        let (program, arguments) = command.split_first().context("the peer's command is empty")?;
        let started = Command::new(program).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut process = started.with_context(|| format!("cannot start {program}"))?;
        let answers = BufReader::new(process.stdout.take().expect("the output is piped"));
        let mut peer = Self { process, answers, tracks: library.len() };
        peer.send(&json!({ "seed": seed, "tracks": library }))?;
        Ok(peer)
    }

    fn send(&mut self, message: &Value) -> Result<()> {
        let input = self.process.stdin.as_mut().expect("the input is piped");
        input.write_all(format!("{message}\n").as_bytes()).ok().context("the peer stopped reading")
    }
}

impl Player for Peer {
    fn pick(&mut self, context: Context, _: usize) -> Result<usize> {
        self.send(&json!({ "context": context }))?;
        let mut answer = String::new();
        self.answers.read_line(&mut answer)?;
        answer
            .trim()
            .parse()
            .ok()
            .filter(|&track| track < self.tracks)
            .context("the peer did not answer with a track's index")
    }

    fn hear(&mut self, _: Context, _: usize, _: usize, feedback: Feedback) -> Result<()> {
        self.send(&json!({ "reward": reward(feedback) }))
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        // It may have ended already, and nothing more is wanted of it either way.
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
