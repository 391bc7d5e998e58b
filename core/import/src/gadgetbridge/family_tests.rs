//! Each family's table, with the rows that would mislead a plain reading.

use tactus_types::Activity::{self, Lying, NotWorn, Running, Still, Walking};

use super::*;

/// A whole hour.
const START: i64 = 1_777_874_400;
const COLUMNS: &str = "STEPS, HEART_RATE, RAW_KIND, RAW_INTENSITY";
const TABLES: [&str; 15] = [
    "MI_BAND_ACTIVITY_SAMPLE",
    "HUAMI_EXTENDED_ACTIVITY_SAMPLE",
    "XIAOMI_ACTIVITY_SAMPLE",
    "XIAOMI_SLEEP_TIME_SAMPLE",
    "GARMIN_ACTIVITY_SAMPLE",
    "HUAWEI_ACTIVITY_SAMPLE",
    "COLMI_ACTIVITY_SAMPLE",
    "COLMI_HEART_RATE_SAMPLE",
    "COLMI_SLEEP_SESSION_SAMPLE",
    "PINE_TIME_ACTIVITY_SAMPLE",
    "BANGLE_JSACTIVITY_SAMPLE",
    "CMF_HEART_RATE_SAMPLE",
    "MOYOUNG_HEART_RATE_SAMPLE",
    "GENERIC_HEART_RATE_SAMPLE",
    "POLAR_H10_ACTIVITY_SAMPLE",
];

/// Each row begins with its seconds after [`START`].
fn insert(db: &Connection, table: &str, columns: &str, rows: &[&[i64]]) {
    let ticks = if table.ends_with("ACTIVITY_SAMPLE") { 1 } else { 1000 };
    db.execute_batch(&format!("CREATE TABLE {table} (DEVICE_ID, TIMESTAMP, {columns})")).unwrap();
    for row in rows.iter().rev() {
        let values: Vec<_> = row[1..].iter().map(i64::to_string).collect();
        let time = (START + row[0]) * ticks;
        db.execute_batch(&format!("INSERT INTO {table} VALUES (1, {time}, {})", values.join(", "))).unwrap();
    }
}

fn database(table: &str, columns: &str, rows: &[&[i64]]) -> Connection {
    let db = Connection::open_in_memory().unwrap();
    insert(&db, table, columns, rows);
    db
}

fn read(table: &str, rows: &[&[i64]]) -> Wear {
    read_samples(&database(table, COLUMNS, rows)).unwrap()
}

/// Each minute's number, steps and pulse.
fn minutes(wear: &Wear) -> Vec<(i64, u8, Option<u8>)> {
    wear.minutes.iter().map(|it| (it.unix_minute - START / 60, it.steps, it.heart_rate)).collect()
}

fn steps(wear: &Wear) -> Vec<u8> {
    wear.minutes.iter().map(|minute| minute.steps).collect()
}

fn kinds(wear: &Wear) -> Vec<Activity> {
    wear.minutes.iter().map(|minute| Activity::from_band(minute.raw_kind, None).unwrap()).collect()
}

fn pulses(wear: &Wear) -> Vec<(i64, u8)> {
    wear.samples.iter().map(|it| ((it.unix_seconds - START) / 60, it.heart_rate.unwrap())).collect()
}

#[test]
fn zepp_os_has_its_own_kind_for_a_run() {
    let rows: &[&[i64]] =
        &[&[0, 165, 150, 64, 170], &[60, 0, 255, 115, 0], &[120, 0, 255, 118, 0], &[180, 0, 52, 120, 0]];
    assert_eq!(kinds(&read("HUAMI_EXTENDED_ACTIVITY_SAMPLE", rows)), [Running, NotWorn, NotWorn, Lying]);
}

