use std::{collections::VecDeque, fmt::Display, sync::Arc};

use tactus_types::Recorder;

use super::{Event, Request, Settings, State};
use crate::{
    Channel, Now,
    trace::{Entry, Step},
};

/// What every part of the client reads and writes.
pub(super) struct Port {
    pub(super) now: Now,
    pub(super) settings: Settings,
    pub(super) recorder: Arc<dyn Recorder>,
    pub(super) requests: VecDeque<Request>,
    pub(super) events: VecDeque<Event>,
    pub(super) state: State,
}

impl Port {
    pub(super) fn ask(&mut self, request: Request) {
        self.requests.push_back(request);
    }

    pub(super) fn write(&mut self, channel: Channel, bytes: &[u8]) {
        self.ask(Request::Write(channel, bytes.to_vec()));
    }

    pub(super) fn emit(&mut self, event: Event) {
        self.events.push_back(event);
    }

    pub(super) fn trace(&mut self, step: impl FnOnce() -> Option<Step>) {
        if self.settings.trace
            && let Some(step) = step()
        {
            self.emit(Event::Trace(Entry { unix_ms: self.now.unix_ms, step }));
        }
    }

    /// Puts a failure in the log and the trace.
    pub(super) fn note(&mut self, failure: impl Display) {
        log::info!("band link: {failure}");
        self.trace(|| Some(Step::Failed { cause: failure.to_string() }));
    }

    pub(super) fn enter(&mut self, state: State) {
        if self.state != state {
            log::info!("band link: {state:?}");
            self.state = state;
            self.emit(Event::State(state));
        }
    }

    pub(super) fn after(&self, milliseconds: i64) -> i64 {
        self.now.uptime_ms + milliseconds
    }

    pub(super) fn is_due(&self, deadline: impl Into<Option<i64>>) -> bool {
        deadline.into().is_some_and(|deadline| deadline <= self.now.uptime_ms)
    }
}
