//! Taking readings from the paired device.

use std::{
    io::{self, Write},
    time::{Duration, Instant},
};

use anyhow::{Result, bail};
use serde::Serialize;
use serde_json::json;
use tactus_link::{BandError, Event, LiveReading};

use super::session::{LinkArgs, Session};
use crate::shell::{Shell, or_dash};

#[derive(clap::Args)]
pub(super) struct RecordArgs {
    /// Stop after this long [default: at Ctrl-C]
    #[arg(long)]
    seconds: Option<u32>,
    #[command(flatten)]
    link: LinkArgs,
}

#[derive(Default, Serialize)]
struct Totals {
    seconds: usize,
    minutes: usize,
}

impl Totals {
    fn add(&mut self, event: &Event) {
        match event {
            Event::Live(_) => self.seconds += 1,
            Event::Synced(Ok(minutes)) => self.minutes += minutes,
            _ => {}
        }
    }
}

pub(super) fn sync(args: LinkArgs, shell: &Shell) -> Result<()> {
    let mut session = connect(args, shell)?;
    // Every connection begins with a back-fill.
    let minutes = session.wait_for(|event| if let Event::Synced(result) = event { Some(result) } else { None });
    session.close()?;
    let minutes = minutes?;
    shell.print(&json!({ "minutes": minutes }), || format!("Minutes of history stored: {minutes}"))
}

pub(super) fn record(args: RecordArgs, shell: &Shell) -> Result<()> {
    let mut session = connect(args.link, shell)?;
    session.link.set_streaming(true);
    let (started, limit) = (Instant::now(), args.seconds.map_or(Duration::MAX, |it| Duration::from_secs(it.into())));
    let mut totals = Totals::default();
    let mut trouble = None;
    while let Some(event) = session.next(limit.saturating_sub(started.elapsed()))? {
        totals.add(&event);
        match event {
            Event::Live(reading) if shell.json => session.note(&line(reading)?),
            Event::Live(reading) => {
                let line = line(reading)?;
                session.above_progress(|| writeln!(io::stdout(), "{line}"))?;
            }
            Event::Synced(Err(error)) => {
                // An absent band is waited for, and so is a radio that has worked before.
                let is_hopeless = match error {
                    BandError::WrongKey(_) | BandError::Storage(_) => true,
                    BandError::NoPermission | BandError::BluetoothOff => totals.seconds == 0,
                    _ => false,
                };
                if is_hopeless {
                    session.close()?;
                    bail!(error);
                }
                if matches!(error, BandError::DamagedHistory | BandError::Failed(_)) {
                    session.note(&format!("warning: {error}"));
                }
                trouble = Some(error);
            }
            _ => {}
        }
    }
    session.close()?.iter().for_each(|event| totals.add(event));
    if let Some(error) = trouble.filter(|_| totals.seconds + totals.minutes == 0) {
        bail!(error);
    }
    shell.print(&totals, || format!("Live seconds stored: {}. Minutes of history: {}.", totals.seconds, totals.minutes))
}

fn connect(args: LinkArgs, shell: &Shell) -> Result<Session<'_>> {
    let session = Session::open(args, shell)?;
    session.catch_interruption()?;
    match session.link.connect().wait() {
        Err(error @ BandError::NotPaired) => bail!("{error}; run tactus band pair"),
        result => Ok(result.map(|()| session)?),
    }
}

fn line(LiveReading { sample, steps_today, activity, .. }: LiveReading) -> Result<String> {
    let time = jiff::tz::TimeZone::system().to_datetime(jiff::Timestamp::from_second(sample.unix_seconds)?).time();
    let activity = or_dash(activity.map(|activity| format!("{activity:?}").to_lowercase()));
    let [pulse, intensity] = [sample.heart_rate, sample.intensity].map(or_dash);
    Ok(format!("{time}  {pulse:>3} bpm  {:>5} steps today  intensity {intensity:>3}  {activity}", or_dash(steps_today)))
}
