//! What is not picked.

use crate::*;

fn sorted(mut keys: Vec<u32>) -> Vec<u32> {
    keys.sort();
    keys
}

#[test]
fn versions_of_a_song_rest_together() {
    let version = |key: u32| {
        let title = format!("Song {}{}", key / 3, ["", " (Live)", " - 2011 Remaster"][key as usize % 3]);
        Track { title: Some(title), artist: Some(format!("Artist {}", key / 6)), ..track(key) }
    };
    let mut recommender = recommender_of((0..150).map(version));
    let songs = |keys: &[u32]| keys.iter().map(|key| key / 3).collect::<HashSet<_>>().len();
    assert_eq!(songs(&keys(&recommender, &Query::new(&situation(0), 50))), 50);

    // A night passes after every third play.
    let played: Vec<_> = (0..120)
        .map(|play| {
            let now = situation(play / 3 * DAY + play * 200);
            let key = keys(&recommender, &Query::new(&now, 1))[0];
            hear(&mut recommender, key, &now, Feedback::Finish);
            key
        })
        .collect();
    assert!(played.windows(11).all(|run| songs(run) == 11), "{played:?}");
}

#[test]
fn speech_ringtones_and_noise_come_only_when_asked_for() {
    let genre = |name: &str| Track { genre: Some(name.into()), ..Track::default() };
    let tracks = [
        genre("noise rock"),
        with(genre("rap"), Feature::Speechiness, 0.5),
        genre("Audiobook"),
        with(Track::default(), Feature::Speechiness, 0.93),
        with(Track::default(), Feature::Duration, 6.0),
        Track { content: Some(Content::Noise), ..Track::default() },
    ];
    let (recommender, now) = (recommender_of(tracks.into_iter()), situation(0));
    assert_eq!(sorted(keys(&recommender, &Query::new(&now, 9))), [0, 1]);
    assert_eq!(keys(&recommender, &Query { like: Some(TrackKey(2)), ..Query::new(&now, 9) }), [3]);
    assert_eq!(keys(&recommender, &Query { among: Some(&[TrackKey(5)]), ..Query::new(&now, 9) }), [5]);
}

#[test]
fn a_group_can_be_kept_to_or_kept_out() {
    let tracks = [
        ["Ann feat. Bo", "Hits", "Indie Rock", "/music/a/1.mp3"],
        ["Bo", "Hits", "rock; hip-hop", "/music/a/deep/2.mp3"],
        ["Bob", "Other", "Rockabilly", "/music/ab/3.mp3"],
    ];
    let recommender = recommender_of(tracks.into_iter().map(|texts| {
        let [artist, album, genre, location] = texts.map(|text| Some(text.into()));
        Track { artist, album, genre, location, ..Track::default() }
    }));
    for (kind, name, members) in [
        (GroupKind::Artist, "BO", &[0, 1][..]),
        (GroupKind::Album, "hits", &[0, 1]),
        (GroupKind::Album, "Ann - Hits", &[0]),
        (GroupKind::Genre, "rock", &[0, 1]),
        (GroupKind::Genre, "Hip Hop", &[1]),
        (GroupKind::Folder, "/music/a/", &[0, 1]),
        (GroupKind::Artist, "Nobody", &[]),
    ] {
        let (group, now) = ([Group { kind, name: name.into() }], situation(0));
        let others: Vec<_> = (0..3).filter(|key| !members.contains(key)).collect();
        assert_eq!(
            sorted(keys(&recommender, &Query { within: Some(&group[0]), ..Query::new(&now, 9) })),
            members,
            "{name}"
        );
        assert_eq!(
            sorted(keys(&recommender, &Query { exclude_groups: &group, ..Query::new(&now, 9) })),
            others,
            "{name}"
        );
    }
}
