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
