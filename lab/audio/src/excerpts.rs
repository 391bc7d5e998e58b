//! How well four excerpts stand for a whole track.

use std::path::PathBuf;

use anyhow::Result;
use tactus_audio::{Coverage, model::Model};
use tactus_types::Feature;

use crate::{
    data::hear,
    maths::{correlation, mean, share},
    tempo_and_key::{score_keys, score_tempi},
};

pub(crate) fn compare(files: &[PathBuf]) -> Result<()> {
    let model = Model::embedded();
    let (mut features, mut keys) = (Vec::new(), Vec::new());
    for file in files {
        let (part, whole) = (hear(file, Coverage::Excerpts)?, hear(file, Coverage::Whole)?);
        features.push((model.features(&part), model.features(&whole)));
        keys.push((model.key.choose(&part.keys()), model.key.choose(&whole.keys())));
    }
    let both = |feature| features.iter().map(move |(part, whole)| (part.get(feature), whole.get(feature)));
    println!("Excerpts against whole tracks");
    score_tempi("excerpts", both(Feature::Tempo));
    score_keys("excerpts", keys.iter().copied());
    println!("  emotion: {}", share(features.iter().map(|(part, whole)| part.emotion() == whole.emotion())));
    for feature in Feature::ALL {
        let pairs: Vec<(f32, f32)> = both(feature).filter_map(|(part, whole)| part.zip(whole)).collect();
        if !pairs.is_empty() && ![Feature::Tempo, Feature::Key, Feature::Mode, Feature::Duration].contains(&feature) {
            let gap = mean(pairs.iter().map(|(part, whole)| (part - whole).abs()));
            println!("  {}: r = {:.3}, mean gap {gap:.3}", feature.name(), correlation(&pairs));
        }
    }
    Ok(())
}
