//! Opening exports, and telling the usable from the rest.

use std::{
    cmp::Reverse,
    fmt, io,
    path::{Path, PathBuf},
};

use age::{DecryptError, x25519::Identity};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use tactus_study::{
    Design,
    export::{Export, Format},
};

use super::first_format::{self, Prediction, Predictions};
use crate::folder::{file_name, read_up_to};

/// Twice what a participant with the most tasks can send.
const MAX_EXPORT_BYTES: usize = 16 << 20;
const AGE_MAGIC: &[u8] = b"age-encryption.org/";

/// A file that was left out of the results.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct SetAside {
    /// Its name.
    pub file: String,
    /// The kind of trouble.
    pub problem: Problem,
    /// The trouble, in words.
    pub cause: String,
}

/// Why a file was left out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Problem {
    /// Another file is the same participant's, and no older.
    Duplicate,
    /// It was changed or cut short.
    Damaged,
    /// It is not an export of this study.
    Foreign,
    /// It is simulated, and real exports have arrived.
    Rehearsal,
}

impl fmt::Display for SetAside {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let problem = format!("{:?}", self.problem).to_lowercase();
        write!(formatter, "{}: {problem}: {}", self.file, self.cause)
    }
}

/// An export, and its predictions if it is of format 1.
type Opened = (Export, Option<Vec<Prediction>>);

/// What a folder of exports holds.
pub(super) struct Inbox {
    /// Each participant's latest export, in the order of their pseudonyms.
    pub exports: Vec<Export>,
    /// The rest of those that are of format 1.
    pub predictions: Predictions,
    pub set_aside: Vec<SetAside>,
}

pub(super) fn read(paths: &[PathBuf], design: &Design, key: &Identity) -> Inbox {
    let (mut opened, mut set_aside): (Vec<_>, Vec<_>) = paths.par_iter().partition_map(|path| {
        let file = file_name(path);
        match open(path, design, key) {
            Ok((export, predictions)) => rayon::iter::Either::Left((file, export, predictions)),
            Err((problem, cause)) => rayon::iter::Either::Right(SetAside { file, problem, cause }),
        }
    });
    opened.sort_by_cached_key(|(file, export, _)| {
        // Of two copies, the original has the name that the phone gave it, or else the shorter one.
        let renamed = !file.contains(export.pseudonym.as_str());
        (export.pseudonym.clone(), Reverse(export.edition), renamed, file.len())
    });
    let any_real = opened.iter().any(|(_, export, _)| !export.simulated);
    let mut kept: Vec<(String, Export)> = Vec::new();
    let mut predictions = Predictions::new();
    for (file, export, own_predictions) in opened {
        let (problem, cause) = match kept.last().filter(|(_, other)| other.pseudonym == export.pseudonym) {
            _ if any_real && export.simulated => (Problem::Rehearsal, "it is simulated, unlike other files".into()),
            Some((name, other)) if *other == export => (Problem::Duplicate, format!("it is the same as “{name}”")),
            Some((name, other)) if other.edition > export.edition => {
                (Problem::Duplicate, format!("“{name}” is the same participant's later export"))
            }
            Some((name, _)) => {
                (Problem::Duplicate, format!("“{name}” has the same pseudonym but other records; ask which is right"))
            }
            None => {
                predictions.extend(own_predictions.map(|own| (export.pseudonym.clone(), own)));
                kept.push((file, export));
                continue;
            }
        };
        set_aside.push(SetAside { file, problem, cause });
    }
    set_aside.sort_by(|one, other| one.file.cmp(&other.file));
    Inbox { exports: kept.into_iter().map(|(_, export)| export).collect(), predictions, set_aside }
}

fn open(path: &Path, design: &Design, key: &Identity) -> Result<Opened, (Problem, String)> {
    let foreign = |cause: &str| (Problem::Foreign, cause.to_owned());
    if !path.is_file() {
        return Err(foreign("it is not a file; exports in a folder must be moved out of it"));
    }
    let sealed = read_up_to(path, MAX_EXPORT_BYTES).map_err(|error| match error.kind() {
        io::ErrorKind::FileTooLarge => foreign(&error.to_string()),
        _ => (Problem::Damaged, format!("it cannot be read: {error}")),
    })?;
    if !sealed.iter().zip(AGE_MAGIC).all(|(found, expected)| found == expected) {
        return Err(foreign("it is not a binary age file"));
    }
    let json = age::decrypt(key, &sealed).map_err(|error| match error {
        DecryptError::NoMatchingKeys => foreign("it is encrypted to another key"),
        _ => (Problem::Damaged, "it was changed or cut short; ask for it again".into()),
    })?;
    let export: Export = serde_json::from_slice(&json).map_err(|error| unreadable(&json, &error))?;
    if export.study != design.id {
        return Err(foreign("it is from a study with another id"));
    }
    let predictions = (export.format == Format::V1).then(|| first_format::read(&json)).transpose();
    Ok((export, predictions.map_err(|error| unreadable(&json, &error))?))
}

fn unreadable(json: &[u8], error: &serde_json::Error) -> (Problem, String) {
    #[derive(Deserialize)]
    struct Header<T> {
        format: T,
    }

    if serde_json::from_slice::<Header<Format>>(json).is_ok() {
        return (Problem::Damaged, format!("line {} of its contents is not valid", error.line()));
    }
    let newer =
        serde_json::from_slice(json).is_ok_and(|Header::<String> { format }| format.starts_with(Format::FAMILY));
    let cause = if newer { "a newer Tactus wrote it; upgrade Tactus" } else { "it does not hold a Tactus export" };
    (Problem::Foreign, cause.into())
}
