//! The three graphs of a model: their files, and the names and shapes of their inputs and outputs.

use std::fmt;

use tactus_types::WINDOW_MINUTES;

use self::Axis::{Fixed, Free, Tracks};
use crate::{ACTIVITY_CHANNELS, ENVIRONMENT_INPUTS, PULSE_CHANNELS, TRACK_INPUTS};

/// One axis of a tensor.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Axis {
    /// Always this long.
    Fixed(usize),
    /// As long as the list of tracks.
    Tracks,
    /// An embedding's width, which each model chooses for itself.
    Free,
}

/// An input or output of a graph: a tensor of 32-bit floats.
#[derive(Debug, Clone, Copy)]
pub struct Port {
    /// Its name in the ONNX file.
    pub name: &'static str,
    /// Its axes.
    pub shape: &'static [Axis],
}

/// What Tactus gives to one of a model's files, and what it takes from it.
#[derive(Debug)]
pub struct Interface {
    /// The file's name in a model's folder.
    pub file: &'static str,
    /// Every input.
    pub inputs: &'static [Port],
    /// The outputs that are read.
    pub outputs: &'static [Port],
}

const CONTEXT_EMBEDDING: Port = Port { name: "context", shape: &[Fixed(1), Free] };
const MOOD_BEFORE: Port = Port { name: "mood_before", shape: &[Fixed(1), Fixed(2)] };
const TRACK_EMBEDDINGS: Port = Port { name: "tracks", shape: &[Tracks, Free] };

/// Runs once for a request.
pub const CONTEXT: Interface = Interface {
    file: "context.onnx",
    inputs: &[
        Port { name: "pulse", shape: &[Fixed(1), Fixed(PULSE_CHANNELS), Fixed(WINDOW_MINUTES)] },
        Port { name: "activity", shape: &[Fixed(WINDOW_MINUTES), Fixed(1), Fixed(ACTIVITY_CHANNELS)] },
        Port { name: "environment", shape: &[Fixed(1), Fixed(ENVIRONMENT_INPUTS)] },
        Port { name: "mood", shape: &[Fixed(1), Fixed(2)] },
        Port { name: "mood_absent", shape: &[Fixed(1), Fixed(1)] },
    ],
    outputs: &[CONTEXT_EMBEDDING, MOOD_BEFORE],
};

/// Runs once for a track.
pub const TRACKS: Interface = Interface {
    file: "tracks.onnx",
    inputs: &[Port { name: "features", shape: &[Tracks, Fixed(TRACK_INPUTS)] }],
    outputs: &[TRACK_EMBEDDINGS],
};

/// Rates any number of tracks in one situation.
pub const RANKING: Interface = Interface {
    file: "ranking.onnx",
    inputs: &[CONTEXT_EMBEDDING, MOOD_BEFORE, TRACK_EMBEDDINGS],
    outputs: &[
        Port { name: "rating", shape: &[Tracks, Fixed(1)] },
        Port { name: "mood_after", shape: &[Tracks, Fixed(2)] },
    ],
};

impl fmt::Display for Axis {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Fixed(length) => length.fmt(formatter),
            Tracks => formatter.write_str("tracks"),
            Free => formatter.write_str("width"),
        }
    }
}
