//! A session's link to the band. It starts when it is first needed, over Bluetooth or to the simulated band.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
    time::Duration,
};

use tactus_bracelet::sim::{MadeUpDay, Quirks, SimulatedBand, SimulatedRadio};
use tactus_engine::Engine;
use tactus_link::{Device, Host as _, Key, Link, Options, Pending, Settings, State};
use tactus_types::{Moment, lock};

use crate::{
    failure::{Failure, Result},
    host::{Host, SyncProgress},
};

const SCAN_TIME: Duration = Duration::from_secs(10);
/// The simulated band holds it from the start, so that a pairing outlives the process.
const SIMULATED_KEY: [u8; 16] = *b"a simulated band";
/// The simulated band has been worn this long already, so its first back-fill fills the window.
const SIMULATED_WEAR_SECONDS: i64 = 3600;

pub(crate) struct Band {
    engine: Arc<Engine>,
    host: Arc<Host>,
    current: Mutex<Current>,
    /// Work that Kotlin waits for or cancels, by its number for each.
    requests: Mutex<BTreeMap<i64, Arc<Request>>>,
}

#[derive(Default)]
struct Current {
    link: Option<Arc<Link>>,
    is_simulated: bool,
    saves_battery: bool,
    is_closed: bool,
}

structs! {
    struct BandStatus as "BandStatus" {
        state: State,
        device: Option<Device>,
        battery_percent: Option<u8>,
        sync: Option<SyncProgress>,
    }
}

struct Request {
    work: Work,
    /// Kept alive, which matters for one that was opened only to scan.
    _link: Arc<Link>,
}

enum Work {
    Scan(Pending<Vec<Device>>),
    Pair(Pending<()>),
    Sync(Pending<usize>),
}

impl Work {
    fn cancel(&self) {
        match self {
            Self::Scan(scan) => scan.cancel(),
            Self::Pair(pairing) => pairing.cancel(),
            Self::Sync(sync) => sync.cancel(),
        }
    }
}

impl Band {
    pub(crate) fn new(engine: Arc<Engine>, host: Arc<Host>) -> Self {
        Self { engine, host, current: Mutex::default(), requests: Mutex::default() }
    }

    pub(crate) fn status(&self) -> Result<BandStatus> {
        let tactus_link::Status { state, device, battery } = self.any_link()?.status();
        Ok(BandStatus { state, device, battery_percent: battery.map(|it| it.percent), sync: self.host.sync() })
    }

    pub(crate) fn set_streaming(&self, streaming: bool) -> Result<()> {
        lock(&self.current).saves_battery = !streaming;
        self.any_link()?.set_streaming(streaming);
        Ok(())
    }

    pub(crate) fn begin_scan(&self, request: i64) -> Result<()> {
        // Looking for a real band leaves the simulated one connected.
        let link = if lock(&self.current).is_simulated { self.open(false) } else { self.any_link() }?;
        self.begin(request, Work::Scan(link.scan(SCAN_TIME)), link)
    }

    pub(crate) fn begin_pairing(&self, request: i64, device: Device, key: Option<Key>) -> Result<()> {
        let key = key.or(is_simulated(&device).then(|| SIMULATED_KEY.into()));
        let link = self.link(Some(is_simulated(&device)))?;
        self.begin(request, Work::Pair(link.pair(device, key)), link)
    }

    pub(crate) fn begin_sync(&self, request: i64) -> Result<()> {
        let link = self.paired_link()?;
        self.begin(request, Work::Sync(link.sync()), link)
    }

    /// Returns how many minutes the request fetched, which only a sync does.
    pub(crate) fn wait(&self, request: i64) -> Result<usize> {
        let request = lock(&self.requests).get(&request).cloned().ok_or_else(Failure::closed)?;
        Ok(match &request.work {
            Work::Scan(scan) => scan.wait().map(|_| 0),
            Work::Pair(pairing) => pairing.wait().map(|()| 0),
            Work::Sync(sync) => sync.wait(),
        }?)
    }

    /// Forgets a request, and cancels it if it is still under way.
    pub(crate) fn end(&self, request: i64) {
        let request = lock(&self.requests).remove(&request);
        request.inspect(|request| request.work.cancel());
    }

    pub(crate) fn any_link(&self) -> Result<Arc<Link>> {
        self.link(None)
    }

    pub(crate) fn paired_link(&self) -> Result<Arc<Link>> {
        self.link(self.any_link()?.status().device.as_ref().map(is_simulated))
    }

    /// Runs `work` while nothing records. The next call starts a new link from what the store then holds.
    pub(crate) fn while_stopped<T>(&self, work: impl FnOnce() -> T) -> T {
        let mut current = lock(&self.current);
        current.link.take().inspect(|link| link.close());
        let result = work();
        self.host.status_changed();
        result
    }

    pub(crate) fn close(&self) {
        lock(&self.current).is_closed = true;
        let requests = std::mem::take(&mut *lock(&self.requests));
        requests.values().for_each(|request| request.work.cancel());
        self.while_stopped(|| ());
    }

    fn begin(&self, request: i64, work: Work, link: Arc<Link>) -> Result<()> {
        lock(&self.requests).insert(request, Arc::new(Request { work, _link: link }));
        Ok(())
    }

    /// The link, replaced first if it is not of the kind that `simulated` asks for.
    fn link(&self, simulated: Option<bool>) -> Result<Arc<Link>> {
        let mut current = lock(&self.current);
        if current.is_closed {
            return Err(Failure::closed());
        }
        let simulated = simulated.unwrap_or(current.is_simulated);
        match &current.link {
            Some(link) if simulated == current.is_simulated => return Ok(link.clone()),
            Some(other) => other.close(),
            None => {}
        }
        current.link = None;
        let link = self.open(simulated)?;
        link.set_streaming(!current.saves_battery);
        (current.link, current.is_simulated) = (Some(link.clone()), simulated);
        Ok(link)
    }

    fn open(&self, simulated: bool) -> Result<Arc<Link>> {
        let options = Options { recorder: self.engine.clone(), host: self.host.clone(), settings: Settings::default() };
        if simulated {
            return Ok(Arc::new(Link::simulated(options, self.simulated_radio()?)?));
        }
        // This thread came from Kotlin, so it has the class loader that btleplug's Java is in.
        #[cfg(target_os = "android")]
        jni::JavaVM::singleton()?.attach_current_thread(btleplug::platform::init).map_err(|_| {
            Failure::internal("btleplug's Java classes are missing; keep the R8 rules that come with the AAR")
        })?;
        Ok(Arc::new(Link::bluetooth(options)?))
    }

    fn simulated_radio(&self) -> Result<SimulatedRadio> {
        let (unix_ms, offset_seconds) = self.host.wall_clock();
        let start = Moment::new(unix_ms / 1000 - SIMULATED_WEAR_SECONDS, offset_seconds)?;
        let quirks = Quirks { key: Some(SIMULATED_KEY.into()), warm_up_ms: 1000, ..Quirks::default() };
        let band = SimulatedBand::new(MadeUpDay::new(0, offset_seconds), start).with(quirks).measuring_all_day();
        Ok(SimulatedRadio::new(band, 0))
    }
}

fn is_simulated(device: &Device) -> bool {
    device.address == SimulatedBand::ADDRESS
}
