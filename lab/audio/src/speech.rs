//! Fitting the test for speech, and counting its mistakes.

use std::{collections::BTreeSet, path::Path};

use anyhow::Result;
use serde::Deserialize;
use tactus_audio::{
    Candidate, Coverage, Reach, Sound, Tags,
    model::{Linear, Model},
};
use tactus_types::Content;

use crate::{
    data::{Clip, folds, hear, table},
    linear::standardising,
    maths::share,
    softmax::{self, Question},
};

const PENALTY: f32 = 0.002;

#[derive(Deserialize)]
struct Row {
    file: String,
    source: String,
}

/// Ten seconds of speech.
pub(crate) struct Spoken {
    source: String,
    sound: Sound,
}

pub(crate) fn read(folder: &Path) -> Result<Vec<Spoken>> {
    let spoken = |Row { file, source }| Ok(Spoken { source, sound: hear(&folder.join(file), Coverage::Excerpts)? });
    table(&folder.join("labels.csv"))?.into_iter().map(spoken).collect()
}

/// Logistic regression, as a choice between speech and a music whose evidence is all zero.
pub(crate) fn fit<'a>(music: &[&Clip], speech: impl Iterator<Item = &'a Spoken>) -> Linear {
    let music: Vec<&[f32]> = music.iter().map(|clip| clip.descriptors()).collect();
    let scales = standardising(&music, Reach::Motion);
    let question = |descriptors: &[f32], is_speech: bool| {
        let evidence = scales.inputs(descriptors);
        vec![
            Candidate { value: !is_speech, evidence: vec![0.0; evidence.len()] },
            Candidate { value: is_speech, evidence },
        ]
    };
    let speech = speech.flat_map(|spoken| spoken.sound.descriptors()).map(|descriptors| question(descriptors, true));
    let questions: Vec<Question> = music.iter().map(|descriptors| question(descriptors, false)).chain(speech).collect();
    Linear { weights: vec![softmax::fit(questions.iter(), PENALTY).0], ..scales }
}

/// Judges each clip without tags, by a model that met neither its artist nor its source.
pub(crate) fn cross_validate(clips: &[&Clip], speech: &[Spoken]) {
    let sources: BTreeSet<&str> = speech.iter().map(|spoken| &*spoken.source).collect();
    let (folds, mut found) = (folds(clips), Vec::new());
    for (number, (training, validation)) in folds.iter().enumerate() {
        let left_out: Vec<&str> = sources.iter().copied().skip(number).step_by(folds.len()).collect();
        let (unseen, seen): (Vec<_>, Vec<_>) = speech.iter().partition(|spoken| left_out.contains(&&*spoken.source));
        let model = Model { speech: fit(training, seen.into_iter()), ..Model::default() };
        let content = |sound: &Sound| model.content(sound, &Tags::default(), None);
        found.extend(unseen.iter().map(|spoken| content(&spoken.sound) == Content::Speech));
        for clip in validation.iter().filter(|clip| content(&clip.sound) != Content::Music) {
            println!("  DEAM's {:?} is taken for {:?}", clip.label.title, content(&clip.sound));
        }
    }
    println!("speech: {} found, from {} sources", share(found), sources.len());
}
