//! Audio that cannot be in a pool.

use std::{fs::File, path::Path};

use symphonia::core::{
    codecs::audio::well_known::CODEC_ID_OPUS,
    formats::{TrackType, probe::Hint},
    io::MediaSourceStream,
};

/// Whether a file holds Opus, whatever its name. A phone decodes that itself, and so gives it another fingerprint.
pub fn is_opus(path: &Path) -> bool {
    let codec = || {
        let source = MediaSourceStream::new(Box::new(File::open(path).ok()?), Default::default());
        let probe = symphonia::default::get_probe();
        let reader = probe.probe(&Hint::new(), source, Default::default(), Default::default()).ok()?;
        Some(reader.default_track(TrackType::Audio)?.codec_params.as_ref()?.audio()?.codec)
    };
    codec() == Some(CODEC_ID_OPUS)
}
