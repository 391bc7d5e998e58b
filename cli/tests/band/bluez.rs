//! A private message bus, on which `org.bluez` is an adapter with the simulated band in reach.

use std::{
    collections::HashMap,
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
    sync::{Arc, Mutex, MutexGuard},
    thread,
    time::Duration,
};

use dbus::{
    Message, MessageType,
    arg::{PropMap, RefArg, Variant, prop_cast},
    blocking::Connection,
};
use tactus_bracelet::{Channel, Properties, sim::SimulatedBand};

const ADAPTER: &str = "/org/bluez/hci0";
const DEVICE: &str = "/org/bluez/hci0/dev_C8_0F_10_7A_C7_05";

pub(crate) struct World {
    pub(crate) band: SimulatedBand,
    pub(crate) powered: bool,
    /// BlueZ forgets an unbonded device, until a scan sees it again.
    pub(crate) remembered: bool,
    pub(crate) discovering: bool,
    /// A device that is connected, or far away, is not heard by a scan.
    pub(crate) advertises: bool,
    pub(crate) connections: usize,
    /// `Powered` and `Connected`, as last signalled.
    announced: (bool, bool),
}

pub(crate) struct Bluez {
    pub(crate) address: String,
    daemon: Child,
    world: Arc<Mutex<World>>,
}

impl Bluez {
    pub(crate) fn start(folder: &Path, band: SimulatedBand) -> Self {
        let address = format!("unix:path={}", folder.join("bus").display());
        let mut daemon = Command::new("dbus-daemon")
            .args(["--session", "--nofork", "--print-address", "--address", &address])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("this test needs dbus-daemon");
        BufReader::new(daemon.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        let bus = Connection::new_address(&address).unwrap();
        bus.request_name("org.bluez", false, false, true).unwrap();

        let announced = (true, false);
        let world = World {
            band,
            powered: true,
            remembered: false,
            discovering: false,
            advertises: true,
            connections: 0,
            announced,
        };
        let world = Arc::new(Mutex::new(world));
        let served = world.clone();
        thread::spawn(move || {
            while let Ok(call) = bus.channel().blocking_pop_message(Duration::from_millis(20)) {
                let mut world = served.lock().unwrap();
                let reply = call.filter(|call| call.msg_type() == MessageType::MethodCall).map(|call| {
                    world.answer(&call).unwrap_or_else(|| call.error(&"org.bluez.Error.Failed".into(), c"Failed"))
                });
                reply.into_iter().chain(world.signals()).for_each(|message| _ = bus.channel().send(message));
            }
        });
        Self { address, daemon, world }
    }

    pub(crate) fn world(&self) -> MutexGuard<'_, World> {
        self.world.lock().unwrap()
    }
}

impl Drop for Bluez {
    fn drop(&mut self) {
        _ = self.daemon.kill();
        _ = self.daemon.wait();
    }
}

fn now() -> i64 {
    jiff::Timestamp::now().as_millisecond()
}

/// A service is numbered after its first characteristic.
fn service_path(channel: Channel) -> String {
    format!("{DEVICE}/service{:04}", Channel::ALL.iter().position(|it| it.service() == channel.service()).unwrap())
}

fn path_of(channel: Channel) -> String {
    format!("{}/char{:04}", service_path(channel), channel as u8)
}

macro_rules! properties {
    ($($name:ident: $value:expr),* $(,)?) => {
        PropMap::from([$((stringify!($name).to_owned(), Variant(Box::new($value) as Box<dyn RefArg>))),*])
    };
}

fn changed(path: &str, interface: &str, properties: PropMap) -> Message {
    let signal = Message::new_signal(path, "org.freedesktop.DBus.Properties", "PropertiesChanged").unwrap();
    signal.append3(interface, properties, Vec::<String>::new())
}

