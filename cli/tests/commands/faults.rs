use std::process::Stdio;

use crate::*;

/// Runs a script in a private mount namespace, with the store on a 1 MB disk and `tactus` as a function.
/// Permissions cannot stand in for this, because they do not bind root.
fn on_small_disk(user: &User, script: &str) -> Option<String> {
    let unshare = |script: &str| {
        let mut command = Command::new("unshare");
        command
            .args(["--map-root-user", "--mount", "sh", "-c", script, env!("CARGO_BIN_EXE_tactus")])
            .current_dir(&user.0)
            .output()
    };
    if !unshare("true").is_ok_and(|output| output.status.success()) {
        tactus_tests::skip("this system has no mount namespaces");
        return None;
    }
    let prelude = r#"mkdir disk && mount -t tmpfs -o size=1m none disk && cp tactus.db disk || exit
                     tactus() { "$0" --db disk/tactus.db "$@" 2>&1; }"#;
    Some(stdout(unshare(&format!("{prelude}\n{script}\ncp disk/tactus.db* .")).unwrap()))
}

#[test]
fn a_full_disk_is_named_and_loses_nothing() {
    let user = User::with_tracks(10);
    user.write_table("large.csv", 30_000);
    let script = "tactus feedback 1 finish; tactus import large.csv
                  cat /dev/zero >disk/filler 2>&-; tactus feedback 2 skip; rm disk/filler; tactus feedback 3 skip";
    let Some(output) = on_small_disk(&user, script) else { return };
    assert_eq!(output.matches("the disk is full").count(), 2, "{output}");
    assert_eq!((&user.json(&["status"])["tracks"], &user.json(&["status"])["listens"]), (&10.into(), &2.into()));
}

#[test]
fn on_a_full_disk_reading_picking_backing_up_and_erasing_work() {
    let user = User::with_tracks(200);
    user.text(&["feedback", "1", "finish"]);
    let script = r#"tactus recommend --m3u disk/p.m3u >/dev/null; cp disk/p.m3u before.m3u; cat /dev/zero >disk/filler 2>&-
                    tactus --json history; tactus --json recommend -n 1; tactus --json backup saved
                    tactus recommend -n 200 --m3u disk/p.m3u | grep -c 'cannot write'; cp disk/p.m3u after.m3u
                    tactus backup disk/saved | grep -c 'disk is full'
                    tactus --json erase; grep -c Title disk/tactus.db; tactus --json tracks; ls -A disk | grep -v tactus"#;
    let Some(output) = on_small_disk(&user, script) else { return };
    let lines: Vec<_> = output.lines().collect();
    assert!(lines[0].contains("finish") && lines[1].contains("rating"), "{output}");
    assert_eq!(lines[2..], [r#"{"file":"saved"}"#, "1", "1", r#"{"erased":true}"#, "0", "[]", "filler", "p.m3u"]);
    assert_eq!(fs::read(user.path("after.m3u")).unwrap(), fs::read(user.path("before.m3u")).unwrap());
    assert_eq!(user.json(&["restore", "saved"]), serde_json::json!({ "tracks": 200, "listens": 1 }));
}

#[cfg(target_os = "linux")]
#[test]
fn a_backup_that_is_killed_leaves_no_file() {
    let user = User::with_tracks(20_000);
    fs::create_dir(user.path("backups")).unwrap();
    let mut backup = user.command(&["backup", "backups/saved"]).spawn().unwrap();
    let is_draft = |descriptor: fs::DirEntry| {
        let has_begun = fs::metadata(descriptor.path()).is_ok_and(|file| file.len() > 0);
        has_begun && fs::read_link(descriptor.path()).is_ok_and(|path| path.to_string_lossy().contains("/backups/"))
    };
    while !fs::read_dir(format!("/proc/{}/fd", backup.id())).unwrap().flatten().any(is_draft) {
        assert!(backup.try_wait().unwrap().is_none(), "the backup ended before it could be killed");
    }
    backup.kill().unwrap();
    backup.wait().unwrap();
    let names = fs::read_dir(user.path("backups")).unwrap().map(|file| file.unwrap().file_name());
    assert_eq!(names.filter(|name| name != "saved").count(), 0);
}

#[test]
fn the_command_that_meets_damage_goes_on_and_says_what_was_lost() {
    let user = User::with_tracks(30);
    user.text(&["feedback", "1", "5"]);
    let mut bytes = fs::read(user.path("tactus.db")).unwrap();
    let title = bytes.windows(8).position(|window| window == b"Title 17").unwrap();
    bytes[title] ^= 0x80;
    fs::write(user.path("tactus.db"), bytes).unwrap();

    let output = user.command(&["--json", "tracks"]).output().unwrap();
    let warning = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(warning.contains("Saved 30 tracks and 1 listens") && warning.contains("detail lost: 1 of the tracks"));
    assert_eq!(serde_json::from_str::<Vec<Value>>(&stdout(output)).unwrap().len(), 30);
    assert!(warning.contains(fs::read_to_string(user.path("tactus.db.damaged-1.txt")).unwrap().trim()));

    let other = User::new();
    let restored = other.json(&["restore", user.path("tactus.db.damaged-1").to_str().unwrap()]);
    assert_eq!(restored, serde_json::json!({ "tracks": 30, "listens": 1 }));
    assert!(user.error(&["restore", "tactus.db"]).contains("into itself"));
    assert!(user.error(&["restore", "tracks.csv"]).contains("not a Tactus backup"));
}

#[test]
fn a_read_only_folder_is_named_and_loses_nothing() {
    let user = User::with_tracks(10);
    let script = r#"mount -o remount,ro disk; tactus feedback 1 finish; "$0" --db disk/new.db tracks 2>&1"#;
    let Some(output) = on_small_disk(&user, script) else { return };
    assert_eq!(output.matches("not read-only").count(), 2, "{output}");
    assert_eq!(user.json(&["status"])["tracks"], 10);
}

#[test]
fn processes_that_share_a_store_from_its_creation_all_succeed() {
    let user = User::new();
    user.write_table("tracks.csv", 10);
    for args in [&["import", "tracks.csv"][..], &["feedback", "1", "finish"]] {
        let children: Vec<_> = (0..8).map(|_| user.command(args).stdout(Stdio::null()).spawn().unwrap()).collect();
        assert!(children.into_iter().all(|mut child| child.wait().unwrap().success()));
    }
    assert_eq!(user.json(&["history"]).as_array().unwrap().len(), 8);
}
