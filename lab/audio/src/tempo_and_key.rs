//! Fitting and scoring the choice of tempo and key.

use std::{collections::HashMap, path::Path};

use anyhow::Result;
use serde::Deserialize;
use tactus_audio::{
    Candidate, Coverage, Key, Sound,
    model::{Chooser, Model},
};

use crate::{
    data::{hear, table},
    maths::share,
};

const PENALTIES: [f32; 5] = [0.003, 0.01, 0.03, 0.1, 0.3];
const FOLDS: usize = 4;
const DESCENT_STEPS: usize = 300;

/// A row of the rendered music's labels, or of essentia's answers.
#[derive(Deserialize)]
struct Row {
    file: String,
    part: Option<String>,
    tempo: Option<f32>,
    percival_tempo: Option<f32>,
    key: Option<u8>,
    mode: Option<String>,
}

impl Row {
    fn key(&self) -> Option<Key> {
        Some(Key { tonic: self.key?, major: self.mode.as_ref()? == "major" })
    }
}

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

/// Candidates whose value says whether they are right.
type Question = Vec<Candidate<bool>>;

/// The questions of one piece: first the whole, then each excerpt alone.
fn questions<T: Copy>(sound: &Sound, ask: fn(&Sound) -> Vec<Candidate<T>>, right: impl Fn(T) -> bool) -> Vec<Question> {
    let mark = |Candidate { value, evidence }| Candidate { value: right(value), evidence };
    [sound.clone()].into_iter().chain(sound.parts()).map(|sound| ask(&sound).into_iter().map(mark).collect()).collect()
}

pub(crate) fn fit(rendered: &Path) -> Result<(Chooser, Chooser)> {
    let (mut tempi, mut keys) = (Vec::new(), Vec::new());
    for (row, sound) in pieces(rendered, "tune")? {
        tempi.extend(row.tempo.map(|truth| questions(&sound, Sound::tempi, |bpm| same_tempo(bpm, truth))));
        keys.extend(row.key().map(|truth| questions(&sound, Sound::keys, |key| key == truth)));
    }
    Ok((fit_chooser("tempo", &tempi), fit_chooser("key", &keys)))
}

/// Chooses the penalty by cross-validation over pieces, then fits on all of them.
fn fit_chooser(name: &str, pieces: &[Vec<Question>]) -> Chooser {
    let fold = |fold: usize, inside: bool| {
        pieces
            .iter()
            .enumerate()
            .filter(move |(index, _)| (index % FOLDS == fold) == inside)
            .flat_map(|(_, piece)| piece)
    };
    let held_out_hits = |penalty: f32| -> usize {
        let hits = |number| {
            let chooser = descend(fold(number, false), penalty);
            fold(number, true).filter(|question| chooser.choose(question) == Some(true)).count()
        };
        (0..FOLDS).map(hits).sum()
    };
    let scores = PENALTIES.map(|penalty| (penalty, held_out_hits(penalty)));
    let (penalty, hits) = scores.into_iter().max_by_key(|score| score.1).expect("there are penalties");
    let asked = pieces.iter().flatten().count();
    println!("{name}: {} pieces, penalty {penalty}, {hits} of {asked} held-out answers right", pieces.len());
    descend(pieces.iter().flatten(), penalty)
}

/// Penalised softmax regression, by gradient descent with momentum.
fn descend<'a>(questions: impl Iterator<Item = &'a Question>, penalty: f32) -> Chooser {
    let questions: Vec<_> = questions.filter(|question| question.iter().any(|candidate| candidate.value)).collect();
    let mut chooser = Chooser(vec![0.0; questions[0][0].evidence.len()]);
    let mut velocity = chooser.0.clone();
    for _ in 0..DESCENT_STEPS {
        velocity.iter_mut().zip(&chooser.0).for_each(|(speed, weight)| *speed = 0.9 * *speed - penalty * weight);
        for question in &questions {
            let odds: Vec<f32> = question.iter().map(|candidate| chooser.score(candidate).exp()).collect();
            let all: f32 = odds.iter().sum();
            let right: f32 =
                question.iter().zip(&odds).map(|(candidate, odds)| f32::from(candidate.value) * odds).sum();
            for (candidate, odds) in question.iter().zip(odds) {
                let pull = odds * (f32::from(candidate.value) / right - 1.0 / all) / questions.len() as f32;
                velocity.iter_mut().zip(&candidate.evidence).for_each(|(speed, evidence)| *speed += pull * evidence);
            }
        }
        chooser.0.iter_mut().zip(&velocity).for_each(|(weight, speed)| *weight += 0.05 * speed);
    }
    chooser
}

pub(crate) fn evaluate(data: &Path, rendered: &Path, essentia: &Path) -> Result<()> {
    let model = Model::embedded();
    let tempo = |sound: &Sound| model.tempo.choose(&sound.tempi());
    let key = |sound: &Sound| model.key.choose(&sound.keys());
    let peer: HashMap<String, Row> = table::<Row>(essentia)?.into_iter().map(|row| (row.file.clone(), row)).collect();

    let test = pieces(rendered, "test")?;
    let peers = || test.iter().map(|(row, _)| (&peer[&row.file], row));
    println!("Rendered music, against its labels");
    score_tempi("tactus", test.iter().map(|(row, sound)| (tempo(sound), row.tempo)));
    score_tempi("essentia RhythmExtractor2013", peers().map(|(peer, row)| (peer.tempo, row.tempo)));
    score_tempi("essentia Percival", peers().map(|(peer, row)| (peer.percival_tempo, row.tempo)));
    score_keys("tactus", test.iter().map(|(row, sound)| (key(sound), row.key())));
    score_keys("essentia", peers().map(|(peer, row)| (peer.key(), row.key())));

    let in_deam =
        peer.values().map(|row| (row, data.join("deam/audio").join(&row.file))).filter(|(_, path)| path.exists());
    let clips: Vec<_> =
        in_deam.map(|(row, path)| Ok((row, hear(&path, Coverage::Excerpts)?))).collect::<Result<_>>()?;
    println!("DEAM, which has no labels: agreement with essentia");
    score_tempi("tactus with RhythmExtractor2013", clips.iter().map(|(row, sound)| (tempo(sound), row.tempo)));
    score_tempi("tactus with Percival", clips.iter().map(|(row, sound)| (tempo(sound), row.percival_tempo)));
    score_tempi("Percival with RhythmExtractor2013", clips.iter().map(|(row, _)| (row.percival_tempo, row.tempo)));
    score_keys("tactus", clips.iter().map(|(row, sound)| (key(sound), row.key())));
    Ok(())
}

/// Scores pairs of guess and truth. No guess counts as a wrong one.
pub(crate) fn score_tempi(name: &str, pairs: impl Iterator<Item = (Option<f32>, Option<f32>)> + Clone) {
    let score = |right: fn(f32, f32) -> bool| {
        share(pairs.clone().filter_map(|(guess, truth)| truth.map(|truth| guess.is_some_and(|bpm| right(bpm, truth)))))
    };
    println!("  tempo, {name}: within 4% {}, allowing octaves {}", score(same_tempo), score(related_tempo));
}

pub(crate) fn score_keys(name: &str, pairs: impl Iterator<Item = (Option<Key>, Option<Key>)> + Clone) {
    let labelled = pairs.filter(|(_, truth)| truth.is_some());
    let exact = share(labelled.clone().map(|(guess, truth)| guess == truth));
    let mode = share(labelled.map(|(guess, truth)| guess.map(|key| key.major) == truth.map(|key| key.major)));
    println!("  key, {name}: exact {exact}, mode alone {mode}");
}
