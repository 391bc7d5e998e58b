//! Penalised softmax regression, by gradient descent with momentum.

use tactus_audio::{Candidate, model::Chooser};

const STEPS: usize = 500;
const STEP_SIZE: f32 = 0.05;
const MOMENTUM: f32 = 0.95;

/// Candidates whose value says whether they are right.
pub(crate) type Question = Vec<Candidate<bool>>;

pub(crate) fn fit<'a>(questions: impl Iterator<Item = &'a Question>, penalty: f32) -> Chooser {
    let questions: Vec<_> = questions.filter(|question| question.iter().any(|candidate| candidate.value)).collect();
    let mut chooser = Chooser(vec![0.0; questions[0][0].evidence.len()]);
    let mut velocity = chooser.0.clone();
    for _ in 0..STEPS {
        velocity.iter_mut().zip(&chooser.0).for_each(|(speed, weight)| *speed = MOMENTUM * *speed - penalty * weight);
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
        chooser.0.iter_mut().zip(&velocity).for_each(|(weight, speed)| *weight += STEP_SIZE * speed);
    }
    chooser
}
