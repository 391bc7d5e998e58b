use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Command, Stdio},
};

use serde_json::{Value, json};
use tactus_bracelet::{
    Channel, Key, Model,
    sim::{Quirks, SimulatedBand},
};
use tactus_types::{BandMinute, Moment};
use tempfile::TempDir;

use crate::bluez::Bluez;

struct Desk {
    bluez: Bluez,
    folder: TempDir,
}

impl Desk {
    /// The wearer has been walking for two hours.
    fn new(quirks: Quirks) -> Self {
        let walk = |unix_minute| {
            Some(BandMinute { unix_minute, raw_kind: 1, intensity: 80, steps: 110, heart_rate: Some(97) })
        };
        let start = Moment::new(jiff::Timestamp::now().as_second() - 2 * 3600, 0).unwrap();
        let band = SimulatedBand::new(walk, start).with(Quirks { warm_up_ms: 0, ..quirks }).measuring_all_day();
        let folder = tempfile::tempdir().unwrap();
        Self { bluez: Bluez::start(folder.path(), band), folder }
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tactus"));
        command.current_dir(&self.folder).env("DBUS_SYSTEM_BUS_ADDRESS", &self.bluez.address);
        command.args(["--db", "tactus.db"]).args(line.split(' '));
        command
    }

    fn json(&self, line: &str) -> Value {
        let output = self.command(&format!("--json {line}")).output().unwrap();
        assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    fn error(&self, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        assert!(!output.status.success(), "{line}");
        String::from_utf8(output.stderr).unwrap()
    }
}

#[test]
fn scan_pair_stream_drop_reconnect_back_fill_and_recommend() {
    // The band withholds its history until the link has dropped.
    let desk = Desk::new(Quirks { longest_round: 0, ..Quirks::default() });
    let found = &desk.json("band scan --seconds 2")[0];
    assert_eq!((&found["address"], &found["model"]), (&json!(SimulatedBand::ADDRESS), &json!("mi_band3")));
    desk.json("band pair --seconds 2");
    assert!(desk.bluez.world().band.quirks.key.is_some());

    desk.bluez.world().remembered = false;
    let mut record = desk.command("--json band record --seconds 120 --trace trace.jsonl");
    let mut record = record.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(record.stderr.take().unwrap()).lines();
    let mut expect = |text: &str| assert!(lines.any(|line| line.unwrap().contains(text)), "never said: {text}");
    expect("Battery 80%");
    expect("97 bpm");
    desk.bluez.world().band.disconnect();
    expect("Ready");
    expect("97 bpm");
    desk.bluez.world().powered = false;
    expect("Bluetooth is off");
    desk.bluez.world().band.quirks.longest_round = 50;
    desk.bluez.world().powered = true;
    expect("Ready");
    expect("97 bpm");
    expect("walking");
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", record.id())]).status().unwrap().success());
    let totals: Value = serde_json::from_slice(&record.wait_with_output().unwrap().stdout).unwrap();
    assert!(totals["minutes"].as_u64().unwrap() >= 50, "{totals}");
    desk.json("band sync");
    {
        let world = desk.bluez.world();
        assert_eq!((world.connections, world.band.is_connected(), world.discovering), (5, false, false));
        assert_eq!(world.band.violations(), [""; 0]);
    }
    assert!(desk.json("status")["minutes"].as_u64().unwrap() >= 120);
    let window = desk.json("window");
    let walked = |minute: &&Value| minute["steps"] == 110 && minute["heart_rate"] == 97 && minute["raw_kind"] == 1;
    // A minute may have ended since the last fetch.
    assert!(window["minutes"].as_array().unwrap().iter().filter(walked).count() >= 29, "{window}");

    fs::write(desk.folder.path().join("tracks.csv"), "title,artist,valence,energy,tempo\nStride,Made Up,0.8,0.8,120\n")
        .unwrap();
    desk.json("import tracks.csv");
    let pick = &desk.json("recommend")[0];
    assert!(pick["reason"].as_str().unwrap().contains("walking"), "{pick}");

    let replay = desk.json("band replay trace.jsonl");
    assert_eq!((&replay["unreadable_packets"], &replay["discarded_rounds"]), (&json!(0), &json!(0)));
    assert!(replay["samples"].as_array().unwrap().iter().any(|sample| sample["heart_rate"] == 97));
    assert!(desk.error("band record --trace trace.jsonl").contains("cannot create"));
}

#[test]
fn each_obstacle_is_named_and_no_key_is_shown() {
    let desk = Desk::new(Quirks { model: Model::MiBand4, key: Some(Key::from([0xab; 16])), ..Quirks::default() });
    assert!(desk.error("band sync").contains("no band is paired"));
    assert!(desk.error("band pair --seconds 2").contains("give the key"));
    for (key, cause) in [("cd".repeat(15), "32 hexadecimal digits"), ("cd".repeat(16), "refused the key")] {
        let error = desk.error(&format!("band pair --seconds 2 --key {key}"));
        assert!(error.contains(cause) && !error.contains("cdcd"), "{error}");
    }
    fs::write(desk.folder.path().join("key.txt"), format!("0x{}\r\n", "ab".repeat(16))).unwrap();
    desk.json("band pair --seconds 2 --key-file key.txt");

    desk.bluez.world().powered = false;
    for command in ["band scan", "band sync", "band record"] {
        assert!(desk.error(command).contains("switched off"));
    }
    assert!(!desk.bluez.world().powered);
    assert_eq!(desk.json("band forget")["forgotten"], true);
    assert!(desk.error("band record").contains("no band is paired"));
}

#[test]
fn a_failed_pairing_names_its_step_and_its_trace_has_the_firmware() {
    let desk = Desk::new(Quirks { refuses_keys: true, ..Quirks::default() });
    let cause = "installing the key failed: the device answered 10 01 04";
    assert!(desk.error("band pair --seconds 2 --trace trace.jsonl").contains(cause));
    let replay = desk.json("band replay trace.jsonl");
    assert_eq!((&replay["firmware"], &replay["failures"][cause]), (&json!("V2.4.0.32"), &json!(2)));
}

#[test]
fn a_band_that_another_program_holds_is_listed_lends_its_pulse_and_stays_connected() {
    let key = Some(Key::from([0xab; 16]));
    let desk = Desk::new(Quirks { model: Model::MiBand4, key, shares_pulse: true, ..Quirks::default() });
    {
        let mut world = desk.bluez.world();
        (world.remembered, world.advertises) = (true, false);
        world.band.connect(jiff::Timestamp::now().as_millisecond());
    }
    let found = &desk.json("band scan --seconds 2")[0];
    assert_eq!((&found["model"], &found["rssi"]), (&json!("mi_band4"), &Value::Null));
    assert_eq!(desk.json("band pair --seconds 2 --pulse-only")["model"], "heart_rate_monitor");
    let world = desk.bluez.world();
    assert_eq!((world.band.is_connected(), world.band.violations()), (true, &[][..]));
}

#[test]
fn one_packet_is_decoded_or_refused() {
    let desk = Desk::new(Quirks::default());
    let decode = format!("band decode {}", Channel::Steps.uuid());
    assert_eq!(desk.json(&format!("{decode} 00 2a 01 00 00")), json!({"steps": 298, "metres": null, "kcal": null}));
    assert!(desk.error(&format!("{decode} 002a01")).contains("3 bytes fit no packet"));
    assert!(desk.error(&format!("{decode} 0g")).contains("not hexadecimal"));
}
