use std::{
    collections::BTreeMap,
    sync::{Mutex, MutexGuard},
};

use tactus_types::{BandMinute, LiveSample, Recorder, RecorderError, lock};

/// What a [`MemoryRecorder`] was given.
#[derive(Debug, Default)]
pub struct Memory {
    /// Live samples, in order of arrival.
    pub samples: Vec<LiveSample>,
    /// History, by its minute.
    pub minutes: BTreeMap<i64, BandMinute>,
    /// Minutes handed over, counting any that came twice.
    pub deliveries: usize,
    /// The minute after the last round.
    pub cursor: Option<i64>,
    /// The saved pairing.
    pub pairing: Option<Vec<u8>>,
    /// Set this to make every write fail.
    pub is_full: bool,
}

/// A recorder for tests.
#[derive(Debug, Default)]
pub struct MemoryRecorder(Mutex<Memory>);

impl MemoryRecorder {
    /// Its contents.
    pub fn memory(&self) -> MutexGuard<'_, Memory> {
        lock(&self.0)
    }

    fn writable(&self) -> Result<MutexGuard<'_, Memory>, RecorderError> {
        Some(self.memory()).filter(|memory| !memory.is_full).ok_or_else(|| "the disk is full".into())
    }
}

impl Recorder for MemoryRecorder {
    fn record_live(&self, samples: &[LiveSample]) -> Result<(), RecorderError> {
        self.writable()?.samples.extend(samples);
        Ok(())
    }

    fn record_history(&self, minutes: &[BandMinute]) -> Result<(), RecorderError> {
        let mut memory = self.writable()?;
        memory.minutes.extend(minutes.iter().map(|minute| (minute.unix_minute, *minute)));
        memory.deliveries += minutes.len();
        memory.cursor = minutes.last().map(|last| last.unix_minute + 1).or(memory.cursor);
        Ok(())
    }

    fn history_cursor(&self) -> Result<Option<i64>, RecorderError> {
        Ok(self.memory().cursor)
    }

    fn save_pairing(&self, pairing: Option<&[u8]>) -> Result<(), RecorderError> {
        self.writable()?.pairing = pairing.map(<[u8]>::to_vec);
        Ok(())
    }

    fn pairing(&self) -> Result<Option<Vec<u8>>, RecorderError> {
        Ok(self.memory().pairing.clone())
    }
}
