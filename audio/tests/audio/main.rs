//! The analysis as its callers meet it.

mod cases;
mod content;
mod files;
mod music;
mod shared;
mod synth;
mod tags;
