//! The simulated listeners, and the demonstrations that are built on them.

mod days;
mod evidence;
mod library;
mod listeners;
mod round_trip;
