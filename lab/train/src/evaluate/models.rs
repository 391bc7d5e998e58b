use std::str::FromStr;

use anyhow::{Context, Error, Result};

use crate::learn::{Architecture, Senses};

/// How a model makes its predictions.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Method {
    Mean,
    ListenerMean,
    Trees,
    Network(Architecture),
    /// The shipped recipe, corrected by the phone's personal model.
    Tactus,
}

/// A row of the paper's Table 3, or one of ours.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Model {
    /// What `tactus evaluate --model` calls it.
    pub name: &'static str,
    pub(super) method: Method,
    pub(super) senses: Senses,
}

impl Model {
    /// Every model, from the simplest.
    pub const ALL: [Self; 14] = {
        use Architecture::*;
        use Method::*;
        const fn model(name: &'static str, method: Method, senses: Senses) -> Model {
            Model { name, method, senses }
        }
        [
            model("mean", Mean, Senses::NONE),
            model("listener-mean", ListenerMean, Senses::NONE),
            model("gbrt-no-context", Trees, Senses::NONE),
            model("wide-deep-no-context", Network(WideAndDeep), Senses::NONE),
            model("mumr-no-context", Network(Mumr), Senses::NONE),
            model("gbrt", Trees, Senses::ALL),
            model("wide-deep", Network(WideAndDeep), Senses::ALL),
            model("mumr", Network(Mumr), Senses::ALL),
            model("mumr-no-mood-no-context", Network(MumrWithoutMood), Senses::NONE),
            model("mumr-no-mood", Network(MumrWithoutMood), Senses::ALL),
            model("mumr-no-activity", Network(Mumr), Senses { activity: false, ..Senses::ALL }),
            model("mumr-no-environment", Network(Mumr), Senses { environment: false, ..Senses::ALL }),
            model("mumr-no-pulse", Network(Mumr), Senses { pulse: false, ..Senses::ALL }),
            model("tactus", Tactus, Senses::ALL),
        ]
    };
}

impl FromStr for Model {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let names = || Self::ALL.map(|model| model.name).join(", ");
        Self::ALL.into_iter().find(|model| model.name == name).with_context(|| format!("the models are {}", names()))
    }
}
