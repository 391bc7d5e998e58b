//! The store as a whole.

use std::{fs::File, sync::Arc};

use tactus_engine::{Restored, Summary};

use super::study;
use crate::session::Session;

calls! {
    on session: Arc<Session>;

    fn summary() -> Summary { session.engine.summary()? }
    fn backup(to: File) { session.engine.backup(to)? }
    fn restore(from: File) -> Restored { session.engine.restore(from)? }
    fn erase() {
        session.band.while_stopped(|| {
            let _turn = study::take_turn();
            session.engine.erase()
        })?
    }
}