impl World {
    fn objects(&self) -> HashMap<String, (&'static str, PropMap)> {
        let text = String::from;
        let adapter = properties! {
            Address: text("00:1A:7D:DA:71:13"), AddressType: text("public"), Modalias: text("usb:v1D6Bp0246d0542"),
            Name: text("desk"), Alias: text("desk"), Powered: self.powered, Discovering: self.discovering,
        };
        let mut objects = HashMap::from([(text(ADAPTER), ("org.bluez.Adapter1", adapter))]);
        if self.remembered {
            let mut device = properties! {
                Address: text(SimulatedBand::ADDRESS), AddressType: text("random"), Name: self.band.device().name,
                UUIDs: vec![self.band.advertised_service().to_string()],
                Connected: self.band.is_connected(), ServicesResolved: self.band.is_connected(),
                Paired: false, Trusted: false, Blocked: false, LegacyPairing: false,
            };
            device.extend(properties! { RSSI: -60i16 }.into_iter().filter(|_| self.discovering && self.advertises));
            objects.insert(text(DEVICE), ("org.bluez.Device1", device));
        }
        for channel in self.band.channels().into_iter().filter(|_| self.band.is_connected()) {
            let names = [
                (Properties::READ, "read"),
                (Properties::WRITE, "write"),
                (Properties::WRITE_WITHOUT_RESPONSE, "write-without-response"),
                (Properties::NOTIFY, "notify"),
            ];
            let flags: Vec<_> = names.iter().filter(|it| channel.properties().has(it.0)).map(|it| text(it.1)).collect();
            let service = properties! { UUID: channel.service().to_string(), Primary: true };
            let characteristic = properties! { UUID: channel.uuid().to_string(), Flags: flags, MTU: 23u16 };
            objects.insert(service_path(channel), ("org.bluez.GattService1", service));
            objects.insert(path_of(channel), ("org.bluez.GattCharacteristic1", characteristic));
        }
        objects
    }

    fn answer(&mut self, call: &Message) -> Option<Message> {
        let (path, reply) = (call.path()?.to_string(), call.method_return());
        let channel = Channel::ALL.into_iter().find(|&channel| path_of(channel) == path);
        match &*call.member()? {
            "GetManagedObjects" => {
                let entry = |(path, interface): (String, _)| (dbus::Path::from(path), HashMap::from([interface]));
                return Some(reply.append1(self.objects().into_iter().map(entry).collect::<HashMap<_, _>>()));
            }
            "GetAll" => return Some(reply.append1(self.objects().remove(&path)?.1)),
            "Get" => {
                return Some(
                    reply.append1(self.objects().remove(&path)?.1.remove(call.read2::<&str, &str>().ok()?.1)?),
                );
            }
            "Introspect" => {
                let child = |other: String| Some(other.strip_prefix(&format!("{path}/"))?.to_owned());
                let children = self.objects().into_keys().filter_map(child).filter(|name| !name.contains('/'));
                let nodes: String = children.map(|name| format!(r#"<node name="{name}"/>"#)).collect();
                return Some(reply.append1(format!("<node>{nodes}</node>")));
            }
            "ReadValue" => return Some(reply.append1(self.band.read(channel?, now()).ok()?)),
            "WriteValue" => {
                let (bytes, options): (Vec<u8>, PropMap) = call.read2().ok()?;
                self.band.write(channel?, &bytes, prop_cast::<String>(&options, "type")? == "request", now()).ok()?;
            }
            "StartNotify" => self.band.subscribe(channel?, true, now()).ok()?,
            "StopNotify" => self.band.subscribe(channel?, false, now()).ok()?,
            "Set" => self.powered = call.read3::<&str, &str, Variant<bool>>().ok()?.2.0,
            "SetDiscoveryFilter" => {
                let wanted = self.band.advertised_service().to_string();
                call.read1::<PropMap>().ok()?.get("UUIDs")?.0.as_iter()?.find(|it| it.as_str() == Some(&wanted))?;
            }
            "StartDiscovery" if self.powered => {
                self.discovering = true;
                self.remembered |= self.advertises;
            }
            "StopDiscovery" => self.discovering = false,
            "Connect" if self.powered && self.remembered => {
                self.band.connect(now());
                self.connections += 1;
            }
            "Disconnect" => self.band.disconnect(),
            _ => return None,
        }
        Some(reply)
    }

    fn signals(&mut self) -> Vec<Message> {
        if !self.powered {
            self.band.disconnect();
        }
        let mut signals = Vec::new();
        while let Some((channel, bytes)) = self.band.poll_notification(now()) {
            signals.push(changed(&path_of(channel), "org.bluez.GattCharacteristic1", properties! { Value: bytes }));
        }
        let (powered, connected) = (self.powered, self.band.is_connected());
        if self.announced.0 != powered {
            signals.push(changed(ADAPTER, "org.bluez.Adapter1", properties! { Powered: powered }));
        }
        if self.announced.1 != connected {
            signals.push(changed(DEVICE, "org.bluez.Device1", properties! { Connected: connected }));
        }
        self.announced = (powered, connected);
        if self.discovering && self.advertises {
            signals.push(changed(DEVICE, "org.bluez.Device1", properties! { RSSI: -60i16 }));
        }
        signals
    }
}
