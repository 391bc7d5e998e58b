//! The link's thread: takes commands to the client, and its events to the host.

use std::{
    cmp::Reverse,
    future,
    sync::{Arc, Mutex},
    time::Duration,
};

use tactus_bracelet::{BandError, Client, Credential, Device, Event, Fault, Now};
use tactus_types::lock;
use tokio::sync::mpsc::UnboundedReceiver;

use crate::{Host, Status, pending::Promise};

/// What a scan sees, as it sees it. The scan stops when this is dropped.
pub(crate) type Sightings = UnboundedReceiver<Result<Sighting, Fault>>;

pub(crate) struct Sighting {
    pub(crate) address: String,
    /// False for a device that the system only knows.
    pub(crate) was_heard: bool,
    /// Absent if what it advertised does not identify a usable model.
    pub(crate) device: Option<Device>,
}

/// A client together with a radio that carries out its requests.
pub(crate) trait Backend: Send + 'static {
    /// The client, and the time to give it.
    fn client(&mut self) -> (&mut Client, Now);
    /// Starts whatever the client has asked for.
    fn pump(&mut self);
    /// Waits for one thing to happen, and tells the client. Safe to cancel.
    async fn step(&mut self);
    fn scan(&mut self, duration: Duration) -> Sightings;
    fn refresh(&mut self);
    /// Lets a client that has disconnected release the radio.
    async fn finish(&mut self);
}

pub(crate) enum Command {
    Scan(Duration, Promise<Vec<Device>>),
    Pair(Device, Credential, Promise<()>),
    Connect(Promise<()>),
    Disconnect,
    Forget(Promise<()>),
    Sync(Promise<usize>),
    Streaming(bool),
    Refresh,
    DropCancelled,
    Close,
}

struct Scan {
    sightings: Sightings,
    found: Vec<Device>,
    promise: Promise<Vec<Device>>,
}

pub(crate) struct Driver<B> {
    backend: B,
    host: Arc<dyn Host>,
    status: Arc<Mutex<Status>>,
    scan: Option<Scan>,
    pairing: Option<Promise<()>>,
    syncs: Vec<Promise<usize>>,
}

/// Sleeps for this many milliseconds, or for ever.
pub(crate) async fn sleep(milliseconds: Option<i64>) {
    match milliseconds {
        Some(milliseconds) => tokio::time::sleep(Duration::from_millis(milliseconds.try_into().unwrap_or(0))).await,
        None => future::pending().await,
    }
}

impl<B: Backend> Driver<B> {
    pub(crate) fn new(backend: B, host: Arc<dyn Host>, status: Arc<Mutex<Status>>) -> Self {
        Self { backend, host, status, scan: None, pairing: None, syncs: Vec::new() }
    }

    pub(crate) async fn run(mut self, mut commands: UnboundedReceiver<Command>) {
        loop {
            let sighting = async {
                match &mut self.scan {
                    Some(scan) => scan.sightings.recv().await,
                    None => future::pending().await,
                }
            };
            tokio::select! {
                command = commands.recv() => {
                    self.settle();
                    match command {
                        None | Some(Command::Close) => break,
                        Some(command) => self.obey(command),
                    }
                }
                sighting = sighting => self.handle_sighting(sighting),
                () = self.backend.step() => {}
            }
            self.settle();
        }
        self.scan = None;
        self.obey(Command::Disconnect);
        self.backend.finish().await;
        self.settle();
    }

    fn obey(&mut self, command: Command) {
        let (client, now) = self.backend.client();
        match command {
            Command::Scan(duration, promise) => {
                self.scan = Some(Scan { sightings: self.backend.scan(duration), found: Vec::new(), promise });
            }
            Command::Pair(device, credential, promise) => {
                let started = client.pair(device, credential, now);
                // These events end what the pairing has replaced, and are not its own.
                self.report();
                match started {
                    Ok(()) => (self.pairing, self.scan) = (Some(promise), None),
                    Err(error) => promise.keep(Err(error)),
                }
            }
            Command::Connect(promise) => {
                let result = client.connect(now);
                self.conclude(promise, result);
            }
            Command::Forget(promise) => {
                let result = client.forget(now);
                self.conclude(promise, result);
            }
            Command::Sync(promise) => match client.sync(now) {
                Ok(()) => self.syncs.push(promise),
                Err(error) => promise.keep(Err(error)),
            },
            Command::Disconnect | Command::Close => client.disconnect(now),
            Command::Streaming(on) => client.set_streaming(on, now),
            Command::Refresh => self.backend.refresh(),
            Command::DropCancelled => {
                self.scan.take_if(|scan| scan.promise.is_cancelled());
                if self.pairing.take_if(|pairing| pairing.is_cancelled()).is_some() {
                    client.disconnect(now);
                }
            }
        }
    }

    /// Whoever is woken by the result must find the status up to date.
    fn conclude(&mut self, promise: Promise<()>, result: Result<(), BandError>) {
        self.settle();
        promise.keep(result);
    }

    fn settle(&mut self) {
        self.backend.pump();
        self.report();
    }

    fn report(&mut self) {
        let (client, _) = self.backend.client();
        while let Some(event) = client.poll_event() {
            let mut status = lock(&self.status);
            if status.device.as_ref() != client.device() {
                (status.device, status.battery) = (client.device().cloned(), None);
            }
            match event {
                Event::State(state) => status.state = state,
                Event::Battery(battery) => status.battery = Some(battery),
                _ => {}
            }
            drop(status);
            self.host.on_event(event.clone());
            match event {
                Event::Synced(result) => self.syncs.drain(..).for_each(|promise| promise.keep(result.clone())),
                Event::Paired(result) => self.pairing.take().into_iter().for_each(|it| it.keep(result.clone())),
                _ => {}
            }
        }
    }

    fn handle_sighting(&mut self, sighting: Option<Result<Sighting, Fault>>) {
        let Some(mut scan) = self.scan.take() else { return };
        match sighting {
            Some(Ok(Sighting { device: Some(device), .. })) => {
                match scan.found.iter_mut().find(|known| known.address == device.address) {
                    // A band's name may come in a later packet than its services.
                    Some(known) if known.model == device.model => *known = device,
                    known => {
                        self.host.on_found(&device);
                        match known {
                            Some(known) => *known = device,
                            None => scan.found.push(device),
                        }
                    }
                }
            }
            Some(Ok(_)) => {}
            Some(Err(fault)) => return scan.promise.keep(Err(fault.into())),
            None => {
                scan.found.sort_by_key(|device| Reverse(device.rssi));
                return scan.promise.keep(Ok(scan.found));
            }
        }
        self.scan = Some(scan);
    }
}
