//! Fitting and scoring the choice of tempo and key.

use std::{collections::HashMap, path::Path};

use anyhow::{Context, Result};
use tactus_audio::{
    Candidate, Coverage, Key, Sound,
    model::{Chooser, Model},
};

use crate::{
    data::{Clip, folds, hear, table},
    maths::share,
    peers::{self, Answers, Row},
    softmax::{self, Question},
};

/// Anything from a third of this to three times it scores the same.
const PENALTY: f32 = 0.003;

pub(crate) fn same_tempo(guess: f32, truth: f32) -> bool {
    (guess / truth - 1.0).abs() <= 0.04
}

/// The customary second score, which forgives a factor of two or three.
pub(crate) fn related_tempo(guess: f32, truth: f32) -> bool {
    [1.0, 2.0, 3.0, 0.5, 1.0 / 3.0].into_iter().any(|factor| same_tempo(guess, factor * truth))
}

fn pieces(rendered: &Path, part: &str) -> Result<Vec<(Row, Sound)>> {
    let rows = table::<Row>(&rendered.join("labels.csv"))?.into_iter().filter(|row| row.part.as_deref() == Some(part));
    rows.map(|row| hear(&rendered.join(&row.file), Coverage::Excerpts).map(|sound| (row, sound))).collect()
}

fn question<T>(candidates: Vec<Candidate<T>>, is_right: impl Fn(T) -> bool) -> Question {
    candidates.into_iter().map(|Candidate { value, evidence }| Candidate { value: is_right(value), evidence }).collect()
}

/// Rendered scores, whose tempo and key are known, and what other estimators say of the recordings.
pub(crate) struct Teaching {
    rendered: Vec<(Row, Sound)>,
    answers: HashMap<String, Answers>,
}

impl Teaching {
    pub(crate) fn read(rendered: &Path, peers: &Path, clips: &[&Clip]) -> Result<Self> {
        let answers = peers::answers(peers)?;
        for clip in clips {
            answers.get(clip.name()).with_context(|| format!("essentia.csv lacks {}", clip.name()))?;
        }
        Ok(Self { rendered: pieces(rendered, "tune")?, answers })
    }

    /// The choosers of tempo and key.
    pub(crate) fn fit(&self, clips: &[&Clip]) -> (Chooser, Chooser) {
        let recordings =
            clips.iter().map(|clip| (&clip.sound, self.of(clip).agreed_tempo(), self.of(clip).agreed_key()));
        let (mut tempi, mut keys) = (Vec::new(), Vec::new());
        for (sound, tempo, key) in
            recordings.chain(self.rendered.iter().map(|(row, sound)| (sound, row.tempo, row.key())))
        {
            tempi.extend(tempo.map(|truth| question(sound.tempi(), |bpm| same_tempo(bpm, truth))));
            keys.extend(key.map(|truth| question(sound.keys(), |key| key == truth)));
        }
        (softmax::fit(tempi.iter(), PENALTY), softmax::fit(keys.iter(), PENALTY))
    }

    /// Prints how often choosers that never met a clip's artist agree with the neural estimators, beside essentia.
    pub(crate) fn cross_validate(&self, clips: &[&Clip]) {
        let mut guesses = Vec::new();
        for (training, validation) in folds(clips) {
            let (tempo, key) = self.fit(&training);
            let guess =
                |clip: &&Clip| (tempo.choose(&clip.sound.tempi()), key.choose(&clip.sound.keys()), self.of(clip));
            guesses.extend(validation.iter().map(guess));
        }
        let peers = || guesses.iter().map(|&(.., peers)| peers);
        println!("DEAM, where independent estimators agree");
        score_tempi("tactus", guesses.iter().map(|&(tempo, _, peers)| (tempo, peers.agreed_tempo())));
        score_keys("tactus", guesses.iter().map(|&(_, key, peers)| (key, peers.agreed_key())));
        println!("All of DEAM, against TempoCNN and madmom");
        score_tempi("tactus", guesses.iter().map(|&(tempo, _, peers)| (tempo, peers.tempocnn)));
        score_tempi("essentia RhythmExtractor2013", peers().map(|peers| (peers.essentia.tempo, peers.tempocnn)));
        score_tempi("essentia Percival", peers().map(|peers| (peers.essentia.percival_tempo, peers.tempocnn)));
        score_keys("tactus", guesses.iter().map(|&(_, key, peers)| (key, peers.madmom)));
        score_keys("essentia", peers().map(|peers| (peers.essentia.key(), peers.madmom)));
    }

    fn of(&self, clip: &Clip) -> &Answers {
        &self.answers[clip.name()]
    }
}

pub(crate) fn evaluate(rendered: &Path, essentia: &Path) -> Result<()> {
    let model = Model::embedded();
    let tempo = |sound: &Sound| model.tempo.choose(&sound.tempi());
    let key = |sound: &Sound| model.key.choose(&sound.keys());
    let peer = peers::by_file(essentia)?;

    let test = pieces(rendered, "test")?;
    let peers = || test.iter().map(|(row, _)| (&peer[&row.file], row));
    println!("Rendered music, against its labels");
    score_tempi("tactus", test.iter().map(|(row, sound)| (tempo(sound), row.tempo)));
    score_tempi("essentia RhythmExtractor2013", peers().map(|(peer, row)| (peer.tempo, row.tempo)));
    score_tempi("essentia Percival", peers().map(|(peer, row)| (peer.percival_tempo, row.tempo)));
    score_keys("tactus", test.iter().map(|(row, sound)| (key(sound), row.key())));
    score_keys("essentia", peers().map(|(peer, row)| (peer.key(), row.key())));
    Ok(())
}

/// Scores pairs of guess and truth. No guess counts as a wrong one.
pub(crate) fn score_tempi(name: &str, pairs: impl Iterator<Item = (Option<f32>, Option<f32>)> + Clone) {
    let score = |right: fn(f32, f32) -> bool| {
        share(pairs.clone().filter_map(|(guess, truth)| truth.map(|truth| guess.is_some_and(|bpm| right(bpm, truth)))))
    };
    println!("  tempo, {name}: within 4% {}, allowing octaves {}", score(same_tempo), score(related_tempo));
    let doubled = score(|guess, truth| same_tempo(guess, 2.0 * truth));
    println!("    doubled {doubled}, halved {}", score(|guess, truth| same_tempo(2.0 * guess, truth)));
}

pub(crate) fn score_keys(name: &str, pairs: impl Iterator<Item = (Option<Key>, Option<Key>)> + Clone) {
    let labelled = pairs.filter(|(_, truth)| truth.is_some());
    let exact = share(labelled.clone().map(|(guess, truth)| guess == truth));
    let mode = share(labelled.map(|(guess, truth)| guess.map(|key| key.major) == truth.map(|key| key.major)));
    println!("  key, {name}: exact {exact}, mode alone {mode}");
}
