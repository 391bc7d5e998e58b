//! Readers for the files that users bring: listening histories, track tables, and Gadgetbridge's exports.
//!
//! A reader only reads. It returns values for the engine, and says what it left out and why. It reads no clock.

mod error;
mod file;
mod gadgetbridge;
mod history;
mod table;
mod text;
mod times;

pub use error::ReadError;
pub use file::{Contents, parse_table, read, read_table};
pub use gadgetbridge::{GadgetbridgeError, MAX_GADGETBRIDGE_BYTES, Wear, looks_like_gadgetbridge, read_gadgetbridge};
pub use history::{History, LeftOut, Play, Song, Source, Total, archive::read_folder};
pub use table::{ColumnUse, Rejected, Table, UsedColumn};
pub use text::MAX_TABLE_BYTES;
pub use times::{Clock, Time};
