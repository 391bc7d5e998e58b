//! The client against the simulated band, and the parsers against bytes from real devices.

mod captures;
mod failures;
mod history;
mod link;
mod live;
mod monitors;
mod pairing;
mod quirks;
mod reports;
mod traces;

use std::sync::Arc;

use tactus_bracelet::{
    Bench, Credential, Event, Key, Settings, State,
    sim::{MadeUpDay, MemoryRecorder, Quirks, SimulatedBand, SimulatedRadio, Wearer},
};
use tactus_types::{BandMinute, LiveSample, Moment};

const HOUR: i64 = 3600;
const DAY: i64 = 24 * HOUR;

fn at(time: &str) -> Moment {
    time.parse().unwrap()
}

/// The made-up wearer sets out on a walk of 35 minutes.
fn start() -> Moment {
    at("2026-05-04T08:00:00+02:00")
}

fn key() -> Key {
    Key::from(*b"the key of tests")
}

/// Someone whose every minute is the same.
fn steady(raw_kind: u8, intensity: u8, steps: u8, pulse: u8) -> impl Wearer {
    move |unix_minute| Some(BandMinute { unix_minute, raw_kind, intensity, steps, heart_rate: Some(pulse) })
}

fn states(events: &[Event]) -> Vec<State> {
    events.iter().filter_map(|event| if let Event::State(state) = event { Some(*state) } else { None }).collect()
}

struct Rig {
    bench: Bench,
    recorder: Arc<MemoryRecorder>,
}

impl Rig {
    fn new(wearer: impl Wearer + 'static, quirks: Quirks, settings: Settings) -> Self {
        let recorder = Arc::new(MemoryRecorder::default());
        let radio = SimulatedRadio::new(SimulatedBand::new(wearer, start()).with(quirks), 1);
        let mut bench = Bench::new(radio, recorder.clone(), settings, start());
        bench.set_streaming(false);
        Self { bench, recorder }
    }

    fn unpaired(quirks: Quirks) -> Self {
        Self::new(MadeUpDay::new(1, 7200), quirks, Settings::default())
    }

    fn paired(quirks: Quirks) -> Self {
        Self::unpaired(quirks).pair()
    }

    fn acknowledging(quirks: Quirks) -> Self {
        Self::new(MadeUpDay::new(1, 7200), quirks, Settings { free_band_memory: true, ..Settings::default() }).pair()
    }

    fn pair(mut self) -> Self {
        let credential = self.bench.radio.band.quirks.key.map_or(Credential::Install(key()), Credential::Existing);
        self.bench.pair(credential).unwrap();
        self
    }

    fn streaming(mut self) -> Self {
        self.bench.set_streaming(true);
        self
    }

    /// Leaves the band alone for a while, with the client stopped.
    fn away(&mut self, seconds: i64) {
        self.bench.client.disconnect(self.bench.now());
        self.bench.run_for(seconds);
    }

    /// Asks for a back-fill, and runs until the first minutes of it have arrived.
    fn begin_round(&mut self) {
        self.bench.client.sync(self.bench.now()).unwrap();
        while !matches!(self.bench.client.poll_event(), Some(Event::Progress { done: 1.., .. })) {
            assert!(self.bench.step(i64::MAX));
        }
    }

    fn samples(&self) -> Vec<LiveSample> {
        self.recorder.memory().samples.clone()
    }

    fn minutes(&self) -> Vec<BandMinute> {
        self.recorder.memory().minutes.values().copied().collect()
    }

    fn pulses_in_last(&self, seconds: usize) -> usize {
        self.samples().iter().rev().take(seconds).filter(|sample| sample.heart_rate.is_some()).count()
    }

    #[track_caller]
    fn assert_stored_all(&self, minutes: usize) {
        assert_eq!(self.minutes().len(), minutes);
        assert!(self.minutes() == self.bench.radio.band.logged_minutes(), "the store and the band differ");
        assert_eq!(self.bench.radio.band.violations(), [""; 0]);
    }
}
