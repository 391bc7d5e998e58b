use tactus_sim::{Family, Listener, Play, made_up_library};
use tactus_types::{Context, Emotion, Feature, Feedback, Mood, Track, TrackFeatures};

use crate::library::correlation;

const NOISY: [Family; 5] = [Family::Region, Family::Changing, Family::Steady, Family::Linear, Family::Loyal];

fn sounding(emotion: Emotion) -> Track {
    let Mood { valence, arousal } = emotion.direction();
    let features = TrackFeatures::default().with(Feature::Valence, 0.5 + 0.4 * valence).unwrap();
    Track { features: features.with(Feature::Energy, 0.5 + 0.4 * arousal).unwrap(), ..Track::default() }
}

fn responses(listener: &mut Listener, context: Context, plays: usize) -> [Feedback; 8] {
    Emotion::ALL.map(|emotion| listener.respond(&Play::of(&sounding(emotion), context, plays)).feedback)
}

/// How alike a family's likings are on two occasions, each a context's index and a number of plays.
fn agreement(family: Family, occasions: [(usize, usize); 2]) -> f32 {
    let library = made_up_library(200, 1);
    let listeners: Vec<_> = (0..20).map(|seed| Listener::new(family, &library, seed)).collect();
    correlation(listeners.iter().flat_map(|listener| {
        library.iter().map(move |track| {
            occasions.map(|(context, plays)| listener.liking(&Play::of(track, Context::all()[context], plays))).into()
        })
    }))
}

#[test]
fn hu1_replays_four_emotions_finishes_two_and_skips_two_for_ever() {
    let mut listener = Listener::new(Family::Hu1, &[], 1);
    for context in Context::all() {
        let first = responses(&mut listener, context, 0);
        let count = |kind| first.iter().filter(|&&feedback| feedback == kind).count();
        assert_eq!([Feedback::Replay, Feedback::Finish, Feedback::Skip].map(count), [4, 2, 2]);
        assert_eq!(responses(&mut listener, context, 2400), first);
    }
}

#[test]
fn hu2_only_finishes_hu1s_replays_in_every_other_run_of_twenty_episodes() {
    let [mut hu1, mut hu2] = [Family::Hu1, Family::Hu2].map(|family| Listener::new(family, &[], 1));
    for context in Context::all() {
        let keen = responses(&mut hu1, context, 0);
        let cool = keen.map(|feedback| if feedback == Feedback::Replay { Feedback::Finish } else { feedback });
        let seen = [0, 2399, 2400, 4799, 4800].map(|plays| responses(&mut hu2, context, plays));
        assert_eq!(seen, [keen, keen, cool, cool, keen]);
    }
}

fn assert_usual_skips(library: &[Track]) {
    for family in NOISY {
        let mut listener = Listener::new(family, library, 2);
        let plays = Context::all().into_iter().flat_map(|context| library.iter().map(move |track| (track, context)));
        let heard: Vec<_> = plays
            .zip(0..)
            .map(|((track, context), plays)| listener.respond(&Play::of(track, context, plays)))
            .collect();
        let skipped_from = |liking| {
            let liked: Vec<_> = heard.iter().filter(|response| response.liking >= liking).collect();
            liked.iter().filter(|response| response.feedback == Feedback::Skip).count() as f32 / liked.len() as f32
        };
        assert!((0.66..0.70).contains(&skipped_from(0.0)), "{family}: {}", skipped_from(0.0));
        assert!((0.01..0.07).contains(&skipped_from(0.9)), "{family}: {}", skipped_from(0.9));
        assert!(correlation(heard.iter().map(|response| (response.liking, response.stars.get().into()))) > 0.8);
    }
}

#[test]
fn noisy_listeners_skip_68_percent_of_random_picks_and_few_favourites() {
    assert_usual_skips(&made_up_library(500, 1));
}

#[test]
fn they_skip_as_often_over_a_real_table() {
    let Some(folder) = tactus_tests::shared("data/field-study") else { return };
    let tracks = tactus_train::Study::load(&folder).unwrap().tracks;
    let library: Vec<_> = tracks.iter().map(|track| Track { features: track.features, ..Track::default() }).collect();
    assert_usual_skips(&library);
}

#[test]
fn context_and_time_move_only_the_tastes_that_they_should() {
    let (elsewhere, later) = ([(0, 0), (11, 0)], [(0, 479), (0, 480)]);
    assert!(agreement(Family::Steady, elsewhere) > 0.999);
    assert!(agreement(Family::Region, elsewhere) < 0.7);
    assert!(agreement(Family::Linear, elsewhere) < 0.7);
    assert!(agreement(Family::Region, later) > 0.999);
    assert!(agreement(Family::Changing, later) < 0.5);
}

#[test]
fn a_loyal_listener_hears_the_name_more_than_the_sound() {
    let library = made_up_library(400, 1);
    let listener = Listener::new(Family::Loyal, &library, 1);
    let likings = library.iter().zip(library.iter().rev()).map(|(track, other)| {
        let play = Play::of(track, Context::all()[0], 0);
        (listener.liking(&play), listener.liking(&Play { features: &other.features, ..play }))
    });
    assert!(correlation(likings) > 0.8);
}

#[test]
fn a_library_without_tracks_or_features_leaves_a_listener_indifferent() {
    let unknown = Track::default();
    for family in NOISY {
        for library in [vec![], vec![unknown.clone(); 3]] {
            assert_eq!(Listener::new(family, &library, 1).liking(&Play::of(&unknown, Context::all()[5], 0)), 0.5);
        }
    }
}

#[test]
fn moods_stay_on_the_map_and_follow_the_music() {
    let library = made_up_library(300, 1);
    let mut listener = Listener::new(Family::Region, &library, 1);
    let changes = library.iter().zip(Context::all().into_iter().cycle()).map(|(track, context)| {
        let before = listener.mood_before(context);
        let after = listener.mood_after(&Play::of(track, context, 0), before);
        before.validate().and(after.validate()).unwrap();
        (track.features.mood().unwrap().arousal, after.arousal - before.arousal)
    });
    assert!(correlation(changes) > 0.5);
}
