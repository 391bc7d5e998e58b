use proptest::{prelude::*, test_runner::RngSeed};
use tactus_import::{Table, parse_table};
use tactus_types::{Feature, Track};

const CLEAN: &str = "track_id,track_name,artists,energy,key,mode,loudness,duration_ms\n\
                     7,Café Noir,Zoë,0.5,8,0,-7.5,220386\n\
                     8,\"One, Two\",Andrés,0.25,0,1,-12,180000\n";

fn parse(text: &str) -> Table {
    parse_table(text.as_bytes()).unwrap()
}

fn causes(table: &Table) -> Vec<(u64, &str)> {
    table.rejected.iter().map(|row| (row.line, row.cause.as_str())).collect()
}

#[test]
fn a_clean_table_is_read_by_column_name() {
    let Track { id, title, artist, features, .. } = parse(CLEAN).tracks.remove(0);
    assert_eq!((id.as_str(), title.as_deref(), artist.as_deref()), ("7", Some("Café Noir"), Some("Zoë")));
    use Feature::*;
    assert!(features.iter().eq([(Energy, 0.5), (Loudness, -7.5), (Key, 8.0), (Mode, 0.0), (Duration, 220.386)]));
}

#[test]
fn the_same_tracks_saved_in_other_ways_read_the_same() {
    let european = "My music, 2026\r\n\r\nTRACK ID;Track Name;Artist(s);Energy;Key;Mode;Loudness;Duration (ms)\r\n\
                    7,0;Café Noir;Zoë;0,5;G#;Minor;\u{2212}7,5;220.386\r\n;;;;;;;\r\n\
                    8; One, Two ;Andrés;25%;C;Major;-12 dB;180.000\r\n";
    let percentages = "id\ttitle\tartist\tnrgy\tkey\tdB\tlength\n\
                       7\tCafé Noir\t['Zoë']\t50\tAb minor\t-7.5\t220386\n8\tOne, Two\tAndrés\t25\t8B\t-12\t3:00\n";
    let json = r#"{"items": [
        {"track": {"id": "7", "name": "Café Noir", "artists": [{"name": "Zoë"}], "energy": 0.5, "key": 8, "mode": 0,
                   "loudness": -7.5, "duration_ms": 220386, "tempo": null}},
        {"id": 8, "name": "One, Two", "artist": "Andrés", "energy": 0.25, "key": 0, "mode": 1, "loudness": -12,
         "duration_ms": 180000}]}"#;
    let utf16 = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = CLEAN.chars().map(|letter| letter as u8).collect();
    for (index, file) in [european.into(), percentages.into(), json.into(), utf16, latin1].iter().enumerate() {
        let file: &Vec<u8> = file;
        assert_eq!(parse_table(file).unwrap().tracks, parse(CLEAN).tracks, "file {index}");
    }
}

#[test]
fn bad_rows_are_named_by_line_and_the_rest_are_kept() {
    let table = parse(
        "id,title,energy,tempo\r\n\r\na,A,0.5,NA\r\nb,B,loud,90\r\nc,\"Two\r\nlines\",1.5,90\r\n\r\n\
         a,A,0.9,120\r\n,,0.5,90\r\nd,D,0.5,90,extra\r\nTotal: 6,,,\r\ne,\"E,0.5,90\r\nf,F,0.5,90\r\n",
    );
    assert_eq!(
        causes(&table),
        [
            (4, "cannot read \"loud\" as energy"),
            (5, "energy must be a number from 0 to 1"),
            (8, "repeats the id on line 3"),
            (9, "has neither an id nor a title"),
            (10, "has 5 cells, but the header has 4"),
            (11, "has only one cell, like a note rather than a track"),
            (12, "opens a quotation mark that it does not close"),
        ]
    );
    assert!(table.tracks.iter().flat_map(|track| track.features.iter()).eq([
        (Feature::Energy, 0.5),
        (Feature::Tempo, 120.0),
        (Feature::Energy, 0.5),
        (Feature::Tempo, 90.0)
    ]));
}

#[test]
fn undetected_keys_and_tempos_are_absent_and_a_table_without_ids_gets_them() {
    let track = parse("title,artist,key,tempo\nSong,Someone,-1,0\n").tracks.remove(0);
    assert_eq!((track.id.as_str(), track.features.iter().count()), ("Someone - Song", 0));
}

#[test]
fn genres_years_and_several_artists_are_read() {
    let table = parse(
        "title,artists,genres,release_date\nA,Ann;Bo,\"['indie rock', 'folk']\",1999-05-31\nB,\"Cy, Jr.\",[],0000\n",
    );
    let read = table.tracks.iter().map(|track| (track.artist.as_deref(), track.genre.as_deref(), track.year));
    assert!(read.eq([(Some("Ann; Bo"), Some("indie rock; folk"), Some(1999)), (Some("Cy, Jr."), None, None)]));
}

#[test]
fn files_that_are_no_table_are_refused_with_the_cause() {
    let deep = format!("{{\"id\": {}1{}}}", "[".repeat(100_000), "]".repeat(100_000));
    for (file, cause) in
        [("", "is empty"), ("1,2\n3,4\n", "no header"), ("{\"id\": ", "malformed"), (&deep, "malformed")]
    {
        assert!(parse_table(file.as_bytes()).unwrap_err().to_string().contains(cause), "{cause}");
    }
    assert_eq!(causes(&parse("{\"audio_features\": [\n{\"id\": \"a\"},\nnull]}"))[0].0, 3);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_damaged_table_gives_only_valid_tracks(edits in prop::collection::vec((65..CLEAN.len(), any::<u8>()), 1..8)) {
        let mut file = CLEAN.as_bytes().to_vec();
        edits.into_iter().for_each(|(at, byte)| file[at] = byte);
        prop_assert!(parse_table(&file).unwrap().tracks.iter().all(|track| track.validate().is_ok()));
    }
}

#[test]
fn a_column_of_fractions_among_percentages_keeps_its_scale() {
    let track = parse("id,valence,energy,danceability\na,0.9,85,70\n").tracks.remove(0);
    assert!(track.features.iter().map(|(_, value)| value).eq([0.9, 0.85, 0.7]));
}
