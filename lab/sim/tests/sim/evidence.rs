use std::{ops::Range, sync::Arc};

use tactus_models::Mumr;
use tactus_sim::{
    Family,
    evidence::{Comparison, Contender, Experiment, chart, table_4},
    made_up_library,
};

fn compare(family: Family, plays: Range<usize>, contender: &Contender) -> anyhow::Result<Comparison> {
    let (model, library) = (Arc::new(Mumr::embedded()?), made_up_library(600, 5));
    Experiment { model, library: &library, family, seeds: 50..53, plays }.run(contender)
}

#[test]
fn q_learning_earns_what_the_thesis_prints() {
    for row in table_4(4).unwrap().iter().filter(|row| row.method == "Q-learning" && row.epsilon > 0.01) {
        assert!(
            (row.reward.mean / row.printed_reward - 1.0).abs() < 0.02,
            "{} {} {:?}",
            row.listener,
            row.epsilon,
            row.reward
        );
    }
}

#[test]
fn the_whole_halves_the_thesiss_skips_and_beats_its_parts() {
    let rows: Vec<_> =
        Contender::all().iter().map(|contender| compare(Family::Region, 0..480, contender).unwrap()).collect();
    let skips = |agent| rows.iter().find(|row| row.agent == agent).unwrap().skips.mean;
    assert!(2.0 * skips("Tactus") < skips("the thesis's agent"));
    assert!(skips("Tactus") < skips("MUMR alone").min(skips("our agent alone")));
    assert!(rows.last().unwrap().distinct_tracks.mean >= 150.0);

    let svg = chart("Region", "% skipped", &rows.iter().map(|row| &row.curve).collect::<Vec<_>>()).unwrap();
    assert!(svg.starts_with("<svg") && rows.iter().all(|row| svg.contains(row.agent.split('\'').next().unwrap())));
}

#[test]
fn a_changed_taste_is_learned_again() {
    let [just_after, later] =
        [480..540, 840..960].map(|plays| compare(Family::Changing, plays, &Contender::whole()).unwrap());
    assert!(
        later.skips.mean / 120.0 < (0.5 * just_after.skips.mean / 60.0).min(0.3),
        "{:?} {:?}",
        just_after.skips,
        later.skips
    );
}

#[test]
fn a_listener_who_replays_everything_is_left_in_peace() {
    assert!(compare(Family::Hu1, 600..1800, &Contender::whole()).unwrap().skips.mean < 2.0);
}

#[cfg(unix)]
#[test]
fn another_program_can_be_the_agent() {
    let peer = |answer: &str| {
        let script = format!("while read -r line; do case $line in '{{\"context\"'*) echo {answer};; esac; done");
        compare(Family::Steady, 0..20, &Contender::Peer(["sh", "-c", &script].map(String::from).into()))
    };
    assert_eq!(peer("7").unwrap().distinct_tracks.mean, 1.0);
    assert!(peer("600").unwrap_err().to_string().contains("a track's index"));
}
