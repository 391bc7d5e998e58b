//! The simulated listeners, and the demonstrations that are built on them.

mod days;
mod evidence;
mod library;
mod listeners;
mod queue;
mod round_trip;
