use std::collections::HashSet;

use tactus_research::{Rehearsal, Schedule};

use crate::*;

fn people(participants: usize) -> Rehearsal {
    Rehearsal { participants, seed: 1, ..Rehearsal::default() }
}

#[test]
fn a_rehearsal_replaces_the_last_and_gives_a_report_that_fetches_nothing() {
    let (_guard, folder) = new_study();
    for participants in [3, 2] {
        folder.rehearse(people(participants), || ()).unwrap();
    }
    let merged = merge(&folder);
    assert_eq!((merged.analysis.participants, merged.mismatches.len()), (2, 0));
    assert!(merged.analysis.quality.with_pulse.unwrap().mean > 0.5);

    let report = result(&folder, "report.html");
    assert!(report.contains("This is a rehearsal"));
    assert!(["http", "src=", "url(", "<script"].iter().all(|fetch| !report.replace("http-equiv", "").contains(fetch)));
}

#[test]
fn a_small_pool_runs_out_and_no_one_hears_a_track_twice() {
    let (_guard, folder) = new_study();
    let pool = || (0..13).map(|number| (format!("Track \"{number}\".mp3"), format!("audio-{}", number % 12)));
    assert_eq!(folder.add_pool(pool()).unwrap(), 12);
    assert!(folder.add_pool(pool()).is_err());
    assert!(Schedule::of(&folder.design().unwrap().1).warnings[0].contains("spends the pool on day 2"));
    let rehearsed = folder.rehearse(people(2), || ()).unwrap();
    assert_eq!((rehearsed.listens, rehearsed.ran_out_of_tracks), (24, 2));
    merge(&folder);
    let table = result(&folder, "listens.csv");
    let rows = csv::Reader::from_reader(table.as_bytes()).into_records().map(Result::unwrap);
    let named: Vec<_> =
        rows.filter(|row| !row[7].is_empty()).map(|row| (row[0].to_owned(), row[7].to_owned())).collect();
    assert!(named.len() >= 12 && named.iter().collect::<HashSet<_>>().len() == named.len());
}

#[test]
fn a_rehearsal_never_mixes_with_real_exports() {
    let (_guard, folder) = new_study();
    fs::write(folder.exports().join("P-REAL.age"), "irreplaceable").unwrap();
    assert!(folder.rehearse(people(1), || ()).unwrap_err().to_string().contains("not from a rehearsal"));
    assert_eq!(fs::read_dir(folder.exports()).unwrap().count(), 1);
}
