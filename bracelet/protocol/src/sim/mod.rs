//! A simulated band, its wearer, the air between it and a phone, and a recorder that keeps all in memory.
//!
//! Times here are the true time, in milliseconds since 1970. The band's own clock may differ from it.

mod band;
mod commands;
mod journal;
mod memory;
mod quirks;
mod radio;
mod signals;
mod wearer;

pub use band::{GattError, SimulatedBand};
pub use memory::{Memory, MemoryRecorder};
pub use quirks::Quirks;
pub use radio::{Faults, SimulatedRadio};
pub use wearer::{MadeUpDay, OnATable, Recorded, Wearer};
