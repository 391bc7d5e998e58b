//! Listening histories in each service's format.

use std::{
    fs::File,
    io::{Cursor, Write},
};

use tactus_import::{Contents, History, LeftOut, ReadError, Source, read};
use tactus_types::Feedback::{self, Finish, Left, Played, Skip};
use zip::{ZipWriter, write::SimpleFileOptions};

/// 2024-07-11T09:07:00Z.
const THEN: i64 = 1_720_688_820;

fn try_history(bytes: impl AsRef<[u8]>) -> Result<History, ReadError> {
    match read(Cursor::new(bytes))? {
        Contents::History(history) => Ok(history),
        Contents::Table(table) => panic!("read as a table: {table:?}"),
    }
}

fn history(bytes: impl AsRef<[u8]>) -> History {
    try_history(bytes).unwrap()
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    try_history(bytes).unwrap_err().to_string()
}

/// Each play's title, its start in seconds after [`THEN`], and its feedback.
fn plays(history: &History) -> Vec<(&str, i64, Option<Feedback>)> {
    let plays = history.plays.iter();
    plays.map(|play| (history.songs[play.song].title.as_str(), play.start.seconds - THEN, play.feedback)).collect()
}

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn stream(title: &str, more: &str) -> String {
    format!(
        r#"{{"ts": "2024-07-11T09:07:00Z", "ms_played": 60000, "ip_addr": "192.0.2.1", {more},
            "master_metadata_track_name": "{title}", "master_metadata_album_artist_name": "Ann"}}"#
    )
}

