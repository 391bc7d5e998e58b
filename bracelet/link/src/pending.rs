use std::{
    sync::{Arc, Condvar, Mutex, PoisonError},
    time::Duration,
};

use tactus_bracelet::BandError;
use tactus_types::lock;
use tokio::sync::mpsc::UnboundedSender;

use crate::driver::Command;

struct Slot<T> {
    result: Mutex<Option<Result<T, BandError>>>,
    filled: Condvar,
}

impl<T> Slot<T> {
    /// The first result stands.
    fn fill(&self, result: Result<T, BandError>) {
        lock(&self.result).get_or_insert(result);
        self.filled.notify_all();
    }
}

/// The result of something that the link is doing. Dropping it lets the work go on.
#[derive(Clone)]
pub struct Pending<T> {
    slot: Arc<Slot<T>>,
    commands: UnboundedSender<Command>,
}

impl<T: Clone> Pending<T> {
    pub(crate) fn new(commands: UnboundedSender<Command>) -> (Self, Promise<T>) {
        let slot = Arc::new(Slot { result: Mutex::new(None), filled: Condvar::new() });
        (Self { slot: slot.clone(), commands }, Promise(slot))
    }

    /// Blocks until the work ends. Every radio operation has a timeout, so it does.
    pub fn wait(&self) -> Result<T, BandError> {
        let result = self.slot.filled.wait_while(lock(&self.slot.result), |result| result.is_none());
        result.unwrap_or_else(PoisonError::into_inner).clone().unwrap_or(Err(BandError::Cancelled))
    }

    /// Blocks for at most `timeout`; `None` means that the work goes on.
    pub fn wait_for(&self, timeout: Duration) -> Option<Result<T, BandError>> {
        let result = self.slot.filled.wait_timeout_while(lock(&self.slot.result), timeout, |result| result.is_none());
        result.unwrap_or_else(PoisonError::into_inner).0.clone()
    }

    /// Ends every wait with [`BandError::Cancelled`], from any thread. A scan or a pairing stops;
    /// a back-fill runs on.
    pub fn cancel(&self) {
        self.slot.fill(Err(BandError::Cancelled));
        _ = self.commands.send(Command::DropCancelled);
    }
}

/// The link's end of a [`Pending`]. Dropping it cancels, so nobody waits for a thread that has gone.
pub(crate) struct Promise<T>(Arc<Slot<T>>);

impl<T> Promise<T> {
    pub(crate) fn keep(self, result: Result<T, BandError>) {
        self.0.fill(result);
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        lock(&self.0.result).is_some()
    }
}

impl<T> Drop for Promise<T> {
    fn drop(&mut self) {
        self.0.fill(Err(BandError::Cancelled));
    }
}
