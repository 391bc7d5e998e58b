//! Tables as music players and Exportify write them.

use std::path::Path;

use tactus_import::{Table, parse_table, read_table};
use tactus_types::{Feature, Feedback, Stars};

fn case(name: &str) -> Table {
    read_table(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/tables").join(name)).unwrap()
}

fn parse(text: &str) -> Table {
    parse_table(text.as_bytes()).unwrap()
}

fn titles(table: &Table) -> Vec<&str> {
    table.tracks.iter().map(|track| track.title.as_deref().unwrap_or_default()).collect()
}

fn values(table: &Table, feature: Feature) -> Vec<f32> {
    table.tracks.iter().filter_map(|track| track.features.get(feature)).collect()
}

fn totals(table: &Table) -> Vec<(Feedback, u32)> {
    table.history.iter().flat_map(|history| &history.totals).map(|total| (total.feedback, total.count)).collect()
}

fn stars(stars: u8) -> (Feedback, u32) {
    (Feedback::Rating(Stars::try_from(stars).unwrap()), 1)
}

#[test]
fn exportify_in_spanish_has_titles_artists_and_emotions() {
    let table = case("exportify_es.csv");
    assert_eq!(titles(&table), ["Paper Kite", "Slow Tide", "Red Door"]);
    assert!(table.tracks.iter().all(|track| track.artist.is_some() && track.id.starts_with("spotify:")));
    assert_eq!(
        [Feature::Valence, Feature::Energy].map(|feature| values(&table, feature)),
        [[0.9, 0.1, 0.2], [0.8, 0.2, 0.9]]
    );
    assert_eq!(table.columns.ignored, ["ISRC"]);
}

#[test]
fn exportify_reads_the_same_in_each_of_its_languages() {
    const ROW: &str =
        r#"spotify:track:a,Kite,"Ann\, Jr.",LP,1999-05,4000,40,"pop,rock",0.1,0.2,3,-4,1,0.5,0.6,0.7,0.8,90"#;
    let headers = include_str!("../../src/table/exportify.csv").lines().skip(1).filter_map(|row| row.split_once(','));
    let tables: Vec<_> = headers.map(|(language, header)| (language, parse(&format!("{header}\n{ROW}\n")))).collect();
    let first = &tables[0].1.tracks[0];
    assert_eq!(
        (first.artist.as_deref(), first.genre.as_deref(), first.year),
        (Some("Ann, Jr."), Some("pop; rock"), Some(1999))
    );
    assert_eq!(
        (first.features.iter().count(), first.features.get(Feature::Duration), tables.len()),
        (12, Some(4.0), 15)
    );
    for (language, table) in &tables {
        assert_eq!((&table.tracks[0], table.columns.ignored.len()), (first, 0), "{language}");
    }
}

#[test]
fn quotation_marks_that_enclose_nothing_are_text() {
    let expected = ["\"Kites\" (Extended Mix)", "\"Slow Tide", "Red Door", "Blue Gate (12\" Mix)", "Last"];
    assert_eq!(titles(&case("rekordbox_quote.txt")), expected);
    assert_eq!(titles(&parse("title,artist\n\"Slow,Ann\nRed,Bo\nBlue 12\",Cy\n")), ["\"Slow", "Red", "Blue 12\""]);
    assert_eq!(titles(&parse("Name\tArtist\n\"Heroes\"\tAnn\n")), ["\"Heroes\""]);
    assert_eq!(titles(&parse("Name\tArtist\n\"12\"\" Mix\"\tAnn\n\"A, B\"\tBo\n")), ["12\" Mix", "A, B"]);
}

#[test]
fn an_unclosed_quotation_mark_costs_only_its_own_row() {
    let table = parse("title,artist\n\"One, Two\",Ann\n\"Slow,Bo\nRed,Cy\n\"Two\nlines\",Di\n");
    assert_eq!(titles(&table), ["One, Two", "Red", "Two\nlines"]);
    assert!(table.rejected.iter().map(|row| row.line).eq([3]));
}

#[test]
fn open_keys_are_read_and_an_unreadable_cell_costs_only_itself() {
    let table = case("rekordbox_open_key.txt");
    assert_eq!(
        [Feature::Key, Feature::Mode].map(|feature| values(&table, feature)),
        [[9.0, 3.0, 9.0], [0.0, 1.0, 0.0]]
    );
    let table = parse("title,artist,key,bpm,year\nKite,Ann,o,fast,soon\nTide,Bo,14,90,1999\n");
    assert_eq!((titles(&table), values(&table, Feature::Tempo)), (vec!["Kite", "Tide"], vec![90.0]));
    assert!(table.unread.iter().map(|cell| cell.line).eq([2, 2, 2, 3]));
}

#[test]
fn itunes_text_has_durations_paths_and_play_counts() {
    let table = case("itunes.txt");
    assert_eq!(values(&table, Feature::Duration), [215.0; 3]);
    let locations = table.tracks.iter().map(|track| track.location.as_deref());
    let paths = ["/Volumes/Macintosh HD/Users/me/Music/01 Paper Kite.m4a", r"C:\Users\me\Music\02 Café.m4a"];
    assert!(locations.eq([Some(paths[0]), Some(paths[1]), None]));
    assert_eq!(totals(&table), [(Feedback::Played, 3); 3]);

    let table =
        parse("Name\tArtist\tPlays\tLast Played\tSkips\tMy Rating\nKite\tAnn\t23\t12/13/17, 2:59\u{202f}PM\t\t80\n");
    assert_eq!(totals(&table), [(Feedback::Finish, 23), stars(4)]);
    assert!(table.is_only_history());
    assert_eq!(
        table.history.unwrap().totals[0].last.map(|time| (time.seconds, time.local)),
        Some((1_513_177_140, true))
    );
}

#[test]
fn a_column_of_track_numbers_is_no_title() {
    assert_eq!(titles(&case("foobar_track_column.csv")), ["Paper Kite", "Slow Tide"]);
    assert_eq!(titles(&parse(r#"[{"track": 1, "name": "Kite", "artist": "Ann"}]"#)), ["Kite"]);
    assert_eq!(titles(&parse("track,artist\n22,Ann\nKite,Ann\nTide,Bo\n")), ["22", "Kite", "Tide"]);
    let track = parse("Artist/album\tTrack no\tTitle / track artist\nAnn - LP\t1.01\tKite\n").tracks.remove(0);
    assert_eq!((track.id.as_str(), track.album.as_deref()), ("Ann - LP - Kite", Some("LP")));
}

#[test]
fn a_playlist_from_mixxx_is_a_table_though_its_rows_have_times() {
    let table = parse(
        "\"#\",\"Timestamp\",\"Played\",\"Artist\",\"Title\",\"Track #\",\"Rating\",\"Duration\",\"BPM\",\"Key\",\"Location\"\r\n\
         \"1\",\"1/2/26 21:04\",\"(7)\",\"Ann\",\"Kite\",\"3\",\"5\",\"3:41.50\",\"124.0\",\"8A (Am)\",\"/music/kite.mp3\"\r\n",
    );
    assert_eq!((titles(&table), totals(&table)), (vec!["Kite"], vec![(Feedback::Played, 7), stars(5)]));
    assert!(table.tracks[0].features.iter().map(|(_, value)| value).eq([124.0, 9.0, 0.0, 221.5]));
    assert_eq!(table.columns.ignored, ["#", "Timestamp", "Track #"]);
}

#[test]
fn levels_up_to_ten_are_not_percentages_and_the_report_says_so() {
    let table = case("energy_1_to_10.csv");
    assert_eq!(values(&table, Feature::Energy), [0.9, 0.3, 1.0]);
    assert_eq!(table.columns.used.last().map(|used| (used.field, used.scale)), Some(("energy", Some("out of 10"))));
    assert_eq!(values(&parse("id,energy,speechiness\na,85,4\n"), Feature::Speechiness), [0.04]);
}

#[test]
fn ratings_are_read_on_each_players_scale() {
    for ratings in [["5", "2", "0"], ["100", "40", ""], ["10", "4", "0"], ["1.0", "0.4", "0"], ["*****", "★★☆☆☆", " "]]
    {
        let rows: String =
            ratings.iter().zip(1..).map(|(rating, song)| format!("Song {song},Ann,{rating}\n")).collect();
        assert_eq!(totals(&parse(&format!("title,artist,rating\n{rows}"))), [stars(5), stars(2)], "{ratings:?}");
    }
}

#[test]
fn a_charts_play_counts_are_not_the_listeners() {
    let table = parse("title,artist,plays\nKite,Ann,\"1,204,000\"\nTide,Bo,900\n");
    assert_eq!((table.history, table.columns.ignored), (None, vec!["plays".into()]));
}

#[test]
fn rows_of_other_songs_with_one_id_are_not_merged() {
    let table = parse("id,title,energy\n1,Kite,\n1,Tide,0.5\n");
    assert_eq!((values(&table, Feature::Energy).len(), table.rejected[0].cause.contains("another song")), (0, true));
}

#[test]
fn a_row_of_sums_or_one_slip_changes_no_other_rating() {
    let table = parse("title,artist,plays,rating\nTotal,Ann,1.204e+03,4\nTide,Bo,１２,5\nTotal,,1216,9\n");
    assert_eq!(totals(&table), [(Feedback::Played, 1204), stars(4), (Feedback::Played, 12), stars(5)]);
    assert_eq!(table.rejected[0].cause, "sums up the other rows");

    let rows: String = (0..30).map(|song| format!("Song {song},Ann,4\n")).collect();
    let table = parse(&format!("title,artist,rating\nKite,Ann,44\n{rows}"));
    assert_eq!((totals(&table), table.unread[0].line), (vec![stars(4); 30], 2));
}
