use std::{
    sync::{Arc, Mutex},
    thread::{self, JoinHandle},
    time::Duration,
};

use tactus_bracelet::{
    BandError, Client, Credential, Device, Key, Settings, State, packet::Battery, sim::SimulatedRadio,
};
use tactus_types::{Recorder, lock};
use tokio::sync::mpsc::{self, UnboundedSender};

use crate::{
    Host, Pending,
    bluetooth::Bluetooth,
    driver::{Backend, Command, Driver},
    host,
    pending::Promise,
    simulated::Simulated,
};

const LONGEST_SCAN: Duration = Duration::from_secs(30);

/// What a link is made of.
pub struct Options {
    /// Takes the readings, and keeps the pairing.
    pub recorder: Arc<dyn Recorder>,
    /// Gives the time, and hears of events.
    pub host: Arc<dyn Host>,
    /// The client's settings.
    pub settings: Settings,
}

/// The link at one instant.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Status {
    /// Where it stands.
    pub state: State,
    /// The device that is paired, or being paired.
    pub device: Option<Device>,
    /// That device's last known charge.
    pub battery: Option<Battery>,
}

/// A handle to the link's thread, for use from any thread. Only [`Self::close`] and dropping block.
///
/// It starts disconnected, with streaming on, and touches Bluetooth only when asked to.
pub struct Link {
    commands: UnboundedSender<Command>,
    status: Arc<Mutex<Status>>,
    thread: Mutex<Option<JoinHandle<()>>>,
}

impl Link {
    /// A link over the system's first Bluetooth adapter.
    pub fn bluetooth(Options { recorder, host, settings }: Options) -> Result<Self, BandError> {
        let client = Client::new(recorder, settings, host::now(&*host));
        Self::start(Bluetooth::new(client, host.clone()), host)
    }

    /// A link to a simulated band, with no Bluetooth. The band lives by the host's wall clock: after
    /// moving that forward, call [`Self::refresh`], and the time between is played at once.
    pub fn simulated(options: Options, radio: SimulatedRadio) -> Result<Self, BandError> {
        let host = options.host.clone();
        Self::start(Simulated::new(options, radio)?, host)
    }

    fn start(mut backend: impl Backend, host: Arc<dyn Host>) -> Result<Self, BandError> {
        let no_thread = |_| BandError::Bluetooth("the link's thread could not be started");
        let (client, _) = backend.client();
        let status = Status { state: client.state(), device: client.device().cloned(), battery: None };
        let status = Arc::new(Mutex::new(status));
        let (commands, inbox) = mpsc::unbounded_channel();
        let driver = Driver::new(backend, host, status.clone());
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(no_thread)?;
        let thread = thread::Builder::new().name("tactus-band".into());
        let thread = thread.spawn(move || runtime.block_on(driver.run(inbox))).map_err(no_thread)?;
        Ok(Self { commands, status, thread: Mutex::new(Some(thread)) })
    }

    /// The present state, device and charge.
    pub fn status(&self) -> Status {
        lock(&self.status).clone()
    }

    /// Lists the usable devices seen within `duration` (at most 30 s), nearest first. On Linux the bonded and
    /// connected ones follow. It cancels an earlier scan.
    pub fn scan(&self, duration: Duration) -> Pending<Vec<Device>> {
        self.ask(|promise| Command::Scan(duration.min(LONGEST_SCAN), promise))
    }

    /// Pairs, and stays connected. With `key`, one that the band already holds, nothing on the band changes.
    /// Without, a new key is installed, which the wearer confirms with a tap and which locks other apps out.
    pub fn pair(&self, device: Device, key: Option<Key>) -> Pending<()> {
        let (pending, promise) = Pending::new(self.commands.clone());
        match key.map_or_else(|| random_key().map(Credential::Install), |key| Ok(Credential::Existing(key))) {
            Ok(credential) => self.send(Command::Pair(device, credential, promise)),
            Err(error) => promise.keep(Err(error)),
        }
        pending
    }

    /// Keeps the paired device connected from now on. The result says only whether there is one;
    /// the states tell the rest.
    pub fn connect(&self) -> Pending<()> {
        self.ask(Command::Connect)
    }

    /// Hangs up, and stops trying.
    pub fn disconnect(&self) {
        self.send(Command::Disconnect);
    }

    /// Hangs up, and forgets the device and its key. Wait for this before erasing the store.
    pub fn forget(&self) -> Pending<()> {
        self.ask(Command::Forget)
    }

    /// Back-fills now, connecting first if need be. The result is the number of minutes stored.
    pub fn sync(&self) -> Pending<usize> {
        self.ask(Command::Sync)
    }

    /// Turns the 1 Hz streams on or off. Without them the band's history serves, which saves both batteries.
    pub fn set_streaming(&self, on: bool) {
        self.send(Command::Streaming(on));
    }

    /// Says that Bluetooth, a permission, the clock or the zone may have changed. A link that is
    /// waiting tries again at once.
    pub fn refresh(&self) {
        self.send(Command::Refresh);
    }

    /// Hangs up and ends the thread; the recorder is not used afterwards. Later requests end as cancelled.
    pub fn close(&self) {
        self.send(Command::Close);
        let thread = lock(&self.thread).take_if(|thread| thread.thread().id() != thread::current().id());
        if thread.is_some_and(|thread| thread.join().is_err()) {
            log::error!("the band link's thread panicked");
        }
    }

    fn ask<T: Clone>(&self, command: impl FnOnce(Promise<T>) -> Command) -> Pending<T> {
        let (pending, promise) = Pending::new(self.commands.clone());
        self.send(command(promise));
        pending
    }

    /// A closed link drops the command, which cancels its promise.
    fn send(&self, command: Command) {
        _ = self.commands.send(command);
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.close();
    }
}

fn random_key() -> Result<Key, BandError> {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).map_err(|_| BandError::Bluetooth("the system gave no random key"))?;
    Ok(bytes.into())
}
