//! Tests on the MUMR field study, which is not part of the repository.

use std::path::PathBuf;

use tactus_models::Mumr;
use tactus_train::{Protocol, Source, Study, View};
use tactus_types::Situation;

use crate::evaluation::score;

fn field_study() -> Option<(Study, PathBuf)> {
    let folder = tactus_tests::shared("data/field-study")?;
    Some((Study::load(&folder).unwrap(), folder))
}

#[test]
fn it_loads_whole() {
    let Some((study, folder)) = field_study() else { return };
    assert_eq!((study.records.len(), study.listeners().len(), study.tracks.len()), (897, 30, 946));
    let folds = study.folds(&folder, Protocol::Folds).unwrap();
    assert_eq!(folds.iter().map(|fold| fold.test.len()).collect::<Vec<_>>(), [89; 10]);
    assert!((score(&study, &folds, View::Published, "mean").rating_mse - 0.636).abs() < 0.001);
}

#[test]
fn plain_mumr_does_as_well_as_the_authors_network() {
    let Some((study, folder)) = field_study() else { return };
    let score = score(&study, &study.folds(&folder, Protocol::Folds).unwrap(), View::Published, "mumr");
    assert!(score.rating_mse <= 0.416, "{score:?}");
}

/// A library mixes imported, analysed and bare tracks, and none of these may be favoured as a kind.
#[test]
fn the_shipped_model_rates_tracks_alike_whatever_their_source() {
    let Some((study, _)) = field_study() else { return };
    let model = Mumr::embedded().unwrap();
    let recorded: Vec<_> = study.records.iter().step_by(10).map(|record| record.situation.clone()).collect();
    let bandless = recorded.iter().map(|situation| Situation::at(situation.moment)).collect();
    for situations in [recorded, bandless] {
        let ratings = Source::ALL.map(|source| {
            let tracks: Vec<_> = study.tracks.iter().map(|track| source.keep(&track.features)).collect();
            let tracks = model.embed_tracks(&tracks).unwrap();
            let rate = |situation| model.rate(&model.embed_context(situation).unwrap(), &tracks).unwrap().ratings;
            situations.iter().map(rate).collect::<Vec<_>>()
        });
        // How often a track from each source outranks another that has every feature. A half is fair.
        let wins = ratings.each_ref().map(|from_source| {
            let pairs =
                from_source.iter().zip(&ratings[0]).flat_map(|(ours, theirs)| ours.iter().zip(theirs.iter().rev()));
            pairs.filter(|(ours, theirs)| ours > theirs).count() as f32 / (situations.len() * study.tracks.len()) as f32
        });
        eprintln!("{:?} win {wins:.3?} of the time", Source::ALL);
        // Tracks without features all get one rating, so a small shift in it moves their share a long way.
        let [described @ .., bare] = wins;
        assert!(described.iter().all(|share| (0.45..0.55).contains(share)) && (0.35..0.65).contains(&bare), "{wins:?}");
    }
}
