use std::sync::Arc;

use tactus_types::{Moment, Recorder};

use crate::{
    BandError, Client, Credential, Event, Incoming, Key, Now, Request, Settings,
    now::{SECOND, earliest},
    sim::{SimulatedBand, SimulatedRadio},
};

/// A [`Client`] and a simulated band, joined in memory on a pretend clock that jumps from one deadline to the next.
///
/// ```
/// # use std::sync::Arc;
/// # use tactus_bracelet::{Bench, sim::{MadeUpDay, MemoryRecorder, SimulatedBand}};
/// let start = "2026-05-04T07:00:00+02:00".parse()?;
/// let band = SimulatedBand::new(MadeUpDay::new(1, 7200), start);
/// let recorder = Arc::new(MemoryRecorder::default());
/// let mut bench = Bench::paired(band, recorder.clone(), start)?;
///
/// bench.skip_to(start.plus_seconds(3600))?; // An hour arrives as history.
/// bench.set_streaming(true);
/// bench.run_for(180); // Three minutes arrive second by second.
///
/// let memory = recorder.memory();
/// assert_eq!((memory.minutes.len(), memory.samples.len()), (60, 180));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Bench {
    /// The client. Give its commands [`Self::now`].
    pub client: Client,
    /// The band, and the faults on the way to it.
    pub radio: SimulatedRadio,
    /// How far the phone's clock is ahead of the true time.
    pub clock_error_ms: i64,
    /// The phone's zone, in seconds east of UTC.
    pub offset_seconds: i32,
    true_ms: i64,
    recorder: Arc<dyn Recorder>,
    settings: Settings,
}

impl Bench {
    /// A bench on which nothing has happened yet.
    pub fn new(radio: SimulatedRadio, recorder: Arc<dyn Recorder>, settings: Settings, start: Moment) -> Self {
        let now = Now::from(start);
        let client = Client::new(recorder.clone(), settings, now);
        Self {
            client,
            radio,
            clock_error_ms: 0,
            offset_seconds: now.offset_seconds,
            true_ms: now.unix_ms,
            recorder,
            settings,
        }
    }

    /// A bench whose client has paired with `band`, and is not streaming.
    pub fn paired(band: SimulatedBand, recorder: Arc<dyn Recorder>, start: Moment) -> Result<Self, BandError> {
        let mut bench = Self::new(SimulatedRadio::new(band, 0), recorder, Settings::default(), start);
        bench.set_streaming(false);
        bench.pair(Credential::Install(Key(*b"a pretend secret")))?;
        Ok(bench)
    }

    /// The time on the phone.
    pub fn now(&self) -> Now {
        Now {
            uptime_ms: self.true_ms,
            unix_ms: self.true_ms + self.clock_error_ms,
            offset_seconds: self.offset_seconds,
        }
    }

    /// Pairs with the band, and waits for the result.
    pub fn pair(&mut self, credential: Credential) -> Result<(), BandError> {
        self.client.pair(self.radio.band.device(), credential, self.now())?;
        let paired = self.wait_for(|event| if let Event::Paired(result) = event { Some(result) } else { None });
        self.run_for(0);
        paired
    }

    /// Back-fills, connecting first if need be, and returns the number of minutes stored.
    pub fn sync(&mut self) -> Result<usize, BandError> {
        self.run_for(0);
        self.client.sync(self.now())?;
        self.wait_for(|event| if let Event::Synced(result) = event { Some(result) } else { None })
    }

    /// Turns the 1 Hz streams on or off.
    pub fn set_streaming(&mut self, streaming: bool) {
        self.client.set_streaming(streaming, self.now());
    }

    /// Jumps to `time` with the link down, then reconnects and back-fills: the fastest way through a quiet stretch.
    /// The phone takes on the zone of `time`.
    pub fn skip_to(&mut self, time: Moment) -> Result<usize, BandError> {
        self.client.disconnect(self.now());
        self.run_for(0);
        self.offset_seconds = time.offset_seconds();
        self.suspend_until(time.unix_seconds() * SECOND);
        self.sync()
    }

    /// Plays everything up to `time`, and returns what the client reported. The phone takes on the zone of `time`.
    pub fn run_until(&mut self, time: Moment) -> Vec<Event> {
        self.offset_seconds = time.offset_seconds();
        self.run_to(time.unix_seconds() * SECOND)
    }

    /// Plays the next `seconds`, and returns what the client reported.
    pub fn run_for(&mut self, seconds: i64) -> Vec<Event> {
        self.run_to(self.true_ms + seconds * SECOND)
    }

    /// Lets time pass up to `true_ms` without the client running, as on a phone that sleeps.
    pub fn suspend_until(&mut self, true_ms: i64) {
        self.true_ms = self.true_ms.max(true_ms);
        self.radio.band.advance(self.true_ms);
    }

    /// Kills the phone's process and starts a new client, which knows only what the recorder kept.
    pub fn restart(&mut self) {
        self.radio.perform(&Request::Close, self.true_ms);
        self.client = Client::new(self.recorder.clone(), self.settings, self.now());
    }

    /// The true time at which something next happens by itself.
    pub fn next_event(&self) -> Option<i64> {
        earliest([self.client.poll_deadline(), self.radio.band.next_event()])
    }

    /// Does the one next thing that happens by `limit_ms`, and leaves the client's events to the caller.
    /// Returns false if there is none.
    pub fn step(&mut self, limit_ms: i64) -> bool {
        // Requests go first, so that a client that writes before its reply has come is caught at it.
        if let Some(request) = self.client.poll_request() {
            if let Some(outcome) = self.radio.perform(&request, self.true_ms) {
                self.client.handle_outcome(outcome, self.now());
            }
            return true;
        }
        match self.radio.poll(self.true_ms) {
            Some(Incoming::Notification(channel, bytes)) => {
                self.client.handle_notification(channel, &bytes, self.now())
            }
            Some(Incoming::Disconnected) => self.client.handle_disconnected(self.now()),
            None => {
                let Some(next) = self.next_event().filter(|&next| next <= limit_ms.max(self.true_ms)) else {
                    return false;
                };
                self.true_ms = self.true_ms.max(next);
                if self.client.poll_deadline().is_some_and(|deadline| deadline <= self.true_ms) {
                    self.client.handle_timeout(self.now());
                }
            }
        }
        true
    }

    fn run_to(&mut self, true_ms: i64) -> Vec<Event> {
        while self.step(true_ms) {}
        self.suspend_until(true_ms);
        std::iter::from_fn(|| self.client.poll_event()).collect()
    }

    fn wait_for<T>(&mut self, result: impl Fn(Event) -> Option<Result<T, BandError>>) -> Result<T, BandError> {
        loop {
            if let Some(result) = std::iter::from_fn(|| self.client.poll_event()).find_map(&result) {
                return result;
            }
            if !self.step(i64::MAX) {
                return Err(BandError::Cancelled);
            }
        }
    }
}
