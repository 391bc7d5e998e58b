//! Carries out a client's requests with btleplug. Its error messages can hold addresses, so none is passed on.

use std::{
    future::ready,
    sync::{Arc, Mutex},
    time::Duration,
};

use btleplug::{
    Error,
    api::{
        BDAddr, Central, CentralEvent, CentralState, CharPropFlags, Characteristic, Manager as _, Peripheral as _,
        ScanFilter, WriteType,
    },
    platform::{Adapter, Manager, Peripheral},
};
use futures::{StreamExt, stream::BoxStream};
use tactus_bracelet::{Channel, Device, Fault, Incoming, Model, Reply, Request, SCAN_MS, SCANNED_SERVICES};
use tactus_types::lock;
use tokio::{
    sync::{self, Notify, OnceCell, mpsc},
    time::timeout,
};

use crate::{
    Host,
    driver::{Sighting, Sightings},
};

/// A polite goodbye queues behind any stuck operation, so it is not waited for long.
const GOODBYE_TIME: Duration = Duration::from_secs(2);
const START_SCAN_TIME: Duration = Duration::from_secs(10);

pub(crate) enum Performed {
    Reply(Reply),
    Connected(Vec<Channel>, BoxStream<'static, Incoming>),
}

/// A peripheral for which the system may hold a GATT client. It is released however the attempt ends.
struct Lease {
    peripheral: Peripheral,
    host: Arc<dyn Host>,
    /// A desktop has one link to a device for all programs. One that another program opened is left up.
    is_borrowed: bool,
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.host.release(&address_of(&self.peripheral));
    }
}

pub(crate) struct Radio {
    host: Arc<dyn Host>,
    adapter: OnceCell<Adapter>,
    lease: Mutex<Option<Lease>>,
    /// An adapter has one scan, and stopping it stops it for all.
    scanning: sync::Mutex<()>,
    pub(crate) power_changed: Arc<Notify>,
}

impl Radio {
    pub(crate) fn new(host: Arc<dyn Host>) -> Self {
        let (adapter, lease, scanning, power_changed) = Default::default();
        Self { host, adapter, lease, scanning, power_changed }
    }

    /// The client times every operation, and abandons one by dropping its future.
    pub(crate) async fn perform(self: Arc<Self>, request: Request) -> Result<Performed, Fault> {
        let done = match request {
            Request::Find(address) => return self.find(&address).await.map(|()| Performed::Reply(Reply::Done)),
            Request::Connect(address) => {
                return self.connect(self.usable_adapter().await?, &address).await.map_err(|error| self.fault(error));
            }
            Request::Close => Ok(self.close().await),
            request => self.use_characteristic(request).await,
        };
        done.map(Performed::Reply).map_err(|error| self.fault(error))
    }

    /// Runs as a task of its own, so that the scan is stopped even when its reader has gone.
    pub(crate) fn scan(self: Arc<Self>, duration: Duration) -> Sightings {
        let (sender, sightings) = mpsc::unbounded_channel();
        tokio::spawn(async move {
            let _only_scan = self.scanning.lock().await;
            if sender.is_closed() {
                return;
            }
            let started = timeout(START_SCAN_TIME, self.start_scan()).await.unwrap_or(Err(Fault::Failed));
            let (adapter, mut events) = match started {
                Ok(started) => started,
                Err(fault) => return sender.send(Err(fault)).unwrap_or_default(),
            };
            let report = async {
                while let Some(event) = events.next().await {
                    if let Some(sighting) = sighting(adapter, event).await {
                        _ = sender.send(Ok(sighting));
                    }
                }
            };
            tokio::select! {
                _ = timeout(duration, report) => {}
                () = sender.closed() => {}
            }
            _ = timeout(GOODBYE_TIME, adapter.stop_scan()).await;
        });
        sightings
    }

    pub(crate) async fn wait_for_scans(&self) {
        drop(self.scanning.lock().await);
    }

    async fn start_scan(&self) -> Result<(&Adapter, BoxStream<'static, CentralEvent>), Fault> {
        let adapter = self.usable_adapter().await?;
        let events = adapter.events().await.map_err(|error| self.fault(error))?;
        adapter
            .start_scan(ScanFilter { services: SCANNED_SERVICES.into() })
            .await
            .map_err(|error| self.fault(error))?;
        Ok((adapter, events))
    }

    async fn find(self: Arc<Self>, address: &str) -> Result<(), Fault> {
        let mut sightings = self.scan(Duration::from_millis(SCAN_MS.unsigned_abs()));
        loop {
            let sighting = sightings.recv().await.ok_or(Fault::Failed)??;
            if sighting.was_heard && sighting.address == address {
                return Ok(());
            }
        }
    }

    /// Checked before each scan too: on BlueZ, starting one would switch Bluetooth on behind the user's back.
    async fn usable_adapter(&self) -> Result<&Adapter, Fault> {
        self.host.blocker().map_or(Ok(()), Err)?;
        let adapter = self.adapter.get_or_try_init(|| self.open_adapter()).await.map_err(|error| {
            let is_denied = matches!(error, Error::PermissionDenied) || format!("{error:?}").contains("AccessDenied");
            if is_denied { Fault::NoPermission } else { Fault::BluetoothOff }
        })?;
        match adapter.adapter_state().await {
            Ok(CentralState::PoweredOff) => Err(Fault::BluetoothOff),
            _ => Ok(adapter),
        }
    }

