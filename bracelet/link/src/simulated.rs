//! Runs a bench by the host's wall clock.

use std::{sync::Arc, time::Duration};

use tactus_bracelet::{BandError, Bench, Client, Device, Now, sim::SimulatedRadio};
use tactus_types::Moment;
use tokio::sync::mpsc;

use crate::{
    Host, Options,
    driver::{Backend, Sighting, Sightings, sleep},
};

/// Of a longer jump of the clock, only the end is played second by second. The rest arrives as history.
const LONGEST_PLAYED_MS: i64 = 60 * 60 * 1000;
/// Keeps a clock that stands still just short of a deadline from spinning the thread.
const SHORTEST_SLEEP_MS: i64 = 50;

pub(crate) struct Simulated {
    bench: Bench,
    host: Arc<dyn Host>,
}

impl Simulated {
    pub(crate) fn new(Options { recorder, host, settings }: Options, radio: SimulatedRadio) -> Result<Self, BandError> {
        let (unix_ms, offset_seconds) = host.wall_clock();
        let start = Moment::new(unix_ms.div_euclid(1000), offset_seconds)
            .map_err(|_| BandError::Bluetooth("the clock is outside the years 1970 to 2199"))?;
        Ok(Self { bench: Bench::new(radio, recorder, settings, start), host })
    }
}

impl Backend for Simulated {
    fn client(&mut self) -> (&mut Client, Now) {
        let now = self.bench.now();
        (&mut self.bench.client, now)
    }

    fn pump(&mut self) {
        let (unix_ms, offset_seconds) = self.host.wall_clock();
        let elapsed = unix_ms.min(Moment::UNIX_RANGE.end * 1000) - self.bench.now().unix_ms;
        let until = self.bench.now().uptime_ms + elapsed.max(0);
        self.bench.clock_error_ms += elapsed.min(0);
        self.bench.offset_seconds = offset_seconds;
        self.bench.suspend_until(until - LONGEST_PLAYED_MS);
        while self.bench.step(until) {}
        self.bench.suspend_until(until);
    }

    async fn step(&mut self) {
        sleep(self.bench.next_event().map(|next| (next - self.bench.now().uptime_ms).max(SHORTEST_SLEEP_MS))).await;
    }

    fn scan(&mut self, _: Duration) -> Sightings {
        let (sender, sightings) = mpsc::unbounded_channel();
        if let Some(found) = self.bench.radio.scan().transpose() {
            let sighting = |it: Device| Sighting { address: it.address.clone(), was_heard: true, device: Some(it) };
            _ = sender.send(found.map(sighting));
        }
        sightings
    }

    fn refresh(&mut self) {
        let (client, now) = self.client();
        client.refresh(now);
    }

    async fn finish(&mut self) {
        self.pump();
    }
}
