//! Kills a working process at random points, and checks the store that it leaves.
//!
//! This shows what survives the death of a process, not a power cut: the kernel still writes what it was given.

mod jobs;

use std::{
    env,
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
    thread,
    time::Duration,
};

use rand::{RngExt, SeedableRng, rngs::StdRng};
use tactus_engine::{Engine, Options};

use crate::jobs::JOBS;

const KILLS: usize = 1000;
/// Each store starts from nothing, so that some kills land in its creation.
const KILLS_PER_STORE: usize = 25;
const STARTED: &str = "started";
const ACKNOWLEDGED: &str = "acknowledged ";

fn open(folder: &Path) -> Engine {
    let engine = Engine::open(folder.join("tactus.db"), Options::default()).unwrap();
    assert_eq!(engine.set_aside(), None);
    engine
}

#[test]
fn a_thousand_kills_lose_nothing_that_was_acknowledged() {
    // The victim is this same test, started again.
    if let Ok(name) = env::var("VICTIM_JOB") {
        let job = JOBS.iter().find(|job| job.name == name).unwrap();
        println!("\n{STARTED}");
        return (job.work)(&env::current_dir().unwrap(), &|step| println!("{ACKNOWLEDGED}{step}"));
    }
    let mut random = StdRng::seed_from_u64(1);
    for store in 0..KILLS / KILLS_PER_STORE {
        let (job, folder) = (&JOBS[store % JOBS.len()], tempfile::tempdir().unwrap());
        let mut acknowledged = None;
        for kill in 1..=KILLS_PER_STORE {
            // The last kill waits for progress, so that even a slow machine checks something.
            let steps = if kill == KILLS_PER_STORE { job.steps_for_progress } else { 0 };
            let delay = Duration::from_micros(random.random_range(0..25_000));
            acknowledged = kill_victim(job.name, folder.path(), steps, delay).or(acknowledged);
            assert_sound(folder.path());
            (job.check)(&open(folder.path()), acknowledged);
        }
        (job.recover)(folder.path(), acknowledged.expect("the last victim made progress"));
    }
}

/// Kills a victim `delay` after it has acknowledged `steps`, and returns the last step that it acknowledged.
fn kill_victim(job: &str, folder: &Path, steps: usize, delay: Duration) -> Option<i64> {
    let mut command = Command::new(env::current_exe().unwrap());
    command.arg("--nocapture").env("VICTIM_JOB", job).current_dir(folder).stdout(Stdio::piped());
    let mut victim = command.spawn().unwrap();
    let mut lines = BufReader::new(victim.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert!(lines.any(|line| line == STARTED));
    let mut acknowledgements = lines.filter_map(|line| line.strip_prefix(ACKNOWLEDGED)?.parse().ok());
    let early = acknowledgements.by_ref().take(steps).last();
    thread::sleep(delay);
    assert_eq!(victim.try_wait().unwrap(), None, "{job} stopped by itself");
    victim.kill().unwrap();
    victim.wait().unwrap();
    acknowledgements.last().or(early)
}

fn assert_sound(folder: &Path) {
    // The engine opens first, so that it is the one to recover the log.
    let _engine = open(folder);
    let database = rusqlite::Connection::open(folder.join("tactus.db")).unwrap();
    assert_eq!(database.query_row("PRAGMA integrity_check", [], |row| row.get::<_, String>(0)).unwrap(), "ok");
}
