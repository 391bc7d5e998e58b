//! The packets of one [`Part`], on its own clock.

use std::fs::File;

use symphonia::core::{
    codecs::audio::AudioCodecParameters,
    errors::Error as DecoderError,
    formats::{
        FormatReader, SeekMode, SeekTo, TrackType,
        probe::Hint,
        well_known::{FORMAT_ID_ADTS, FORMAT_ID_MKV, FORMAT_ID_MP1, FORMAT_ID_MP2, FORMAT_ID_MP3},
    },
    io::MediaSourceStream,
    meta::Metadata,
    packet::Packet,
    units::{Duration, TimeBase, Timestamp},
};

use super::layout::Part;
use crate::AudioError;

pub(super) struct Demuxer<'a> {
    reader: Box<dyn FormatReader + 'a>,
    track: u32,
    pub(super) parameters: AudioCodecParameters,
    first_tick: i64,
    tick_seconds: f64,
    /// Whether the container has an index, and the exact length of each packet.
    is_indexed: bool,
    /// The length by that index.
    pub(super) stated_seconds: Option<f64>,
    last_start: Option<f64>,
}

impl<'a> Demuxer<'a> {
    pub(super) fn open(file: &'a File, part: &'a Part) -> Result<Self, AudioError> {
        let source = MediaSourceStream::new(part.source(file), Default::default());
        let probe = symphonia::default::get_probe();
        let reader = probe.probe(&Hint::new(), source, Default::default(), Default::default())?;

        let no_audio = || AudioError::Unsupported("it holds no audio of a known kind".into());
        let track = reader.default_track(TrackType::Audio).ok_or_else(no_audio)?;
        let parameters = track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or_else(no_audio)?.clone();
        let TimeBase { numer, denom, .. } = track.time_base.ok_or_else(no_audio)?;
        let tick_seconds = f64::from(numer.get()) / f64::from(denom.get());
        let unindexed = [FORMAT_ID_MP1, FORMAT_ID_MP2, FORMAT_ID_MP3, FORMAT_ID_ADTS, FORMAT_ID_MKV];
        let is_indexed = !unindexed.contains(&reader.format_info().format);
        let ticks = track.duration.map(Duration::get).filter(|&ticks| is_indexed && ticks > 0);
        Ok(Self {
            track: track.id,
            first_tick: track.start_ts.get().max(0),
            stated_seconds: ticks.map(|ticks| ticks as f64 * tick_seconds),
            reader,
            parameters,
            tick_seconds,
            is_indexed,
            last_start: None,
        })
    }

    pub(super) fn metadata(&mut self) -> Metadata<'_> {
        self.reader.metadata()
    }

    /// Moves to `seconds` or a little before. After a failure, reading on still finds the place if it lies ahead.
    pub(super) fn seek(&mut self, seconds: f64) -> Result<(), AudioError> {
        let ts = Timestamp::new(self.first_tick.saturating_add((seconds / self.tick_seconds) as i64));
        unless_damaged(self.reader.seek(SeekMode::Accurate, SeekTo::Timestamp { ts, track_id: self.track })).map(drop)
    }

    /// The next packet, with its start and length in seconds. Damage to the container ends them.
    pub(super) fn next_packet(&mut self) -> Result<Option<(Packet, f64, f64)>, AudioError> {
        while let Some(packet) = unless_damaged(self.reader.next_packet())?.flatten() {
            if packet.track_id == self.track {
                let start = packet.pts.get().saturating_sub(self.first_tick) as f64 * self.tick_seconds;
                // Past an MP3's guessed end, Symphonia's lengths grow without bound. Matroska may give none.
                let length = match self.last_start.replace(start) {
                    Some(before) if !self.is_indexed => start - before,
                    _ => packet.block_dur().get() as f64 * self.tick_seconds,
                };
                return Ok(Some((packet, start, length)));
            }
        }
        Ok(None)
    }
}

/// Keeps only the errors of the storage itself.
pub(super) fn unless_damaged<T>(result: Result<T, impl Into<AudioError>>) -> Result<Option<T>, AudioError> {
    match result.map_err(Into::into) {
        Err(error @ AudioError::Unreadable(_)) => Err(error),
        other => Ok(other.ok()),
    }
}

impl From<DecoderError> for AudioError {
    /// A demuxer's own words are for programmers, so none is passed on.
    fn from(error: DecoderError) -> Self {
        match error {
            DecoderError::IoError(error) if error.kind() == std::io::ErrorKind::UnexpectedEof => Self::cut_short(),
            // The demuxers report some bad data as I/O errors of their own making.
            DecoderError::IoError(error) if error.raw_os_error().is_some() => Self::Unreadable(error),
            DecoderError::Unsupported(what) if what.contains("probe") => {
                Self::Unsupported("it is in no known audio format".into())
            }
            // Such as an M4A download that stopped before its index.
            DecoderError::Unsupported(what) if what.contains("missing") => Self::cut_short(),
            DecoderError::Unsupported(what) => Self::no_decoder(match what.split([':', ' ']).next() {
                Some("wav") => "this kind of WAV",
                Some("aiff" | "aifc") => "this kind of AIFF",
                Some("isomp4") => "this kind of MP4",
                _ if what.contains("mp4a") => "this kind of AAC",
                _ => "the kind of audio in this file",
            }),
            _ => Self::Damaged("its header makes no sense".into()),
        }
    }
}
