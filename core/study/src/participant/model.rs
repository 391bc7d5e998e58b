//! The study's own copy of the model, so that an update of the app cannot change an arm halfway.

use std::sync::Arc;

use tactus_engine::{Mumr, Pick, Request};

use super::{Participant, shelf};
use crate::{Error, Result};

pub(super) const KEYS: [&str; 3] = ["model/0", "model/1", "model/2"];

pub(super) fn copy(model: &Mumr) -> impl Iterator<Item = (&str, &[u8])> {
    KEYS.into_iter().zip(model.files().map(|(_, bytes)| bytes))
}

impl Participant<'_> {
    /// Picks with the study's model. Listening outside the study keeps the engine's own.
    pub(super) fn recommend(&self, request: &Request) -> Result<Vec<Pick>> {
        if self.engine.model()?.version() == self.state.model.as_str() {
            return Ok(self.engine.recommend(request)?);
        }
        let [first, second, third] = KEYS.map(|key| shelf(self.engine).get(key)?.ok_or(Error::Unreadable));
        let kept = Mumr::from_bytes([first?, second?, third?]).map_err(|_| Error::Unreadable)?;
        Ok(self.engine.recommend_with(Arc::new(kept), request)?)
    }
}