#[test]
fn xiaomis_kinds_come_from_its_steps_and_sleep_and_its_live_steps_are_not_added() {
    let rows: &[&[i64]] =
        &[&[0, 110, 90, 0, 0], &[30, 55, 100, 0, -1], &[60, 0, 0, 0, 0], &[120, 0, 0, 0, 0], &[180, 0, 54, 0, 0]];
    let db = database("XIAOMI_ACTIVITY_SAMPLE", COLUMNS, rows);
    insert(&db, "XIAOMI_SLEEP_TIME_SAMPLE", "WAKEUP_TIME", &[&[120, (START + 8 * 3600) * 1000]]);
    let wear = read_samples(&db).unwrap();
    assert_eq!(minutes(&wear), [(0, 110, Some(95)), (1, 0, None), (2, 0, None), (3, 0, Some(54))]);
    assert_eq!(kinds(&wear), [Walking, Still, Lying, Lying]);
    assert!(wear.minutes.iter().all(|minute| minute.intensity > 0) && wear.skipped == 0);
}

#[test]
fn minutes_far_from_any_pulse_or_step_show_no_wearer() {
    let pulse = |minute: i64| if [0, 10, 70].contains(&minute) { 70 } else { 0 };
    let rows: Vec<_> = (0..80).map(|minute| [minute * 60, 0, pulse(minute), 0, 0]).collect();
    let wear = read("XIAOMI_ACTIVITY_SAMPLE", &rows.iter().map(|row| &row[..]).collect::<Vec<_>>());
    let worn = wear.minutes.iter().filter(|minute| minute.intensity > 0).map(|it| it.unix_minute - START / 60);
    assert!(worn.eq((0..=10).chain([70])));
}

#[test]
fn garmins_totals_become_the_steps_of_the_minute_before() {
    let rows: &[&[i64]] = &[
        &[60, 9000, 80, 1, 3],
        &[120, 9100, 95, 1, -1],
        &[180, -1, 96, 1, -1],
        &[240, 9320, -1, 1, 5],
        // Midnight, and then a total that was logged late.
        &[300, 105, 99, 1, 5],
        &[360, 105, 99, 1, 5],
        &[420, 105, 99, 1, 5],
        &[480, 405, 99, 1, 5],
        &[540, -1, -1, 8, -1],
        &[600, 405, -1, 1, 0],
    ];
    let wear = read("GARMIN_ACTIVITY_SAMPLE", rows);
    assert_eq!((pulses(&wear), minutes(&wear)[0]), (vec![(0, 80)], (1, 100, Some(95))));
    assert_eq!(steps(&wear), [100, 110, 110, 105, 100, 100, 100, 0, 0]);
    assert_eq!(kinds(&wear)[6..], [Walking, NotWorn, Still]);
}

#[test]
fn huaweis_end_markers_are_left_out_and_its_pulse_is_unsigned() {
    let rows: &[&[i64]] = &[
        &[0, 160, -106, -1, START + 60],
        &[60, 160, -106, -1, START],
        &[120, -1, -1, 7, START + 600],
        &[180, -1, 51, -1, START + 240],
        &[600, -1, -1, 7, START + 120],
        &[600, 0, -1, -1, START + 660],
    ];
    let db = database("HUAWEI_ACTIVITY_SAMPLE", "STEPS, HEART_RATE, RAW_KIND, OTHER_TIMESTAMP", rows);
    let wear = read_samples(&db).unwrap();
    assert_eq!(minutes(&wear), [(0, 160, Some(150)), (3, 0, Some(51)), (10, 0, None)]);
    assert_eq!((kinds(&wear), wear.skipped), (vec![Running, Lying, Still], 0));
}

#[test]
fn a_rings_hour_of_steps_is_used_only_when_it_was_all_rest() {
    let db = database("COLMI_ACTIVITY_SAMPLE", "STEPS", &[&[0, 240], &[3600, 12]]);
    insert(&db, "COLMI_HEART_RATE_SAMPLE", "HEART_RATE", &[&[300, 88], &[600, 0], &[3900, 61]]);
    let wear = read_samples(&db).unwrap();
    assert_eq!((pulses(&wear), wear.skipped), (vec![(5, 88)], 2));
    assert_eq!((minutes(&wear)[5], kinds(&wear)), ((65, 0, Some(61)), vec![Still; 60]));
}

#[test]
fn a_pine_times_rows_add_up_and_its_backlog_is_not_a_sprint() {
    let rows: &[&[i64]] = &[
        &[0, 2, 0, 0, 0],
        &[20, 35, 0, 0, 0],
        &[25, 0, 97, 0, 0],
        &[60, 70, 0, 0, 0],
        &[7200, 230, 0, 0, 0],
        &[7260, 4, 0, 0, 0],
    ];
    let wear = read("PINE_TIME_ACTIVITY_SAMPLE", rows);
    assert_eq!((minutes(&wear), wear.skipped), (vec![(0, 105, Some(97)), (120, 4, None)], 2));
}

