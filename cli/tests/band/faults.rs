//! Days of wear with everything going wrong, into the real store.

use std::{
    collections::BTreeMap,
    fs,
    ops::Range,
    path::PathBuf,
    sync::{
        Arc, Mutex,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use tactus_bracelet::{
    Bench, Credential, Fault, Key, Model, Settings,
    sim::{Faults, MadeUpDay, Quirks, Recorded, SimulatedBand, SimulatedRadio, Wearer},
};
use tactus_engine::{Engine, Options};
use tactus_types::{Activity, BandMinute, LiveSample, Moment, Recorder, RecorderError};

const HOUR: i64 = 3600;
const DAY: i64 = 24 * HOUR;

#[test]
fn every_minute_is_stored_once_after_a_few_days_of_faults() {
    simulate(6, 5);
}

#[test]
#[ignore = "takes half a minute of CPU, and many disk flushes"]
fn every_minute_is_stored_once_after_a_thousand_band_days_of_faults() {
    simulate(50, 20);
}

fn simulate(bands: u64, days: i64) {
    let real = real_movement();
    let mut tally = BTreeMap::new();
    for seed in 0..bands {
        wear_one_band(seed, days, &real, &mut tally);
    }
    println!("{} band-days: {tally:#?}", bands as i64 * days);
}

/// The intensity and steps of a real wearer's minutes, where the shared data is present.
fn real_movement() -> Vec<(u8, u8)> {
    let Some(path) = tactus_tests::shared("data/wristband/mifit-minutes.csv") else { return Vec::new() };
    let last_two = |line: &str| {
        let mut cells = line.rsplit(',').map(|cell| cell.parse().unwrap());
        let steps = cells.next().unwrap();
        (cells.next().unwrap(), steps)
    };
    fs::read_to_string(path).unwrap().lines().skip(1).map(last_two).collect()
}

fn life(seed: u64, start: Moment, days: i64, real: &[(u8, u8)]) -> Vec<BandMinute> {
    let mut routine = MadeUpDay::new(seed, start.offset_seconds());
    let mut real = real.iter().cycle().skip(seed as usize * 1440);
    let minute = |unix_minute| {
        let minute = routine.minute(unix_minute)?;
        let Some(&(intensity, steps)) = real.next() else { return Some(minute) };
        Some(BandMinute { intensity, steps, raw_kind: Activity::from_cadence(steps.into()).band_byte(), ..minute })
    };
    (start.unix_minute()..start.unix_minute() + days * 1440).filter_map(minute).collect()
}

/// An engine that can be closed and opened again under a running bench.
struct Store {
    path: PathBuf,
    engine: Mutex<Option<Arc<Engine>>>,
    minutes_delivered: AtomicUsize,
}

impl Store {
    fn engine(&self) -> Arc<Engine> {
        let open = || Arc::new(Engine::open(&self.path, Options::default()).unwrap());
        self.engine.lock().unwrap().get_or_insert_with(open).clone()
    }
}

impl Recorder for Store {
    fn record_live(&self, samples: &[LiveSample]) -> Result<(), RecorderError> {
        self.engine().record_live(samples)
    }

    fn record_history(&self, minutes: &[BandMinute]) -> Result<(), RecorderError> {
        self.minutes_delivered.fetch_add(minutes.len(), Relaxed);
        self.engine().record_history(minutes)
    }

    fn history_cursor(&self) -> Result<Option<i64>, RecorderError> {
        self.engine().history_cursor()
    }

    fn save_pairing(&self, pairing: Option<&[u8]>) -> Result<(), RecorderError> {
        self.engine().save_pairing(pairing)
    }

    fn pairing(&self) -> Result<Option<Vec<u8>>, RecorderError> {
        self.engine().pairing()
    }
}

fn wear_one_band(seed: u64, days: i64, real: &[(u8, u8)], tally: &mut BTreeMap<&str, usize>) {
    let mut random = StdRng::seed_from_u64(seed);
    let start: Moment = "2026-03-20T00:00:00+01:00".parse().unwrap();
    let end = start.plus_seconds(days * DAY);
    let lived = life(seed, start, days, real);
    let key = Key::from(random.random::<[u8; 16]>());
    let model = [Model::MiBand3, Model::MiBand3, Model::MiBand2, Model::MiBand4, Model::MiBand5][seed as usize % 5];
    let longest_round = random.random_range(100..3000);
    let quirks = Quirks { model, key: Some(key), longest_round, packet_interval_ms: 8, ..Quirks::default() };
    let band = SimulatedBand::new(Recorded::new(lived.clone()), start).with(quirks);
    // A band whose clock is wrong misdates its minutes, so only the others can be held to the wearer's own.
    let clock_jumps = seed % 2 == 1;
    let settings = Settings { free_band_memory: seed % 4 < 2, ..Settings::default() };

    let folder = tempfile::tempdir().unwrap();
    let store = Store { path: folder.path().join("tactus.db"), engine: None.into(), minutes_delivered: 0.into() };
    let store = Arc::new(store);
    let mut bench = Bench::new(SimulatedRadio::new(band, seed), store.clone(), settings, start);
    bench.set_streaming(false);
    bench.pair(Credential::Existing(key)).unwrap();

    // The last quarter of a day is calm, so that wrongly dated minutes lie in the past.
    let calm_from = end.unix_seconds() - 6 * HOUR;
    while let left @ 1.. = calm_from - bench.now().uptime_ms / 1000 {
        let rate = *[0.0, 0.001, 0.01, 0.05].choose(&mut random).unwrap();
        bench.radio.faults =
            Faults { lose: rate, repeat: rate, cut: rate, drop_link: rate / 4.0, fail: rate, hang: rate / 4.0 };
        let mut seconds = random.random_range(1..2 * HOUR);
        let mishap = match random.random_range(0..40) {
            0..4 => {
                (bench.radio.in_range, seconds) = (false, seconds * random.random_range(1..12));
                "absences"
            }
            4..10 => {
                // Part-way through whatever a back-fill is doing.
                bench.client.sync(bench.now()).unwrap();
                let soon = bench.now().uptime_ms + 5000;
                (0..random.random_range(0..80)).for_each(|_| _ = bench.step(soon));
                store.engine.lock().unwrap().take();
                bench.restart();
                bench.set_streaming(false);
                bench.radio.knows_address = random.random_bool(0.5);
                bench.run_for(random.random_range(0..seconds).min(left / 2));
                bench.client.connect(bench.now()).unwrap();
                "restarts"
            }
            10..12 => {
                bench.offset_seconds += if bench.offset_seconds > 3600 { -3600 } else { 3600 };
                "daylight-saving changes"
            }
            12..14 => {
                bench.offset_seconds = random.random_range(-48..=56) * 900;
                "journeys"
            }
            14..18 if clock_jumps => {
                let error = random.random_range(-3 * HOUR * 1000..3 * HOUR * 1000);
                bench.clock_error_ms = *[0, error / 100, error].choose(&mut random).unwrap();
                "clock jumps"
            }
            18..20 => {
                bench.radio.unavailable =
                    Some(*[Fault::BluetoothOff, Fault::NoPermission].choose(&mut random).unwrap());
                "losses of Bluetooth"
            }
            20 => {
                bench.radio.deaf = true;
                "deaf links"
            }
            21..29 => {
                bench.set_streaming(true);
                seconds = random.random_range(30..400);
                "listens"
            }
            _ => "plain stretches",
        };
        *tally.entry(mishap).or_default() += 1;
        bench.run_for(seconds.min(left));
        (bench.radio.in_range, bench.radio.unavailable) = (true, None);
        bench.set_streaming(false);
        bench.client.refresh(bench.now());
    }
    (bench.radio.faults, bench.clock_error_ms) = (Faults::default(), 0);
    bench.run_until(end);
    bench.skip_to(end.plus_seconds(4 * HOUR)).unwrap();

    let held = bench.radio.band.logged_minutes();
    assert_eq!((bench.radio.band.violations(), bench.radio.open_clients), (&[][..], 1), "seed {seed}");
    let span = start.plus_seconds(-4 * HOUR)..end.plus_seconds(4 * HOUR);
    assert_stored(&store.engine(), &held, span, clock_jumps, seed);
    if !clock_jumps {
        assert!(held == lived, "seed {seed}: the band's log is not what its wearer did");
        assert_eq!(store.minutes_delivered.load(Relaxed), held.len(), "seed {seed}");
    }
    *tally.entry("minutes").or_default() += held.len();
    *tally.entry("attempts to connect").or_default() += bench.radio.attempts;
}

fn assert_stored(engine: &Engine, held: &[BandMinute], span: Range<Moment>, clock_jumps: bool, seed: u64) {
    let half_hours = (span.start.unix_seconds()..=span.end.unix_seconds()).step_by(1800);
    let windows = half_hours.flat_map(|at| engine.window(Moment::new(at, 0).unwrap()).unwrap().minutes);
    let mut stored: BTreeMap<_, _> = windows.map(|minute| (minute.time.unix_minute(), minute)).collect();
    for held in held {
        let stored = stored.remove(&held.unix_minute).unwrap();
        let found = (stored.raw_kind, stored.intensity, stored.steps, stored.heart_rate);
        // Where the band measured no pulse, a live one may stand.
        let pulse = held.heart_rate.or(stored.heart_rate);
        let whole = (Some(held.raw_kind), Some(held.intensity), Some(held.steps.into()), pulse);
        if (held.heart_rate, held.steps, held.intensity) != (None, 0, 0) {
            assert_eq!(found, whole, "seed {seed}");
        } else if !clock_jumps {
            // A minute with no sign of a wearer is withheld. After a clock jump it may even yield to a misdated one.
            assert!(found == whole || found == (whole.0, None, None, None), "seed {seed}: {found:?}");
        }
    }
    assert!(stored.values().all(|minute| minute.raw_kind.is_none()), "seed {seed}");
}
