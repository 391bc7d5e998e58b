//! Reading audio files: identifying them, then decoding the excerpts that are wanted.

mod codec;
mod demuxer;
mod formats;
mod layout;
mod matroska;
mod mp4;
mod stream;
mod survey;
mod tags;

use std::{
    fs::File,
    ops::Range,
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
};

use self::{codec::Codec, layout::Layout, stream::Stream, survey::Survey};
use crate::{Analysis, AudioError, Coverage, PcmAnalyzer, Sound, model::Model};

pub use tags::Tags;

/// Decoders need a run-up after a seek, to refill overlap buffers and MP3's bit reservoir.
const RUN_UP_SECONDS: f64 = 0.2;

/// Analyses the audio file at `path`. The format is told from the content, not the name.
pub fn analyze_path(path: &Path) -> Result<Analysis, AudioError> {
    analyze(&open(path)?, Some(path))
}

/// Analyses an open file from its start. A descriptor becomes one with `File::from(OwnedFd)`.
pub fn analyze_file(file: File) -> Result<Analysis, AudioError> {
    analyze(&file, None)
}

/// The measurements of a file before any [`Model`] is applied, for fitting and checking one.
pub fn hear_path(path: &Path, coverage: Coverage) -> Result<Sound, AudioError> {
    read(&open(path)?, coverage).map(|(sound, ..)| sound)
}

fn analyze(file: &File, path: Option<&Path>) -> Result<Analysis, AudioError> {
    let (sound, tags, fingerprint) = read(file, Coverage::Excerpts)?;
    Ok(Model::embedded().analysis(&sound, tags, fingerprint, path))
}

fn open(path: &Path) -> Result<File, AudioError> {
    // Opening a named pipe would wait for ever.
    require_content(path.metadata())?;
    Ok(File::open(path)?)
}

fn require_content(metadata: std::io::Result<std::fs::Metadata>) -> Result<(), AudioError> {
    match metadata? {
        metadata if !metadata.is_file() => Err(AudioError::Unsupported("not a regular file".into())),
        metadata if metadata.len() == 0 => Err(AudioError::Damaged("the file is empty".into())),
        _ => Ok(()),
    }
}

fn read(file: &File, coverage: Coverage) -> Result<(Sound, Tags, String), AudioError> {
    require_content(file.metadata())?;
    // Nothing that the work touches outlives it, so a panic leaves no broken state behind.
    let outcome = catch_unwind(AssertUnwindSafe(|| read_unguarded(file, coverage)));
    outcome.unwrap_or_else(|_| Err(AudioError::undecodable())).map_err(|error| match error {
        AudioError::Unreadable(_) => error,
        _ => formats::mp4_refusal(file).unwrap_or(error),
    })
}

fn read_unguarded(file: &File, coverage: Coverage) -> Result<(Sound, Tags, String), AudioError> {
    let layout = Layout::of(file)?;
    let mut stream = Stream::open(file, &layout, true)?;
    let codec = Codec::new(stream.part())?;
    let tags = tags::read(file, &layout, stream.demuxer().metadata())?;
    let survey = Survey::of(stream, file, &layout)?;
    let mut analyzer = PcmAnalyzer::covering(survey.seconds, coverage)?;
    decode(Stream::open(file, &layout, survey.trusts_index)?, codec, &mut analyzer)?;
    Ok((analyzer.into_sound()?, tags, survey.fingerprint))
}

fn decode(mut stream: Stream, mut codec: Codec, analyzer: &mut PcmAnalyzer) -> Result<(), AudioError> {
    let (mut decoded, mut failed, mut cause) = (0, 0, None);
    let mut reached = 0.0;
    for Range { start, end } in analyzer.wanted().to_vec() {
        if start - RUN_UP_SECONDS > reached {
            stream.advance_to(start - RUN_UP_SECONDS)?;
            codec.reset();
        }
        while let Some((seconds, packet)) = stream.next_before(end)? {
            match codec.decode(stream.part(), &packet) {
                Ok((format, samples)) => {
                    decoded += 1;
                    analyzer.push(seconds, format, samples)?;
                }
                Err(error) => (failed, cause) = (failed + 1, Some(error)),
            }
        }
        reached = end;
    }
    // A player skips the odd bad packet, and so does this.
    match cause {
        Some(cause) if failed > decoded => Err(cause),
        _ if decoded == 0 => Err(AudioError::Damaged("the audio is missing".into())),
        _ => Ok(()),
    }
}
