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

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::json;
use tactus_bracelet::{
    Channel, Device,
    sim::{MadeUpDay, Quirks, SimulatedBand},
};
use tactus_types::{Moment, lock};

use crate::{
    arguments::{Arguments, Json, reply},
    failure::{Failure, Result},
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

impl<'de> Deserialize<'de> for Trap {
    fn deserialize<D: Deserializer<'de>>(_: D) -> std::result::Result<Self, D::Error> {
        force_panic()
    }
}

impl Serialize for Trap {
    fn serialize<S: Serializer>(&self, _: S) -> std::result::Result<S::Ok, S::Error> {
        force_panic()
    }
}

fn force_panic() -> ! {
    panic!("a panic that a test asked for")
}

pub(crate) fn call(name: &str, mut args: Arguments) -> Result<Json> {
    match name {
        "test.panic_reading" => reply(args.take::<Trap>("trap").is_ok()),
        "test.panic_running" => force_panic(),
        "test.panic_returning" => reply(Trap),
        "test.panic_quoting" => panic!("the pulse was {}", args.take::<u8>("pulse")?),
        "test.bytes_held" => reply(BYTES_HELD.load(Ordering::Relaxed)),
        "test.new_band" => new_band(args),
        _ => gatt(lock(&BAND).as_mut().ok_or_else(|| Failure::invalid("there is no band yet"))?, name, args),
    }
}

/// Puts a band on the air for Robolectric's `BluetoothGatt`, and lists its characteristics.
fn new_band(mut args: Arguments) -> Result<Json> {
    let start: Moment = args.take("at")?;
    let quirks =
        Quirks { tap_after_ms: args.take("tap_after_ms")?, warm_up_ms: 0, packet_interval_ms: 1, ..Quirks::default() };
    let band = SimulatedBand::new(MadeUpDay::new(1, start.offset_seconds()), start).with(quirks).measuring_all_day();
    let describe = |it: Channel| json!({"uuid": it.uuid(), "service": it.service(), "properties": it.properties().0});
    let description = json!({
        // Its own address would send Kotlin to the simulated radio rather than to Bluetooth.
        "device": Device { address: "C8:0F:10:00:00:01".into(), ..band.device() },
        "advertised": band.advertised_service(),
        "characteristics": band.channels().into_iter().map(describe).collect::<Vec<_>>(),
    });
    *lock(&BAND) = Some(band);
    reply(description)
}

fn gatt(band: &mut SimulatedBand, name: &str, mut args: Arguments) -> Result<Json> {
    let now = args.take("now")?;
    let channel = args.take::<Option<_>>("uuid")?.and_then(Channel::from_uuid);
    match (name, channel) {
        ("test.connect", _) => band.connect(now),
        ("test.disconnect", _) => band.disconnect(),
        ("test.read", Some(channel)) => return reply(band.read(channel, now).map_err(Failure::invalid)?),
        ("test.write", Some(channel)) => {
            let bytes: Vec<u8> = args.take("bytes")?;
            band.write(channel, &bytes, args.take("with_response")?, now).map_err(Failure::invalid)?;
        }
        ("test.subscribe", Some(channel)) => {
            band.subscribe(channel, args.take("on")?, now).map_err(Failure::invalid)?
        }
        ("test.notifications", _) => {
            let packets = iter::from_fn(|| band.poll_notification(now));
            let packets: Vec<_> = packets.map(|(it, bytes)| json!({"uuid": it.uuid(), "bytes": bytes})).collect();
            return reply(packets);
        }
        ("test.violations", _) => return reply(band.violations()),
        _ => return Err(Failure::unknown_call(name)),
    }
    reply(())
}
