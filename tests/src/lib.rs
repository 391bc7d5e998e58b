//! Tests across crates and processes, and what every crate's tests share.

use std::{
    io::{Write, stderr},
    path::{Path, PathBuf},
};

/// A path under `../shared`, beside the checkout. Without that folder, the calling test is [skipped](skip).
///
/// The folder holds other people's data, which is not ours to commit. If it is there, it must be whole.
pub fn shared(path: &str) -> Option<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared");
    if !folder.exists() {
        skip("../shared is absent");
        return None;
    }
    Some(folder.join(path))
}

/// Says that the calling test cannot run here. With `CI` set, that fails it.
pub fn skip(cause: &str) {
    assert!(std::env::var_os("CI").is_none(), "this test must run in CI, but {cause}");
    // The test runner would swallow `eprintln!` from a test that passes.
    _ = writeln!(stderr(), "skipped {}: {cause}", std::thread::current().name().unwrap_or("a test"));
}

/// A 16-bit mono WAV file with a title.
pub fn wav(samples: &[f32], rate: u32, title: &str) -> Vec<u8> {
    let chunk = |id: &[u8], parts: &[&[u8]]| {
        let body = parts.concat();
        [id, &(body.len() as u32).to_le_bytes(), &body, &[0][..body.len() % 2]].concat()
    };
    let format = chunk(b"fmt ", &[&[1, 0, 1, 0], &rate.to_le_bytes(), &(2 * rate).to_le_bytes(), &[2, 0, 16, 0]]);
    let tags = chunk(b"LIST", &[b"INFO", &chunk(b"INAM", &[title.as_bytes(), &[0]])]);
    let data: Vec<u8> = samples.iter().flat_map(|sample| ((sample * 32_767.0) as i16).to_le_bytes()).collect();
    chunk(b"RIFF", &[b"WAVE", &format, &tags, &chunk(b"data", &[&data])])
}