    async fn open_adapter(&self) -> Result<Adapter, Error> {
        let adapter = Manager::new().await?.adapters().await?.into_iter().next().ok_or(Error::NoAdapterAvailable)?;
        let power_changed = self.power_changed.clone();
        tokio::spawn(adapter.events().await?.for_each(move |event| {
            if let CentralEvent::StateUpdate(_) = event {
                power_changed.notify_one();
            }
            ready(())
        }));
        Ok(adapter)
    }

    async fn connect(&self, adapter: &Adapter, address: &str) -> Result<Performed, Error> {
        let peripheral = look_up(adapter, address).await?;
        let is_borrowed = !cfg!(target_os = "android") && peripheral.is_connected().await?;
        *lock(&self.lease) = Some(Lease { peripheral: peripheral.clone(), host: self.host.clone(), is_borrowed });
        // On Android, a refused request for a larger MTU is an error that leaves the link up and usable.
        if let Err(error) = peripheral.connect().await
            && !peripheral.is_connected().await?
        {
            return Err(error);
        }
        // Opened only now, so that it cannot hold the end of the previous connection.
        let id = peripheral.id();
        let ends = adapter.events().await?.filter_map(move |event| {
            ready(matches!(event, CentralEvent::DeviceDisconnected(it) if it == id).then_some(Incoming::Disconnected))
        });
        peripheral.discover_services().await?;
        let notifications = peripheral.notifications().await?.filter_map(|packet| {
            ready(Channel::from_uuid(packet.uuid).map(|channel| Incoming::Notification(channel, packet.value)))
        });
        let channels = peripheral.characteristics().iter().filter_map(|it| Channel::from_uuid(it.uuid)).collect();
        Ok(Performed::Connected(channels, futures::stream::select(notifications, ends).boxed()))
    }

    async fn use_characteristic(&self, request: Request) -> Result<Reply, Error> {
        let peripheral = lock(&self.lease).as_ref().ok_or(Error::NotConnected)?.peripheral.clone();
        let find = |channel: Channel| -> Result<Characteristic, Error> {
            peripheral
                .characteristics()
                .into_iter()
                .find(|it| it.uuid == channel.uuid())
                .ok_or(Error::NoSuchCharacteristic)
        };
        match request {
            Request::Read(channel) => return peripheral.read(&find(channel)?).await.map(Reply::Value),
            Request::Write(channel, bytes) => {
                let characteristic = find(channel)?;
                let responds = characteristic.properties.contains(CharPropFlags::WRITE);
                let kind = if responds { WriteType::WithResponse } else { WriteType::WithoutResponse };
                peripheral.write(&characteristic, &bytes, kind).await?;
            }
            Request::Subscribe(channel) => peripheral.subscribe(&find(channel)?).await?,
            Request::Unsubscribe(channel) => peripheral.unsubscribe(&find(channel)?).await?,
            Request::Find(_) | Request::Connect(_) | Request::Close => return Err(Error::NoSuchCharacteristic),
        }
        Ok(Reply::Done)
    }

    async fn close(&self) -> Reply {
        let lease = lock(&self.lease).take();
        if let Some(lease) = lease.filter(|lease| !lease.is_borrowed) {
            _ = timeout(GOODBYE_TIME, lease.peripheral.disconnect()).await;
        }
        Reply::Done
    }

    /// btleplug reports a revoked permission or a switched-off radio in many ways, so the host is asked first.
    fn fault(&self, error: Error) -> Fault {
        self.host.blocker().unwrap_or(match error {
            Error::PermissionDenied => Fault::NoPermission,
            Error::NoAdapterAvailable => Fault::BluetoothOff,
            _ => Fault::Failed,
        })
    }
}

/// Android reaches a bare address, whose identifier can only be made by deserialising it.
/// Other systems reach the devices that they remember.
async fn look_up(adapter: &Adapter, address: &str) -> Result<Peripheral, Error> {
    if cfg!(target_os = "android") {
        return adapter.add_peripheral(&serde_json::from_value(address.into()).or(Err(Error::DeviceNotFound))?).await;
    }
    adapter.peripherals().await?.into_iter().find(|it| address_of(it) == address).ok_or(Error::DeviceNotFound)
}

/// Apple's systems hide addresses, and give an identifier instead.
fn address_of(peripheral: &Peripheral) -> String {
    let address = peripheral.address();
    if address == BDAddr::default() { peripheral.id().to_string() } else { address.to_string() }
}

async fn sighting(adapter: &Adapter, event: CentralEvent) -> Option<Sighting> {
    let (CentralEvent::DeviceDiscovered(id)
    | CentralEvent::DeviceUpdated(id)
    | CentralEvent::RssiUpdate { id, .. }
    | CentralEvent::ServicesAdvertisement { id, .. }) = event
    else {
        return None;
    };
    let peripheral = adapter.peripheral(&id).await.ok()?;
    // BlueZ also lists the devices that are bonded or connected, which may not advertise.
    let seen = peripheral.properties().await.ok()??;
    let address = address_of(&peripheral);
    let name = seen.advertisement_name.or(seen.local_name).unwrap_or_default();
    let name: String = name.chars().filter(|character| !character.is_control()).collect();
    let model = Model::identify(&name, &seen.services);
    Some(Sighting {
        device: model.map(|model| Device { address: address.clone(), name, model, rssi: seen.rssi }),
        address,
        was_heard: seen.rssi.is_some(),
    })
}
