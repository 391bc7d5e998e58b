//! The readers, on files as people save them.

mod catalogues;
mod histories;
mod players;
mod tables;
