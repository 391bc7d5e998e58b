//! Kotlin's `NativeHost`: what native code asks of the phone and tells it, mostly from the band's own thread.

use std::sync::Mutex;

use jni::{
    Env, JValue, JavaVM, jni_sig, jni_str,
    objects::{Global, JObject},
    strings::JNIStr,
};
use tactus_engine::Recovery;
use tactus_link::{Device, Event, Fault};
use tactus_types::lock;

use crate::{failure::Result, wire::Put};

structs! {
    #[derive(Clone, Copy)]
    struct SyncProgress as "SyncProgress" { done: usize, total: usize }
}

pub(crate) struct Host {
    object: Global<JObject<'static>>,
    sync: Mutex<Option<SyncProgress>>,
}

impl Host {
    pub(crate) fn new(env: &mut Env, object: &JObject) -> Result<Self> {
        Ok(Self { object: env.new_global_ref(object)?, sync: Mutex::default() })
    }

    /// The back-fill under way.
    pub(crate) fn sync(&self) -> Option<SyncProgress> {
        *lock(&self.sync)
    }

    /// Kotlin then asks for the status, so it never shows a stale one, whichever thread changed it.
    pub(crate) fn status_changed(&self) {
        with_java(|env| Ok(env.call_method(&self.object, jni_str!("onBandChanged"), jni_sig!("()V"), &[])?.v()?));
    }

    pub(crate) fn repaired(&self, recovery: &Recovery) {
        self.send(jni_str!("onRecovery"), recovery.clone());
    }

    fn send(&self, method: &JNIStr, value: impl Put) {
        with_java(|env| {
            let bytes = env.byte_array_from_slice(&value.into_wire())?;
            Ok(env.call_method(&self.object, method, jni_sig!("([B)V"), &[JValue::from(&bytes)])?.v()?)
        });
    }

    fn ask(&self, method: &JNIStr) -> i64 {
        with_java(|env| Ok(env.call_method(&self.object, method, jni_sig!("()J"), &[])?.j()?))
    }
}

impl tactus_link::Host for Host {
    fn wall_clock(&self) -> (i64, i32) {
        (self.ask(jni_str!("unixMillis")), self.ask(jni_str!("utcOffsetSeconds")) as i32)
    }

    fn on_event(&self, event: Event) {
        match event {
            Event::Live(reading) => return self.send(jni_str!("onReading"), reading),
            Event::Progress { done, total } => *lock(&self.sync) = Some(SyncProgress { done, total }),
            Event::Synced(_) | Event::State(_) => *lock(&self.sync) = None,
            _ => {}
        }
        self.status_changed();
    }

    fn on_found(&self, device: &Device) {
        self.send(jni_str!("onFound"), device.clone());
    }

    fn blocker(&self) -> Option<Fault> {
        match self.ask(jni_str!("bluetoothBlocker")) {
            1 => Some(Fault::NoPermission),
            2 => Some(Fault::BluetoothOff),
            _ => None,
        }
    }

    fn release(&self, address: &str) {
        with_java(|env| {
            let (address, signature) = (env.new_string(address)?, jni_sig!("(Ljava/lang/String;)V"));
            Ok(env.call_method(&self.object, jni_str!("releaseGattClients"), signature, &[(&address).into()])?.v()?)
        });
    }
}

/// There is nobody to throw to, so a failure is logged, without Java's message, which may hold an address.
fn with_java<T: Default>(call: impl FnOnce(&mut Env) -> Result<T>) -> T {
    let result = JavaVM::singleton().map_err(Into::into).and_then(|vm| vm.attach_current_thread(call));
    result.unwrap_or_else(|_| {
        log::error!("a call into Kotlin failed");
        T::default()
    })
}
