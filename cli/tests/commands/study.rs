use crate::{made_up::plucks, *};

#[test]
fn three_commands_go_from_nothing_to_a_report_without_opening_the_store() {
    let user = User::new();
    user.text(&["study", "init", "mine"]);
    assert!(user.error(&["study", "merge", "mine"]).contains("holds no export"));
    user.text(&["study", "rehearse", "mine", "--participants", "3"]);
    fs::write(user.path("mine/exports/notes.txt"), "not an export").unwrap();
    let merged = user.json(&["study", "merge", "mine"]);
    assert_eq!((merged["participants"].as_u64(), merged["simulated"].as_bool()), (Some(3), Some(true)));
    assert_eq!(merged["set_aside"][0]["file"], "notes.txt");
    assert!(user.path("mine/results/report.html").exists() && !user.path("tactus.db").exists());
}

#[test]
fn a_file_is_checked_by_its_folder_or_its_name_and_its_power_is_given_from_no_effect() {
    let user = User::new();
    user.text(&["study", "init", "mine"]);
    let schedule = user.text(&["study", "check", "mine"]);
    assert!(schedule.contains("from 08:00 until 22:00, 60 to 120 minutes apart"), "{schedule}");
    assert_eq!(user.json(&["study", "check", "mine/study.toml"])["days_each"], 7);
    let powers = user.json(&["study", "power", "mine", "--participants", "3", "--effects", "2", "--arm", "mumr"]);
    assert_eq!([&powers[0]["effect"], &powers[1]["effect"], &powers[1]["participants"]], [0.0, 2.0, 3.0]);
    assert!(powers[0]["power"].as_f64() < powers[1]["power"].as_f64());
}

#[test]
fn the_calming_template_reaches_a_report_with_its_arms_between_people() {
    let user = User::new();
    user.text(&["study", "init", "mine", "--template", "calming"]);
    let file = fs::read_to_string(user.path("mine/study.toml")).unwrap();
    fs::write(user.path("mine/study.toml"), file.replace("= \"shuffled_blocks", "= \"between_people")).unwrap();
    user.text(&["study", "rehearse", "mine", "--participants", "4"]);
    let merged = user.json(&["study", "merge", "mine"]);
    assert_eq!([&merged["comparisons"][0]["arm"], &merged["comparisons"][0]["outcome"]], ["calm", "arousal_change"]);
    let people = |arm: usize| merged["arms"][arm]["rating"]["participants"].as_u64().unwrap_or(0);
    assert_eq!(people(0) + people(1), 4);
}

#[test]
fn a_pool_in_opus_is_refused_whatever_the_file_is_called() {
    let user = User::new();
    fs::create_dir(user.path("music")).unwrap();
    fs::write(user.path("music/tone.ogg"), include_bytes!("tone-opus.ogg")).unwrap();
    user.text(&["study", "init", "mine"]);
    let error = user.error(&["study", "pool", "mine", "music"]);
    assert!(error.contains("in Opus") && error.contains("tone.ogg"), "{error}");
    assert_eq!(user.json(&["study", "check", "mine"])["pool"], 0);
}

#[test]
fn a_pool_matches_the_same_audio_under_another_name() {
    let [researcher, participant] = ["music/one.wav", "music/renamed.wav"].map(|name| {
        let user = User::new();
        fs::create_dir(user.path("music")).unwrap();
        fs::write(user.path(name), plucks(440.0, 2.0)).unwrap();
        user
    });
    researcher.text(&["study", "init", "mine"]);
    researcher.text(&["study", "pool", "mine", "music"]);
    participant.text(&["scan", "music"]);

    let (_, design) = tactus_research::Folder::new(researcher.path("mine")).design().unwrap();
    let phone = tactus_engine::Engine::open(participant.path("tactus.db"), Default::default()).unwrap();
    assert_eq!(design.pool[0].name.as_str(), "one.wav");
    assert_eq!(phone.ids_with_fingerprint(&design.pool[0].fingerprint).unwrap().len(), 1);
}
