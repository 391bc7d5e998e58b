//! The handle and its thread, over the simulated band and a clock that the test moves.

use std::{
    sync::{
        Arc, Mutex,
        atomic::{AtomicI64, Ordering::SeqCst},
        mpsc,
    },
    time::Duration,
};

use tactus_bracelet::sim::{MadeUpDay, MemoryRecorder, Quirks, SimulatedBand, SimulatedRadio};
use tactus_link::{BandError, Event, Fault, Host, Link, Options, Pending, Settings, State};
use tactus_types::Moment;

struct Phone {
    unix_ms: AtomicI64,
    events: mpsc::Sender<Event>,
}

impl Host for Phone {
    fn wall_clock(&self) -> (i64, i32) {
        (self.unix_ms.load(SeqCst), 0)
    }

    fn on_event(&self, event: Event) {
        _ = self.events.send(event);
    }
}

struct Rig {
    link: Link,
    phone: Arc<Phone>,
    recorder: Arc<MemoryRecorder>,
    events: Mutex<mpsc::Receiver<Event>>,
}

impl Rig {
    fn new(quirks: Quirks, unavailable: Option<Fault>) -> Self {
        let start: Moment = "2026-05-04T08:00:00+00:00".parse().unwrap();
        let (sender, events) = mpsc::channel();
        let phone = Arc::new(Phone { unix_ms: AtomicI64::new(start.unix_seconds() * 1000), events: sender });
        let recorder = Arc::new(MemoryRecorder::default());
        let mut radio = SimulatedRadio::new(SimulatedBand::new(MadeUpDay::new(1, 0), start).with(quirks), 1);
        radio.unavailable = unavailable;
        let options = Options { recorder: recorder.clone(), host: phone.clone(), settings: Settings::default() };
        Self { link: Link::simulated(options, radio).unwrap(), phone, recorder, events: events.into() }
    }

    fn pair(&self) -> Pending<()> {
        self.link.pair(self.link.scan(Duration::from_secs(1)).wait().unwrap().remove(0), None)
    }

    /// Returns the live seconds recorded so far.
    fn pass_minutes(&self, minutes: i64) -> usize {
        // Waiting for a reply lets earlier commands take effect before the clock moves.
        self.link.sync().wait().unwrap();
        self.phone.unix_ms.fetch_add(minutes * 60_000, SeqCst);
        self.link.sync().wait().unwrap();
        self.recorder.memory().samples.len()
    }

    fn wait_for(&self, state: State) {
        self.events.lock().unwrap().iter().find(|event| *event == Event::State(state));
    }
}

#[test]
fn no_minute_is_lost_while_streaming_is_off() {
    let rig = Rig::new(Quirks::default(), None);
    assert_eq!(rig.link.connect().wait(), Err(BandError::NotPaired));
    rig.pair().wait().unwrap();
    assert_eq!(rig.pass_minutes(1), 60);
    rig.link.set_streaming(false);
    assert_eq!(rig.pass_minutes(600), 60);
    rig.link.set_streaming(true);
    assert_eq!(rig.pass_minutes(3), 240);
    assert_eq!(rig.recorder.memory().minutes.len(), 604);

    let status = rig.link.status();
    assert_eq!((status.state, status.battery.unwrap().percent), (State::Ready, 80));
    rig.link.forget().wait().unwrap();
    assert_eq!((rig.link.status().state, rig.link.status().device), (State::Unpaired, None));
}

#[test]
fn cancelling_from_another_thread_ends_the_wait_for_a_tap() {
    let rig = Rig::new(Quirks { tap_after_ms: None, ..Quirks::default() }, None);
    let pairing = rig.pair();
    rig.wait_for(State::AwaitingTap);
    assert_eq!(pairing.wait_for(Duration::ZERO), None);
    std::thread::scope(|scope| {
        scope.spawn(|| pairing.cancel());
        assert_eq!(pairing.wait(), Err(BandError::Cancelled));
    });
    rig.wait_for(State::Disconnected);
}

#[test]
fn closing_ends_waiting_and_later_requests() {
    let rig = Rig::new(Quirks { tap_after_ms: None, ..Quirks::default() }, None);
    let pairing = rig.pair();
    rig.link.close();
    rig.link.close();
    assert_eq!((pairing.wait(), rig.link.sync().wait()), (Err(BandError::Cancelled), Err(BandError::Cancelled)));
}

#[test]
fn a_scan_says_why_it_cannot_run() {
    let rig = Rig::new(Quirks::default(), Some(Fault::NoPermission));
    assert_eq!(rig.link.scan(Duration::from_secs(1)).wait(), Err(BandError::NoPermission));
}
