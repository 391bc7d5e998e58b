//! Keeps an engine's library in step with audio files.
//!
//! A [`Scan`] decides everything: which files need analysing, what has gone, and why a file gave no track. Its host
//! only lists the files, opens them, and decodes those that Tactus cannot. [`scan_folder`] is that host for a folder.
//! Each file is stored as soon as it is analysed, so its track can be picked at once, and a scan that was stopped
//! resumes where it was.

mod folder;
mod listing;
mod scan;
mod scanner;
mod scope;

pub use folder::{FolderOptions, ScanError, scan_folder};
pub use listing::file_uri;
pub use scan::{Decoded, Progress, Scan, Skipped, Step, Summary};
pub use scanner::Entry;
pub use scope::Scope;
