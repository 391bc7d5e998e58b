//! The band's calls. Its link starts when it is first needed, over Bluetooth or to the simulated band.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
    time::Duration,
};

use serde::Serialize;
use tactus_bracelet::sim::{MadeUpDay, Quirks, SimulatedBand, SimulatedRadio};
use tactus_engine::Engine;
use tactus_link::{Device, Host as _, Key, Link, Options, Pending, Settings, State};
use tactus_types::{Moment, lock};

use crate::{
    arguments::{Arguments, Json, reply},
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
    requests: Mutex<BTreeMap<i64, Arc<dyn Request>>>,
}

#[derive(Default)]
struct Current {
    link: Option<Arc<Link>>,
    is_simulated: bool,
    saves_battery: bool,
    is_closed: bool,
}

#[derive(Serialize)]
struct Status {
    state: State,
    device: Option<Device>,
    battery_percent: Option<u8>,
    sync: Option<SyncProgress>,
}

trait Request: Send + Sync {
    fn wait(&self) -> Result<Json>;
    fn cancel(&self);
}

/// Keeps its link alive, which matters for one that was opened only to scan.
impl<T: Clone + Serialize + Send> Request for (Pending<T>, Arc<Link>) {
    fn wait(&self) -> Result<Json> {
        reply(self.0.wait()?)
    }

    fn cancel(&self) {
        self.0.cancel();
    }
}

impl Band {
    pub(crate) fn new(engine: Arc<Engine>, host: Host) -> Self {
        Self { engine, host: Arc::new(host), current: Mutex::default(), requests: Mutex::default() }
    }

    pub(crate) fn call(&self, name: &str, mut args: Arguments) -> Result<Json> {
        let result = match name {
            "band.status" => {
                let tactus_link::Status { state, device, battery } = self.link(None)?.status();
                reply(Status { state, device, battery_percent: battery.map(|it| it.percent), sync: self.host.sync() })
            }
            "band.connect" => self.paired_link()?.connect().wait().map_err(Into::into).and_then(reply),
            "band.disconnect" => reply(self.link(None)?.disconnect()),
            "band.forget" => self.link(None)?.forget().wait().map_err(Into::into).and_then(reply),
            "band.refresh" => reply(self.link(None)?.refresh()),
            "band.streaming" => {
                let saves_battery = !args.take::<bool>("on")?;
                lock(&self.current).saves_battery = saves_battery;
                reply(self.link(None)?.set_streaming(!saves_battery))
            }
            "band.scan" => self.begin(args, self.scanning_link()?, |link| link.scan(SCAN_TIME)),
            "band.sync" => self.begin(args, self.paired_link()?, Link::sync),
            "band.pair" => {
                let device: Device = args.take("device")?;
                let key = args.take::<Option<String>>("key")?.map(|text| text.parse::<Key>()).transpose()?;
                let key = key.or(is_simulated(&device).then(|| SIMULATED_KEY.into()));
                self.begin(args, self.link(Some(is_simulated(&device)))?, |link| link.pair(device, key))
            }
            "band.wait" => {
                let request = lock(&self.requests).get(&args.take("request")?).cloned();
                request.ok_or_else(Failure::closed)?.wait()
            }
            "band.end" => {
                let request = lock(&self.requests).remove(&args.take("request")?);
                reply(request.map(|request| request.cancel()))
            }
            _ => Err(Failure::unknown_call(name)),
        };
        // To the link, being closed is one more way of being interrupted.
        result.map_err(|failure| if lock(&self.current).is_closed { Failure::closed() } else { failure })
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
        requests.values().for_each(|request| request.cancel());
        self.while_stopped(|| ());
    }

    fn begin<T>(&self, mut args: Arguments, link: Arc<Link>, start: impl FnOnce(&Link) -> Pending<T>) -> Result<Json>
    where
        T: Clone + Serialize + Send + 'static,
    {
        lock(&self.requests).insert(args.take("request")?, Arc::new((start(&link), link)));
        reply(())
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

    fn paired_link(&self) -> Result<Arc<Link>> {
        self.link(self.link(None)?.status().device.as_ref().map(is_simulated))
    }

    /// Looking for a real band leaves the simulated one connected.
    fn scanning_link(&self) -> Result<Arc<Link>> {
        if lock(&self.current).is_simulated { self.open(false) } else { self.link(None) }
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
        let start = Moment::new(unix_ms / 1000 - SIMULATED_WEAR_SECONDS, offset_seconds).map_err(Failure::invalid)?;
        let quirks = Quirks { key: Some(SIMULATED_KEY.into()), warm_up_ms: 1000, ..Quirks::default() };
        let band = SimulatedBand::new(MadeUpDay::new(0, offset_seconds), start).with(quirks).measuring_all_day();
        Ok(SimulatedRadio::new(band, 0))
    }
}

fn is_simulated(device: &Device) -> bool {
    device.address == SimulatedBand::ADDRESS
}