#[test]
fn a_bangles_steps_are_spread_over_the_minutes_since_its_last_row() {
    let rows: &[&[i64]] = &[&[0, 500, 0, 1, 900], &[600, 1005, 101, 1, 900], &[1200, 0, 0, 8, 0], &[1800, 0, 0, 4, 9]];
    let wear = read("BANGLE_JSACTIVITY_SAMPLE", rows);
    assert_eq!(steps(&wear).into_iter().map(u32::from).sum::<u32>(), 1005);
    assert_eq!(
        (minutes(&wear)[9], kinds(&wear)),
        ((9, 101, Some(101)), [[Walking; 10], [NotWorn; 10], [Lying; 10]].concat())
    );
}

#[test]
fn a_strap_gives_each_minutes_mean_pulse_whether_dated_in_seconds_or_milliseconds() {
    for table in ["GENERIC_HEART_RATE_SAMPLE", "POLAR_H10_ACTIVITY_SAMPLE"] {
        let wear = read_samples(&database(table, "HEART_RATE", &[&[0, 140], &[1, 150], &[2, 0], &[61, 155]])).unwrap();
        assert_eq!((pulses(&wear), wear.minutes.len(), wear.skipped), (vec![(0, 145), (1, 155)], 0, 1));
    }
}

#[test]
fn tables_with_rows_that_are_not_read_are_named() {
    let db = database("PEBBLE_HEALTH_ACTIVITY_SAMPLE", "STEPS", &[&[0, 9], &[60, 9]]);
    insert(&db, "GARMIN_ACTIVITY_SAMPLE", "STEPS", &[&[0, 9]]);
    insert(&db, "HUAMI_STRESS_SAMPLE", "STRESS", &[]);
    let error = read_samples(&db).unwrap_err().to_string();
    assert!(error.ends_with("GARMIN_ACTIVITY_SAMPLE, PEBBLE_HEALTH_ACTIVITY_SAMPLE"), "{error}");

    insert(&db, "MI_BAND_ACTIVITY_SAMPLE", COLUMNS, &[&[0, 9, 70, 1, 9]]);
    let unread = [("GARMIN_ACTIVITY_SAMPLE".into(), 1), ("PEBBLE_HEALTH_ACTIVITY_SAMPLE".into(), 2)];
    assert_eq!(read_samples(&db).unwrap().unread, unread.into());
}

#[test]
fn absurd_values_are_skipped_in_every_table() {
    let values = [i64::MIN, -200, -1, 0, 1, 300, i64::MAX];
    let columns = format!("{COLUMNS}, OTHER_TIMESTAMP, WAKEUP_TIME");
    let rows: Vec<_> =
        (0..).zip(values.iter().cycle().take(21)).map(|(n, &it)| [n / 2 * 45, it, it, it, it, it, it]).collect();
    for table in TABLES {
        let wear =
            read_samples(&database(table, &columns, &rows.iter().map(|row| &row[..]).collect::<Vec<_>>())).unwrap();
        assert!(wear.skipped > 0 && wear.samples.is_empty(), "{table}");
    }
}

#[test]
fn a_real_schema_has_every_column_that_is_read() {
    let Some(schema) = tactus_tests::shared("data/wristband/gadgetbridge-schema-110.sql") else { return };
    let db = Connection::open_in_memory().unwrap();
    let schema = std::fs::read_to_string(schema).unwrap();
    db.execute_batch(&schema.replace("CREATE TABLE sqlite_sequence(name,seq);", "")).unwrap();
    for table in TABLES {
        let zeros = "SELECT group_concat('0') FROM pragma_table_info(?)";
        let zeros: String = db.query_row(zeros, [table], |row| row.get(0)).unwrap();
        db.execute_batch(&format!("INSERT INTO {table} VALUES ({zeros})")).unwrap();
    }
    let wear = read_samples(&db).unwrap();
    assert_eq!((wear.unread, wear.skipped), (BTreeMap::new(), TABLES.len()));
}
