//! What Tactus learns on the phone, and how it picks: the personal model, the CAAPG agent and the queue.
//!
//! MUMR rates every track, the [`PersonalModel`] corrects those ratings from this listener's feedback, and the agent
//! chooses the emotion from which the best-rated track is taken. [`Recommender`] joins the three. Nothing here does
//! I/O or reads a clock, and neither time nor memory grows with the history.

mod agent;
mod attention;
mod belief;
mod chance;
mod personal;
mod recommender;
mod reward;
mod settings;
mod snapshot;

pub use agent::ThesisAgent;
pub use attention::attention;
pub use chance::draw;
pub use personal::{Estimate, PersonalModel, Subject};
pub use recommender::{Candidate, Choice, EmotionValue, Listen, Query, Recommender, Strategy};
pub use reward::reward;
pub use settings::{AgentSettings, Method, PersonalSettings, Policy, QueueSettings, Settings, ThesisSettings};
