//! Histories and tables through `import` and `undo`.

use std::fs;

use serde_json::{Value, json};

use crate::{MONDAY, User};

const SCROBBLES: &str =
    "utc_time,artist,album,track\n\"11 Jul 2024, 09:07\",Artist 1,,title 1\n\"11 Jan 2024, 09:07\",Bo,,Tide\n";

fn case(name: &str) -> String {
    format!("{}/../core/import/tests/tables/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn import(user: &User, text: &str) -> Value {
    fs::write(user.path("file"), text).unwrap();
    user.json(&["import", "file", "--at", MONDAY])
}

fn refusal(user: &User, text: &str) -> String {
    fs::write(user.path("file"), text).unwrap();
    user.error(&["import", "file"])
}

fn pick<const N: usize>(report: &Value, fields: [&str; N]) -> Value {
    fields.iter().map(|field| report[field].clone()).collect()
}

#[test]
fn a_history_is_imported_once_listed_and_undone_whole() {
    let user = User::with_tracks(4);
    let counts = ["imported", "skipped", "unmatched"];
    let first = import(&user, SCROBBLES);
    assert_eq!(pick(&first, counts), json!([2, 0, 1]));
    assert_eq!(pick(&import(&user, SCROBBLES), counts), json!([0, 2, 0]));
    assert_eq!(
        pick(&user.json(&["import", "--list"])[0], ["import_id", "source"]),
        json!([first["import_id"], "lastfm"])
    );

    user.json(&["feedback", "2", "skip", "--at", MONDAY]);
    user.json(&["undo", first["import_id"].as_str().unwrap()]);
    assert_eq!(user.json(&["status"])["listens"], 1);
    import(&user, SCROBBLES);
    assert_eq!(user.text(&["undo"]), "Undid the import of 2 listens (lastfm).\n");
    assert_eq!(pick(&user.json(&["status"]), ["tracks", "listens"]), json!([4, 1]));
}

#[test]
fn plays_get_the_offset_that_the_time_zone_had_then() {
    let user = User::new();
    fs::write(user.path("file"), SCROBBLES).unwrap();
    assert!(user.command(&["import", "file"]).env("TZ", "EST5EDT,M3.2.0,M11.1.0").output().unwrap().status.success());
    let history = user.json(&["history"]);
    assert_eq!([&history[0]["time"], &history[1]["time"]], ["2024-01-11T04:07:00-05:00", "2024-07-11T05:07:00-04:00"]);
    assert!(user.error(&["import", "file", "--zone", "Nowhere"]).contains("no time zone named"));
}

#[test]
fn ids_that_name_other_songs_are_refused_but_a_correction_is_taken() {
    let user = User::new();
    user.json(&["import", &case("ids_one.csv")]);
    user.json(&["ban", "1"]);
    let before = user.json(&["tracks"]);
    assert!(user.error(&["import", &case("ids_two.csv")]).contains("the id \"1\" names another song in the store"));
    assert!(refusal(&user, "id,title,artist\n1,Intro,Ann\n2,Outro,Bo\n").contains("names another song"));
    assert_eq!(user.json(&["tracks"]), before);

    let report = import(&user, "id,title,artist\n1,Paper Kites,Ann\n2,Slow Tide,Bo\n3,Red Door,Cy\n");
    assert_eq!(pick(&report, ["imported", "added", "skipped"]), json!([3, 1, 0]));
}

#[test]
fn the_report_names_the_columns_and_rows_without_meaning_are_no_success() {
    let user = User::new();
    let report = user.text(&["import", &case("foobar_track_column.csv")]);
    assert!(
        report.contains("Columns used: Name as title, Artist, Album, Length as duration.\nColumns ignored: Track."),
        "{report}"
    );
    let refusal = refusal(&user, "Nazwa utworu,Wykonawca,Tempo,ISRC\nKite,Ann,120,XXA002600000\n");
    assert!(
        refusal.contains("Columns ignored: Nazwa utworu, Wykonawca.") && refusal.contains("no usable rows"),
        "{refusal}"
    );
}

#[test]
fn counts_go_to_the_librarys_songs_without_adding_them_again() {
    let user = User::with_tracks(4);
    let report = import(&user, "title,artist,play count\nTitle 1,Artist 1,7\nKite,Ann,2\nTide,Bo,0\n");
    assert_eq!(pick(&report, ["imported", "skipped", "unmatched", "added"]), json!([2, 1, 1, 0]));
    let report = import(&user, "Name\tArtist\tPlays\tLocation\nTitle 2\tArtist 2\t3\t/a.mp3\nDoor\tCy\t1\t/b.mp3\n");
    assert_eq!(pick(&report, ["added", "in_library", "unmatched"]), json!([1, 1, 0]));
    assert_eq!(pick(&user.json(&["status"]), ["tracks", "listens"]), json!([5, 4]));
}
