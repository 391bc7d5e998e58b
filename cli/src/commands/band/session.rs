//! A link for the length of one command, with its events shown on the terminal.

use std::{
    fs::File,
    io::{LineWriter, Write},
    path::PathBuf,
    sync::{Arc, mpsc},
    time::Duration,
};

use anyhow::{Context, Result};
use indicatif::ProgressBar;
use tactus_bracelet::trace;
use tactus_engine::Engine;
use tactus_link::{BandError, Event, Host, Link, Options, Settings, State};

use crate::shell::Shell;

#[derive(clap::Args, Default)]
pub(super) struct LinkArgs {
    /// Save every packet and failure, and the firmware version, to a new file without key or address
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Tell the band to drop history once it is stored; other apps then cannot fetch it
    #[arg(long)]
    free_band_memory: bool,
    /// Do not stream the accelerometer
    #[arg(long)]
    no_accelerometer: bool,
    /// The flags byte of authentication [default: 0 or 8, whichever the band took in pairing]
    #[arg(long, value_name = "BYTE")]
    auth_flags: Option<u8>,
}

/// `None` is an interruption.
struct Desktop(mpsc::Sender<Option<Event>>);

impl Host for Desktop {
    fn wall_clock(&self) -> (i64, i32) {
        let now = jiff::Timestamp::now();
        (now.as_millisecond(), jiff::tz::TimeZone::system().to_offset(now).seconds())
    }

    fn on_event(&self, event: Event) {
        _ = self.0.send(Some(event));
    }
}

pub(super) struct Session<'a> {
    pub(super) link: Link,
    shell: &'a Shell,
    engine: Arc<Engine>,
    events: mpsc::Receiver<Option<Event>>,
    trace: Option<LineWriter<File>>,
    progress: Option<ProgressBar>,
    interrupt: mpsc::Sender<Option<Event>>,
}

impl<'a> Session<'a> {
    /// The link does not stream until told that music plays.
    pub(super) fn open(args: LinkArgs, shell: &'a Shell) -> Result<Self> {
        let engine = Arc::new(shell.engine()?);
        let create = |path: &PathBuf| {
            let file = File::create_new(path).with_context(|| format!("cannot create {}", path.display()))?;
            let mut file = LineWriter::new(file);
            writeln!(file, "{}", trace::HEADER)?;
            anyhow::Ok(file)
        };
        let trace = args.trace.as_ref().map(create).transpose()?;
        let settings = Settings {
            free_band_memory: args.free_band_memory,
            accelerometer: !args.no_accelerometer,
            auth_flags: args.auth_flags,
            trace: trace.is_some(),
            ..Settings::default()
        };
        let (interrupt, events) = mpsc::channel();
        let host = Arc::new(Desktop(interrupt.clone()));
        let link = Link::bluetooth(Options { recorder: engine.clone(), host, settings })?;
        link.set_streaming(false);
        Ok(Self { link, shell, engine, events, trace, progress: None, interrupt })
    }

    /// From now on Ctrl-C ends [`Self::next`], so that the band is released and the last readings are written.
    pub(super) fn catch_interruption(&self) -> Result<()> {
        let interrupt = self.interrupt.clone();
        Ok(ctrlc::set_handler(move || _ = interrupt.send(None))?)
    }

    /// The next event, after showing it. `None` after `timeout`, or on Ctrl-C.
    pub(super) fn next(&mut self, timeout: Duration) -> Result<Option<Event>> {
        let event = self.events.recv_timeout(timeout).ok().flatten();
        if let Some(event) = &event {
            self.show(event)?;
        }
        Ok(event)
    }

    /// Shows events until `result` finds one in them.
    pub(super) fn wait_for<T>(&mut self, result: impl Fn(Event) -> Option<Result<T, BandError>>) -> Result<T> {
        loop {
            if let Some(result) = result(self.next(Duration::MAX)?.ok_or(BandError::Cancelled)?) {
                return Ok(result?);
            }
        }
    }

    /// Hangs up, and returns the events that had not been taken.
    pub(super) fn close(mut self) -> Result<Vec<Event>> {
        self.link.close();
        let rest: Vec<_> = self.events.try_iter().flatten().collect();
        rest.iter().filter(|event| matches!(event, Event::Trace(_))).try_for_each(|event| self.show(event))?;
        self.engine.flush()?;
        Ok(rest)
    }

    fn show(&mut self, event: &Event) -> Result<()> {
        match *event {
            Event::State(state) => self.note(describe(state)),
            Event::Battery(battery) => self.note(&format!("Battery {}%.", battery.percent)),
            Event::Progress { done, total } => {
                let bar = self.progress.get_or_insert_with(|| self.shell.progress("Fetching minutes", total as u64));
                bar.set_length(total as u64);
                bar.set_position(done as u64);
            }
            Event::Skipped(failure) => self.note(&format!("warning: {failure}; going on without")),
            Event::Synced(_) => self.progress = None,
            Event::Trace(ref entry) => {
                self.trace.iter_mut().try_for_each(|file| entry.write_to(file)).context("cannot write the trace")?;
            }
            Event::Live(_) | Event::Paired(_) => {}
        }
        Ok(())
    }

    /// Runs `print` with the progress bar out of its way.
    pub(super) fn above_progress<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.progress {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    pub(super) fn note(&self, text: &str) {
        self.above_progress(|| eprintln!("{text}"));
    }
}

fn describe(state: State) -> &'static str {
    match state {
        State::Unpaired => "No band is paired.",
        State::Disconnected => "Disconnected.",
        State::NoPermission => "No permission to use Bluetooth.",
        State::BluetoothOff => "Bluetooth is off.",
        State::Connecting => "Connecting...",
        State::NotFound => "The band is out of reach, or keeps failing.",
        State::Connected => "Connected.",
        State::AwaitingTap => "Tap the band when it vibrates.",
        State::WrongKey => "The band refused the key.",
        State::Ready => "Ready.",
    }
}
