use std::{fs, path::Path, sync::Arc};

use anyhow::{Context, Result};
use tactus_models::{EncodedContext, Mumr, View, encode_track};
use tactus_types::TrackFeatures;

use crate::{
    Estimate, Study, export,
    learn::{self, Example, Fitted, Recipe},
};

/// The seed of the shipped model and of the published figures.
pub const DEFAULT_SEED: u64 = 1;
/// The name of the single graph that takes a context for each track. The engine does not read it.
pub const PLAIN_FILE: &str = "plain.onnx";

/// A model fitted by the shipped recipe.
#[derive(Debug)]
pub struct Trained {
    fitted: Fitted,
    model: Arc<Mumr>,
}

impl Trained {
    /// Fits MUMR to a whole study, for strangers and with any input absent. Calls `on_epoch` after each epoch.
    pub fn fit(study: &Study, seed: u64, on_epoch: &dyn Fn()) -> Result<Self> {
        let everything: Vec<_> = (0..study.records.len()).collect();
        let fitted = learn::fit(study, &everything, Recipe::shipped(View::StepConsistent, seed), on_epoch)?;
        Ok(Self { model: Mumr::from_bytes(export::split(&fitted)?)?.into(), fitted })
    }

    /// The export, loaded in tract.
    pub fn model(&self) -> &Arc<Mumr> {
        &self.model
    }

    /// The epoch at which training stopped improving.
    pub fn best_epoch(&self) -> usize {
        self.fitted.best.0
    }

    /// The rating error at that epoch, on the tenth of the records that was held out to find it.
    pub fn held_out_mse(&self) -> f32 {
        self.fitted.best.1
    }

    /// The trainer's own prediction, made in candle, against which an export can be checked.
    pub fn predict(&self, context: &EncodedContext, tracks: &[TrackFeatures]) -> Result<Vec<Estimate>> {
        let example = |track| Example { listener: None, context: context.clone(), track: encode_track(track) };
        self.fitted.predict(&tracks.iter().map(example).collect::<Vec<_>>())
    }

    /// Writes the model's three graphs and [`PLAIN_FILE`] into `folder`.
    pub fn save(&self, folder: &Path) -> Result<()> {
        self.model.save(folder)?;
        let path = folder.join(PLAIN_FILE);
        fs::write(&path, export::plain(&self.fitted)?).with_context(|| format!("cannot write {}", path.display()))
    }
}
