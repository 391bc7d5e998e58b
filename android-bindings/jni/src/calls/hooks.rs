//! Calls for the Kotlin tests alone. The library that ships has none of this.

#![expect(unsafe_code, reason = "an allocator is the only way to count what is held")]

use std::{
    alloc::{GlobalAlloc, Layout, System},
    iter,
    sync::{
        Mutex,
        atomic::{AtomicUsize, Ordering},
    },
};

use tactus_bracelet::{
    Channel, Device,
    sim::{MadeUpDay, Quirks, SimulatedBand},
};
use tactus_types::{Moment, lock};

use crate::{
    Shape,
    failure::{Failure, Result},
    wire::{Bytes, Put, Take, shape::Shaped},
};

static BYTES_HELD: AtomicUsize = AtomicUsize::new(0);
static BAND: Mutex<Option<SimulatedBand>> = Mutex::new(None);

#[global_allocator]
static ALLOCATOR: Counting = Counting;

struct Counting;

// SAFETY: every request goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        BYTES_HELD.fetch_add(layout.size(), Ordering::Relaxed);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        BYTES_HELD.fetch_sub(layout.size(), Ordering::Relaxed);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// Panics when it is read or written.
struct Trap;

impl Shaped for Trap {
    fn shape() -> Shape {
        bool::shape()
    }
}

impl Take for Trap {
    fn take(_: &mut &[u8], _: &str) -> Result<Self> {
        force_panic();
        Ok(Self)
    }
}

impl Put for Trap {
    fn put(self, _: &mut Vec<u8>) {
        force_panic();
    }
}

fn force_panic() {
    panic!("a panic that a test asked for")
}

fn panic_with(pulse: u8) {
    panic!("the pulse was {pulse}")
}

structs! {
    struct Characteristic as "internal.Characteristic" { uuid: String, service: String, properties: u8 }
    struct GattServer as "internal.GattServer" {
        device: Device,
        advertised: String,
        characteristics: Vec<Characteristic>,
    }
    struct Packet as "internal.Packet" { uuid: String, bytes: Bytes }
}

calls! {
    on _nothing: ();

    fn panic_reading(trap: Trap) -> Trap { trap }
    fn panic_running() { force_panic() }
    fn panic_returning() -> Trap { Trap }
    fn panic_quoting(pulse: u8) { panic_with(pulse) }
    fn bytes_held() -> i64 { BYTES_HELD.load(Ordering::Relaxed) as i64 }

    fn new_band(at: Moment, tap_after_ms: i64) -> GattServer { put_on_air(at, tap_after_ms) }
    fn gatt_connect(now: i64) { on_air(|band| band.connect(now))? }
    fn gatt_disconnect() { on_air(SimulatedBand::disconnect)? }
    fn gatt_read(uuid: String, now: i64) -> Bytes {
        Bytes(on_channel(&uuid, |band, channel| band.read(channel, now))?)
    }
    fn gatt_write(uuid: String, bytes: Bytes, with_response: bool, now: i64) {
        on_channel(&uuid, |band, channel| band.write(channel, &bytes.0, with_response, now))?
    }
    fn gatt_subscribe(uuid: String, on: bool, now: i64) {
        on_channel(&uuid, |band, channel| band.subscribe(channel, on, now))?
    }
    fn gatt_notifications(now: i64) -> Vec<Packet> {
        let packet = |(channel, bytes): (Channel, _)| Packet { uuid: channel.uuid().to_string(), bytes: Bytes(bytes) };
        on_air(|band| iter::from_fn(|| band.poll_notification(now)).map(packet).collect())?
    }
    fn gatt_violations() -> Vec<String> { on_air(|band| band.violations().iter().map(ToString::to_string).collect())? }
}

/// Makes the band that Robolectric's `BluetoothGatt` talks to.
fn put_on_air(start: Moment, tap_after_ms: i64) -> GattServer {
    let quirks = Quirks { tap_after_ms: Some(tap_after_ms), warm_up_ms: 0, packet_interval_ms: 1, ..Quirks::default() };
    let band = SimulatedBand::new(MadeUpDay::new(1, start.offset_seconds()), start).with(quirks).measuring_all_day();
    let describe = |channel: Channel| Characteristic {
        uuid: channel.uuid().to_string(),
        service: channel.service().to_string(),
        properties: channel.properties().0,
    };
    let server = GattServer {
        // Its own address would send Kotlin to the simulated radio rather than to Bluetooth.
        device: Device { address: "C8:0F:10:00:00:01".into(), ..band.device() },
        advertised: band.advertised_service().to_string(),
        characteristics: band.channels().into_iter().map(describe).collect(),
    };
    *lock(&BAND) = Some(band);
    server
}

fn on_air<T>(act: impl FnOnce(&mut SimulatedBand) -> T) -> Result<T> {
    lock(&BAND).as_mut().map(act).ok_or_else(|| Failure::invalid("there is no band yet"))
}

fn on_channel<T, E: ToString>(
    uuid: &str,
    act: impl FnOnce(&mut SimulatedBand, Channel) -> std::result::Result<T, E>,
) -> Result<T> {
    let channel = uuid.parse().ok().and_then(Channel::from_uuid).ok_or_else(|| Failure::invalid("no such channel"))?;
    on_air(|band| act(band, channel))?.map_err(Failure::invalid)
}
