//! The all-day link to a wristband: a thread-safe [`Link`] over btleplug, or over the simulated band.
//!
//! The policy is [`tactus_bracelet::Client`]'s. This crate gives it a thread, a radio and a clock. The thread
//! sleeps until a packet, a command or a deadline arrives.
//!
//! On Android, call `btleplug::platform::init` before [`Link::bluetooth`] is first used.

mod bluetooth;
mod driver;
mod host;
mod link;
mod pending;
mod radio;
mod simulated;

pub use host::{Host, uptime_ms};
pub use link::{Link, Options, Status};
pub use pending::Pending;
pub use tactus_bracelet::{
    BandError, Device, Event, Failure, Fault, Key, LiveReading, Model, Settings, State, packet::Battery,
};
