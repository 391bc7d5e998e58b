//! Simulated listeners, for demonstrations and evidence.
//!
//! ```
//! use tactus_sim::{Family, Listener, Play, made_up_library};
//! use tactus_types::Context;
//!
//! let library = made_up_library(200, 1);
//! let mut listener = Listener::new(Family::Region, &library, 1);
//! let response = listener.respond(&Play::of(&library[0], Context::all()[0], 0));
//! assert!((0.0..=1.0).contains(&response.liking));
//! ```
//!
//! Everything is seeded. None of it was fitted to people, so it shows that Tactus can learn these tastes, and not
//! that people have them.

pub mod demo;
pub mod evidence;
mod library;
mod listener;
mod noise;
pub mod queue;

pub use library::made_up_library;
pub use listener::{Family, Listener, Play, Response};
