use std::collections::HashSet;

use tactus_engine::Strategy;
use tactus_research::{Rehearsal, analysis::Comparison};

use crate::*;

fn people(participants: usize) -> Rehearsal {
    Rehearsal { participants, seed: 1, ..Rehearsal::default() }
}

#[test]
fn a_planted_effect_is_found_where_there_was_none() {
    let (_guard, folder) = new_study();
    // This arm learns nothing and knows nothing of made-up tastes, so by itself it cannot beat the random one.
    let [plain, planted] = [vec![], vec![(Strategy::MumrWithoutContext, 1.5)]].map(|planted| {
        folder.rehearse(Rehearsal { planted, ..people(20) }, || ()).unwrap();
        assert_eq!(fs::read_dir(folder.exports()).unwrap().count(), 20);
        merge(&folder).analysis.comparisons.remove(0)
    });
    let is_ahead = |comparison: &Comparison| comparison.finding().is_some_and(|finding| finding.contains("higher"));
    assert!(!is_ahead(&plain) && is_ahead(&planted), "{plain:?} {planted:?}");
    let found = planted.difference.unwrap().mean - plain.difference.unwrap().mean;
    assert!((1.0..1.6).contains(&found), "{found}");

    let report = result(&folder, "report.html");
    assert!(report.contains("MUMR without context was rated") && report.contains("This is a rehearsal"));
    assert!(["http", "src=", "url(", "<script"].iter().all(|fetch| !report.replace("http-equiv", "").contains(fetch)));
}

#[test]
fn a_small_pool_runs_out_and_no_one_hears_a_track_twice() {
    let (_guard, folder) = new_study();
    let pool = || (0..13).map(|number| (format!("Track \"{number}\".mp3"), format!("audio-{}", number % 12)));
    assert_eq!(folder.add_pool(pool()).unwrap(), 12);
    assert!(folder.add_pool(pool()).is_err());
    let rehearsed = folder.rehearse(people(2), || ()).unwrap();
    assert_eq!((rehearsed.listens, rehearsed.ran_out_of_tracks), (24, 2));
    merge(&folder);
    let table = result(&folder, "listens.csv");
    let rows = csv::Reader::from_reader(table.as_bytes()).into_records().map(Result::unwrap);
    assert_eq!(rows.map(|row| (row[0].to_owned(), row[7].to_owned())).collect::<HashSet<_>>().len(), 24);
}

#[test]
fn a_rehearsal_never_mixes_with_real_exports() {
    let (_guard, folder) = new_study();
    fs::write(folder.exports().join("P-REAL.age"), "irreplaceable").unwrap();
    assert!(folder.rehearse(people(1), || ()).unwrap_err().to_string().contains("not from a rehearsal"));
    assert_eq!(fs::read_dir(folder.exports()).unwrap().count(), 1);
}
