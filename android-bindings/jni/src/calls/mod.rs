//! The blocking calls, by name.

mod band;
mod constants;
mod engine;
#[cfg(feature = "test-hooks")]
pub(crate) mod hooks;
mod imports;
pub(crate) mod scan;
mod store;
mod study;

use std::sync::Arc;

use tactus_engine::{Engine, Recovery};
use tactus_link::{Device, LiveReading};

use crate::{
    Call, Shape,
    failure::{Failure, Result},
    session::Session,
    wire::{mismatch, shape::Shaped},
};

/// Takes a session's handle and the arguments, and gives the result.
type Run = fn(i64, &mut &[u8]) -> Result<Vec<u8>>;

/// What a group of calls acts on.
trait Subject: Sized {
    fn find(handle: i64) -> Result<Self>;
}

impl Subject for Arc<Session> {
    fn find(handle: i64) -> Result<Self> {
        Session::find(handle)
    }
}

impl Subject for Arc<Engine> {
    fn find(handle: i64) -> Result<Self> {
        Ok(Session::find(handle)?.engine.clone())
    }
}

/// For calls that need no session.
impl Subject for () {
    fn find(_: i64) -> Result<Self> {
        Ok(())
    }
}

pub(crate) fn run(handle: i64, name: &str, mut arguments: &[u8]) -> Result<Vec<u8>> {
    let groups = [
        engine::find,
        store::find,
        imports::find,
        band::find,
        scan::find,
        study::find,
        constants::find,
        #[cfg(feature = "test-hooks")]
        hooks::find,
    ];
    let run = groups.iter().find_map(|find| find(name)).ok_or_else(|| mismatch(name))?;
    run(handle, &mut arguments).map_err(|failure| match failure {
        // To the band's link, being closed is one more way of being interrupted.
        Failure::Band { .. } if Session::find(handle).is_err() => Failure::closed(),
        failure => failure,
    })
}

/// Every call of the library that ships.
pub fn describe() -> Vec<Call> {
    [
        engine::describe,
        store::describe,
        imports::describe,
        band::describe,
        scan::describe,
        study::describe,
        constants::describe,
    ]
    .iter()
    .flat_map(|describe| describe())
    .collect()
}

/// What Kotlin is given other than as a result: what a call throws, and what `Host` tells it.
pub fn describe_unasked() -> Vec<Shape> {
    vec![Failure::shape(), LiveReading::shape(), Device::shape(), Recovery::shape()]
}
