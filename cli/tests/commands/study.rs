use crate::{made_up::plucks, *};

#[test]
fn three_commands_go_from_nothing_to_a_report_without_opening_the_store() {
    let user = User::new();
    user.text(&["study", "init", "mine"]);
    assert!(user.error(&["study", "merge", "mine"]).contains("holds no export"));
    user.text(&["study", "rehearse", "mine", "--participants", "3", "--plant", "full=0.5"]);
    fs::write(user.path("mine/exports/notes.txt"), "not an export").unwrap();
    let merged = user.json(&["study", "merge", "mine"]);
    assert_eq!((merged["participants"].as_u64(), merged["simulated"].as_bool()), (Some(3), Some(true)));
    assert_eq!(merged["set_aside"][0]["file"], "notes.txt");
    assert!(user.path("mine/results/report.html").exists() && !user.path("tactus.db").exists());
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
