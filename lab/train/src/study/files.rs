//! The JSON and NumPy files of a study's folder.

use std::{collections::BTreeMap, fs, path::Path};

use anyhow::{Context, Result, bail, ensure};
use npyz::{NpyFile, Order};
use serde::de::DeserializeOwned;

/// About half a million records' minutes.
const LARGEST_FILE_BYTES: u64 = 512 << 20;

fn bytes(folder: &Path, name: &str) -> Result<Vec<u8>> {
    let path = folder.join(name);
    let read = || -> Result<_> {
        ensure!(fs::metadata(&path)?.len() <= LARGEST_FILE_BYTES, "it is over {} MiB", LARGEST_FILE_BYTES >> 20);
        Ok(fs::read(&path)?)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// An object keyed by record id.
pub(super) fn json<T: DeserializeOwned>(folder: &Path, name: &str) -> Result<BTreeMap<usize, T>> {
    let bytes = bytes(folder, name)?;
    serde_json::from_str(&encoding_rs::UTF_8.decode(&bytes).0)
        .with_context(|| format!("{name} is not in the study's layout"))
}

/// A NumPy array's shape, and its numbers in row-major order.
pub(super) fn npy(folder: &Path, name: &str) -> Result<(Vec<usize>, Vec<f64>)> {
    let bytes = bytes(folder, name)?;
    let parse = || -> Result<_> {
        let file = NpyFile::new(&bytes[..])?;
        ensure!(file.order() == Order::C, "it is in Fortran order; save it with numpy.ascontiguousarray");
        ensure!(file.len() <= bytes.len() as u64, "it is shorter than its header says");
        let shape = file.shape().iter().map(|&length| length as usize).collect();
        let numbers = match file.dtype().descr().trim_matches(['\'', '<', '>']) {
            "f8" => file.into_vec::<f64>()?,
            "f4" => file.into_vec::<f32>()?.into_iter().map(f64::from).collect(),
            "i8" => file.into_vec::<i64>()?.into_iter().map(|number| number as f64).collect(),
            "i4" => file.into_vec::<i32>()?.into_iter().map(f64::from).collect(),
            other => bail!("it holds {other}, not 32- or 64-bit numbers"),
        };
        Ok((shape, numbers))
    };
    parse().with_context(|| format!("cannot read {name} as a NumPy array"))
}
