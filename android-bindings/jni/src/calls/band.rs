//! The band's calls and types.

use std::sync::Arc;

use tactus_link::{Device, LiveReading, Model, State};

use crate::{band::BandStatus, session::Session, wire::UnixTime};

cases! {
    Enum Model as "BandModel" { MiBand2, MiBand3, MiBand4, MiBand5, HeartRateMonitor }
    Enum State as "BandState" {
        Unpaired, Disconnected, NoPermission, BluetoothOff, Connecting, NotFound, Connected, AwaitingTap, WrongKey, Ready,
    }
}

records! {
    Device as "BandDevice" { address, name, model, rssi }
}

outgoing! {
    LiveReading as "LiveReading" |it| {
        time: UnixTime(it.sample.unix_seconds),
        heart_rate: it.sample.heart_rate,
        steps: it.sample.steps,
        intensity: it.sample.intensity,
        steps_today, cadence, activity,
    }
}

calls! {
    on session: Arc<Session>;

    fn band_status() -> BandStatus { session.band.status()? }
    fn connect_band() { session.band.paired_link()?.connect().wait()? }
    fn disconnect_band() { session.band.any_link()?.disconnect() }
    fn forget_band() { session.band.any_link()?.forget().wait()? }
    fn refresh_band() { session.band.any_link()?.refresh() }
    fn set_streaming(streaming: bool) { session.band.set_streaming(streaming)? }

    fn begin_band_scan(request: i64) { session.band.begin_scan(request)? }
    fn begin_pairing(request: i64, device: Device, key: Option<String>) {
        session.band.begin_pairing(request, device, key.map(|text| text.parse()).transpose()?)?
    }
    fn begin_sync(request: i64) { session.band.begin_sync(request)? }
    fn await_band(request: i64) -> usize { session.band.wait(request)? }
    fn end_band_request(request: i64) { session.band.end(request) }
}
