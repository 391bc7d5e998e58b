//! The JNI layer under the Tactus Kotlin library.
//!
//! Each call is described once, in `calls`, and each type that crosses, in `types`. Kotlin's side of both is generated
//! from that description. To add a call:
//!
//! 1. Write it in one of the modules of `calls`, and list any new type in `types`.
//! 2. Run `cargo test --workspace --test bridge`, which rewrites the generated Kotlin and fails if that was stale.
//! 3. Use it in the public API, as `bridge.call { theCall(arguments) }`.
//!
//! Calls block. The band's thread speaks the other way, through `Host`.

#[macro_use]
mod wire;

mod band;
mod calls;
mod exports;
mod failure;
mod host;
mod session;
mod types;

#[cfg(feature = "test-hooks")]
pub use calls::hooks::describe as describe_hooks;
pub use calls::{describe as describe_calls, describe_unasked};
pub use wire::shape::{Call, Case, Field, Shape};
