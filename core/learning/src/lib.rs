//! What Tactus learns on the phone, and how it picks.
//!
//! Predicting and choosing are two jobs. MUMR gives each track a prior rating, the [`PersonalModel`] corrects it from
//! this listener's feedback, and the [`forecast`] joins that with the track's record into the chance of a finish. The
//! queue then draws an emotion, with the CAAPG agent, and a track of it, in proportion to how well each would do.
//!
//! [`Recommender`] holds all of it. Nothing here does I/O or reads a clock.

mod agent;
mod attention;
pub mod backtest;
mod belief;
mod chance;
pub mod forecast;
mod learned;
mod library;
mod listen;
mod personal;
mod queue;
mod recommender;
mod record;
mod reward;
mod settings;
mod snapshot;
mod traits;

pub use agent::ThesisAgent;
pub use attention::attention;
pub use chance::draw;
pub use library::Candidate;
pub use listen::Listen;
pub use personal::{Assessment, Leaning, PersonalModel, Prior, Priors, Subject};
pub use queue::{Cause, Choice, Query, Reason, Strategy};
pub use recommender::{EmotionValue, Recommender};
pub use reward::reward;
pub use settings::{AgentSettings, Method, PersonalSettings, Policy, QueueSettings, Settings, ThesisSettings};
