//! Decides when to fetch a band's history and when to set its clock. The two belong together,
//! because the band dates its minutes by that clock.

use super::{
    Event,
    backfill::{Backfill, Ending},
    pairing::Pairing,
    port::Port,
    session::End,
};
use crate::{
    Channel, Stage,
    now::{MINUTE, MINUTES_A_DAY, SECOND},
    packet::BandTime,
};

const FETCH_EVERY_WHILE_STREAMING: i64 = 5 * MINUTE;
const FETCH_EVERY: i64 = 30 * MINUTE;
const RETRY_AFTER: i64 = MINUTE;
const CLOCK_TOLERANCE: i64 = 5 * SECOND;
/// More than any mistake about zones. Minutes dated by such a clock are not worth fetching first.
const ABSURD_LEAD: i64 = 2 * MINUTES_A_DAY * MINUTE;

pub(super) struct History {
    /// The band's clock minus the phone's uptime, which holds however the phone's own clock jumps.
    band_epoch_ms: i64,
    band_offset_seconds: i32,
    backfill: Option<Backfill>,
    fetched_at: i64,
    retry_at: Option<i64>,
    pub(super) has_caught_up: bool,
}

impl History {
    pub(super) fn start(clock: BandTime, pairing: &mut Pairing, port: &mut Port) -> Result<Self, End> {
        let mut history = Self {
            band_epoch_ms: clock.unix_seconds() * SECOND - port.now.uptime_ms,
            band_offset_seconds: clock.offset_seconds(),
            backfill: None,
            fetched_at: port.now.uptime_ms,
            retry_at: None,
            has_caught_up: false,
        };
        history.watch_clock(pairing, port)?;
        history.fetch(pairing, port)?;
        Ok(history)
    }

    pub(super) fn fetch(&mut self, pairing: &Pairing, port: &mut Port) -> Result<(), End> {
        if self.backfill.is_none() {
            self.backfill = Some(Backfill::start(pairing, self.band_minute(port), port)?);
        }
        Ok(())
    }

    pub(super) fn stage(&self) -> Option<Stage> {
        self.backfill.as_ref().map(Backfill::stage)
    }

    pub(super) fn deadline(&self, streaming: bool) -> Option<i64> {
        let interval = if streaming { FETCH_EVERY_WHILE_STREAMING } else { FETCH_EVERY };
        match &self.backfill {
            Some(backfill) => backfill.deadline,
            None => self.retry_at.or(Some(self.fetched_at + interval)),
        }
    }

    pub(super) fn handle_written(&mut self, port: &Port) {
        if let Some(backfill) = &mut self.backfill {
            backfill.handle_written(port);
        }
    }

    pub(super) fn handle_packet(
        &mut self,
        channel: Channel,
        bytes: &[u8],
        pairing: &mut Pairing,
        port: &mut Port,
    ) -> Result<(), End> {
        let band_minute = self.band_minute(port);
        let Some(backfill) = &mut self.backfill else { return Ok(()) };
        if channel == Channel::HistoryData {
            backfill.handle_data(bytes, port);
            return Ok(());
        }
        let ending = backfill.handle_reply(bytes, pairing, band_minute, port)?;
        self.conclude(ending, pairing, port)
    }

    pub(super) fn handle_timeout(
        &mut self,
        streaming: bool,
        pairing: &mut Pairing,
        port: &mut Port,
    ) -> Result<(), End> {
        if let Some(backfill) = &mut self.backfill {
            let ending = backfill.handle_timeout(port);
            return self.conclude(ending, pairing, port);
        }
        self.watch_clock(pairing, port)?;
        if port.is_due(self.deadline(streaming)) {
            self.fetch(pairing, port)?;
        }
        Ok(())
    }

    fn conclude(&mut self, ending: Option<Ending>, pairing: &mut Pairing, port: &mut Port) -> Result<(), End> {
        let Some(ending) = ending else { return Ok(()) };
        let stored = self.backfill.take().map_or(0, |backfill| backfill.stored);
        match ending {
            Ending::Silent(failure) => return Err(End::Lost(failure)),
            Ending::Unfinished(error) => {
                self.retry_at = Some(port.after(RETRY_AFTER));
                port.emit(Event::Synced(Err(error)));
            }
            Ending::CaughtUp => {
                (self.fetched_at, self.retry_at, self.has_caught_up) = (port.now.uptime_ms, None, true);
                if self.band_lead(port) > CLOCK_TOLERANCE {
                    self.put_clock_back(pairing, port)?;
                }
                port.emit(Event::Synced(Ok(stored)));
            }
        }
        Ok(())
    }

    /// Putting a clock back may overwrite minutes, so that waits for a fetch. Other corrections are harmless.
    fn watch_clock(&mut self, pairing: &mut Pairing, port: &mut Port) -> Result<(), End> {
        let lead = self.band_lead(port);
        if lead > ABSURD_LEAD {
            return self.put_clock_back(pairing, port);
        }
        if lead > CLOCK_TOLERANCE {
            return if self.retry_at.is_none() { self.fetch(pairing, port) } else { Ok(()) };
        }
        if lead < -CLOCK_TOLERANCE || self.band_offset_seconds != phone_time(port).offset_seconds() {
            // A lead within the tolerance is kept, so that a change of zone never puts the clock back.
            self.write_clock(port.now.unix_ms + lead.max(0), port);
        }
        Ok(())
    }

    fn put_clock_back(&mut self, pairing: &mut Pairing, port: &mut Port) -> Result<(), End> {
        // Saved first, so that no restart can leave the cursor beyond the band's next minutes.
        let minute = port.now.unix_ms.div_euclid(MINUTE);
        pairing.refetch_from = Some(pairing.refetch_from.map_or(minute, |earlier| earlier.min(minute)));
        Pairing::save(Some(pairing), &*port.recorder)?;
        self.write_clock(port.now.unix_ms, port);
        Ok(())
    }

    fn write_clock(&mut self, unix_ms: i64, port: &mut Port) {
        let time = BandTime::new(unix_ms.div_euclid(SECOND), port.now.offset_seconds);
        port.write(Channel::Clock, &time.to_clock_bytes());
        (self.band_epoch_ms, self.band_offset_seconds) = (unix_ms - port.now.uptime_ms, time.offset_seconds());
    }

    fn band_lead(&self, port: &Port) -> i64 {
        self.band_epoch_ms + port.now.uptime_ms - port.now.unix_ms
    }

    fn band_minute(&self, port: &Port) -> i64 {
        (self.band_epoch_ms + port.now.uptime_ms).div_euclid(MINUTE)
    }
}

fn phone_time(port: &Port) -> BandTime {
    BandTime::new(port.now.unix_seconds(), port.now.offset_seconds)
}
