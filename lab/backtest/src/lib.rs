//! Scores the engine on people's listening logs, and fits its forecast to them.
//!
//! A [`Log`] is a folder of tables. [`Log::blocks`] reports its plays to a real engine, which then predicts each block
//! of them from the plays before. [`fit`] finds the forecast's weights from several people's blocks.

mod fit;
mod log;

pub use fit::fit;
pub use log::{Log, Play, pooled_library};
pub use tactus_learning::{
    backtest::{Score, Trial},
    forecast::{SIGNALS, Weights},
};

/// One person's scored plays, block by block.
pub type Blocks = Vec<Vec<Trial>>;