#[test]
fn spotifys_reasons_become_feedback_at_the_start_of_each_play() {
    let records = [
        stream("A", r#""reason_end": "trackdone", "reason_start": "clickrow", "offline_timestamp": 1720000000"#),
        stream(r#"\"B\""#, r#""reason_end": "fwdbtn", "offline": true, "offline_timestamp": 1720688000000"#),
        stream("C", r#""reason_end": "endplay""#),
        stream("D", r#""reason_end": "logout""#),
        stream("E", r#""reason_end": "trackdone", "incognito_mode": true"#),
        r#"{"ts": "2024-07-11T09:07:00Z", "ms_played": 9, "master_metadata_track_name": null}"#.into(),
    ];
    let history = history(format!("\u{feff}[{}]", records.join(",")));
    assert_eq!(plays(&history), [("A", -60, Some(Finish)), ("\"B\"", -820, Some(Skip)), ("C", -60, Some(Left))]);
    assert!(
        history
            .plays
            .iter()
            .map(|play| (play.chosen, play.heard_seconds))
            .eq([true, false, false].map(|chosen| (chosen, Some(60.0))))
    );
    assert_eq!(
        history.left_out,
        [LeftOut::NoVerdict, LeftOut::Private, LeftOut::NotMusic].map(|cause| (cause, 1)).into()
    );
}

#[test]
fn the_account_history_is_judged_by_length() {
    let play = |(minute, title, seconds): (u8, &str, u32)| {
        format!(
            r#"{{"endTime": "2024-07-11 09:{minute:02}", "artistName": "Ann", "trackName": "{title}", "msPlayed": {seconds}000}}"#
        )
    };
    let played = [
        (7, "Known", 4),
        (7, "Known", 185),
        (10, "Known", 170),
        (12, "Twice", 100),
        (14, "Twice", 100),
        (30, "Known", 50),
    ];
    let mut history = history(format!("[{}]", played.map(play).join(",")));
    history.judge_by_length(&[Some(200.0), None]);
    let feedback: Vec<_> = history.plays.iter().filter_map(|play| play.feedback).collect();
    assert_eq!((history.source, feedback), (Source::SpotifyAccount, vec![Finish, Skip, Skip, Finish, Finish]));
    assert_eq!(history.left_out, [(LeftOut::NoVerdict, 1)].into());
}

#[test]
fn each_exporters_scrobbles_read_the_same() {
    for file in [
        "uts,utc_time,artist,artist_mbid,album,album_mbid,track,track_mbid\n1720688820,\"11 Jul 2024, 09:07\",Ann,,LP,,Kite,\n",
        "utc_time,artist,album,track\n\"11 Jul 2024, 09:07\",Ann,LP,Kite\n",
        "date,artist,track,album\n2024-07-11 09:07:00,Ann,Kite,LP\n",
        "Ann,LP,Kite,11 Jul 2024 09:07\n",
        "Artist;Album;Track;Date\nAnn;LP;Kite;11.07.2024 09:07\n",
        "timestamp,artist,title\n1720688820000,Ann,Kite\n",
        "played_at,artist,title\n2024-07-11T14:37:00+05:30,Ann,Kite\n",
    ] {
        assert_eq!(plays(&history(file)), [("Kite", 0, Some(Played))], "{file}");
    }
}

#[test]
fn one_date_tells_whether_the_day_comes_first_or_the_file_is_refused() {
    let file = "date,artist,track\n7/11/2024 9:07 AM,Ann,Kite\n";
    assert!(refusal(file).starts_with("line 2: \"7/11/2024 9:07 AM\" may have the day or the month first"));
    assert_eq!(plays(&history(format!("{file}7/13/2024 9:07 AM,Ann,Tide\n")))[0], ("Kite", 0, Some(Played)));
}

#[test]
fn listenbrainz_reads_the_same_as_an_array_and_as_its_archive() {
    let listen = r#"{"listened_at": 1720688820.5, "user_name": "x", "track_metadata": {"artist_name": "Ann", "track_name": "Kite"}}"#;
    let archive = zipped(&[("user.json", "{}"), ("listens/2024/7.jsonl", listen), ("pinned_recording.jsonl", listen)]);
    assert_eq!(plays(&history(&archive)), [("Kite", 0, Some(Played))]);
    assert_eq!(history(format!("[{listen}]")), history(archive));
}

#[test]
fn an_unpacked_export_reads_as_its_archive_does() {
    let [first, second] = ["A", "B"].map(|title| format!("[{}]", stream(title, r#""reason_end": "trackdone""#)));
    let account = r#"[{"endTime": "2024-07-11 09:07", "artistName": "Ann", "trackName": "A", "msPlayed": 60000}]"#;
    let files = [
        ("endsong_0.json", &*first),
        ("endsong_1.json", &second),
        ("endvideo.json", &first),
        ("StreamingHistory0.json", account),
    ];
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    let unpacked = tactus_import::read_folder(folder.path()).unwrap();
    assert_eq!(plays(&unpacked), [("A", -60, Some(Finish)), ("B", -60, Some(Finish))]);
    assert_eq!(unpacked, history(zipped(&files)));
}

#[test]
fn a_players_log_may_stamp_the_end_or_have_no_clock() {
    let history = history(
        "#AUDIOSCROBBLER/1.1\n#TZ/UTC\n#1 Ann\tLP\t\"A\t1\t100\tL\t1720688920\t\nAnn\tLP\tB\t2\t200\tL\t1720689120\n\
         Ann\tLP\tC\t3\t300\tS\t0\t\nAnn\tLP\tC\t3\t300\tS\t0\t\nAnn\tLP\tcut",
    );
    assert_eq!(plays(&history), [("\"A", 0, Some(Finish)), ("B", 100, Some(Finish))]);
    assert!(history.totals.iter().map(|total| (total.feedback, total.count)).eq([(Skip, 2)]));
    assert_eq!(history.first_unreadable, Some(5));
    assert_eq!((history.plays[0].start.local, history.left_out), (false, [(LeftOut::Unreadable, 1)].into()));
}

#[test]
fn itunes_gives_counts_and_the_listeners_own_ratings() {
    let track = |id: u8, more: &str| {
        format!(
            "<key>{id}</key><dict><key>Name</key><string>R &#38; B</string><key>Artist</key><string>Ann</string>{more}</dict>"
        )
    };
    let number = |key: &str, value: u8| format!("<key>{key}</key><integer>{value}</integer>");
    let tracks = [
        track(1, &[number("Play Count", 9), number("Skip Count", 2), number("Rating", 80)].concat()),
        track(2, &(number("Rating", 100) + "<key>Rating Computed</key><true/>")),
        track(3, &(number("Play Count", 1) + "<key>Podcast</key><true/>")),
        track(4, "<key>Loved</key><true/>"),
    ];
    let history = history(format!(
        "<?xml version=\"1.0\"?><plist><dict><key>Tracks</key><dict>{}</dict></dict></plist>",
        tracks.concat()
    ));
    assert!(
        history
            .totals
            .iter()
            .map(|total| format!("{} {}", total.feedback, total.count))
            .eq(["finish 9", "skip 2", "4 1", "5 1"])
    );
    assert_eq!(history.songs[0].title, "R & B");
    assert_eq!(history.left_out, [(LeftOut::NeverPlayed, 1), (LeftOut::NotMusic, 1)].into());
}

#[test]
fn a_history_longer_than_the_buffer_loses_no_record() {
    let records: Vec<_> = (0..4000).map(|index| stream(&format!("Café {index}"), r#""offline": false"#)).collect();
    let utf16 =
        format!("\u{feff}[{}]", records.join(",")).encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    assert!(
        history(utf16).songs.iter().map(|song| song.title.clone()).eq((0..4000).map(|index| format!("Café {index}")))
    );
}

#[test]
fn broken_and_monstrous_files_are_refused_without_being_quoted() {
    let record = stream("A", r#""offline": false"#);
    let archive = zipped(&[("endsong_0.json", &format!("[{record}]"))]);
    for (file, cause) in [
        (format!("[{record},{record}").into_bytes(), "cut short after 2 records"),
        (format!("[{record},\"192.0.2.1\"]").into_bytes(), "malformed in record 2"),
        (format!("[{record},{{\"ts\": \"{}", "9".repeat(2 << 20)).into_bytes(), "bytes in one record"),
        (format!("<plist><dict><key>A</key>{}", "<array>".repeat(100_000)).into_bytes(), "not the library of iTunes"),
        (format!("// Mine\n[{record}]").into_bytes(), "other text before"),
        (b"played_at,track\n2024-07-11 09:07,Kite".to_vec(), "no artist column"),
        ((0..=u8::MAX).cycle().take(4096).collect(), "not text"),
        (archive[..archive.len() / 2].to_vec(), "ZIP archive is cut short"),
        (zipped(&[("Userdata.json", "{}")]), "holds no listening history"),
        (zipped(&[("endsong_0.json", &format!("[{record}{}]", " ".repeat(17 << 20)))]), "more than 250 times"),
    ] {
        let refusal = refusal(file);
        assert!(refusal.contains(cause) && !refusal.contains("192.0.2.1"), "{refusal}");
    }
}

#[test]
fn every_record_of_the_real_histories_is_accounted_for() {
    let Some(folder) = tactus_tests::shared("data/histories") else { return };
    for (file, source, kept, left_out) in [
        ("my_spotify_data.zip", Source::Spotify, 274, 26),
        ("StreamingHistory0.json", Source::SpotifyAccount, 300, 0),
        ("lastfm.csv", Source::Lastfm, 300, 0),
        ("scrobbler.log", Source::Rockbox, 248, 0),
        ("Library.xml", Source::Itunes, 161, 248),
    ] {
        let Contents::History(history) = read(File::open(folder.join(file)).unwrap()).unwrap() else {
            panic!("{file}")
        };
        let counts = (history.plays.len() + history.totals.len(), history.left_out.values().sum::<usize>());
        assert_eq!((history.source, counts), (source, (kept, left_out)), "{file}");
    }
}
