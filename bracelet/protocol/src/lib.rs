//! Wristband protocols as state machines without I/O, and a simulated Mi Band 3.
//!
//! - [`packet`] reads and writes single packets.
//! - [`Client`] is the whole policy of the all-day link: pairing, streaming, back-filling and reconnecting.
//!   It is given bytes and the time, and asks for one radio operation at a time.
//! - [`sim`] has a strict simulated band, and [`Bench`] joins it to a client on a pretend clock.
//! - [`trace`] saves a link's packets and plays them back.
//!
//! The maker publishes no specification, and none of this has met a real band.

mod bench;
mod client;
mod device;
mod error;
mod failure;
mod gatt;
mod key;
mod now;
pub mod packet;
pub mod sim;
pub mod trace;

pub use bench::Bench;
pub use client::{
    Client, Credential, Event, Fault, Incoming, LiveReading, Outcome, Reply, Request, SCAN_MS, Settings, State,
};
pub use device::{Device, Model};
pub use error::BandError;
pub use failure::{Answer, Failure, Stage};
pub use gatt::{Channel, Properties, SCANNED_SERVICES};
pub use key::Key;
pub use now::Now;
