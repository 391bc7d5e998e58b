//! Beginning a study, and giving it a pool.

use std::{
    collections::BTreeMap,
    fs::{self, OpenOptions},
    io::Write,
    path::Path,
};

use age::{secrecy::ExposeSecret, x25519::Identity};
use anyhow::{Context, Result, ensure};
use jiff::{ToSpan, civil::Date};
use minijinja::{Environment, context};
use serde::Deserialize;
use tactus_study::Design;

use crate::Folder;

/// A study to start from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Template {
    /// The MUMR paper's: five arms, compared on ratings.
    Paper,
    /// Picking to calm against picking with no goal, compared on the change in arousal.
    Calming,
}

impl Folder {
    /// Writes a week's study from `first_day`, and a new private key. It overwrites neither.
    pub fn init(&self, template: Template, first_day: Date) -> Result<()> {
        for path in [self.key_file(), self.study_file()] {
            ensure!(!path.exists(), "{} already exists, and was left as it is; use another folder", path.display());
        }
        #[expect(deprecated, reason = "see `tactus_study::PublicKey`")]
        let key = Identity::generate();
        let public_key = key.to_public().to_string();
        let blanks = context! {
            id => format!("study-{}", &public_key[public_key.len() - 10..]),
            public_key => public_key.as_str(),
            first_day => first_day.to_string(),
            last_day => first_day.checked_add(6.days())?.to_string(),
            calming => template == Template::Calming,
        };
        let study = Environment::new().render_str(include_str!("../templates/study.toml.jinja"), blanks)? + "\n";
        let secret = format!(
            "# Opens this study's exports. Keep it to yourself, and back it up: it cannot be made again.\n\
             # public key: {public_key}\n{}\n",
            key.to_string().expose_secret()
        );
        fs::create_dir_all(self.exports()).with_context(|| format!("cannot create {}", self.exports().display()))?;
        // The key goes first, so that no study file can exist whose exports nobody can open.
        create(&self.key_file(), &secret, 0o600)?;
        create(&self.study_file(), &study, 0o644)
    }

    /// Appends a pool of names and fingerprints to a study that has none. Of names with the same audio, the first stays.
    /// Returns how many tracks the pool has.
    pub fn add_pool(&self, tracks: impl IntoIterator<Item = (String, String)>) -> Result<usize> {
        let (text, design) = self.design()?;
        ensure!(design.pool.is_empty(), "the study already has a pool; delete its [pool] table to make another");
        let mut names = BTreeMap::new();
        for (name, fingerprint) in tracks {
            names.entry(fingerprint).or_insert(name);
        }
        ensure!(!names.is_empty(), "there is no audio to put in the pool");
        let pool: BTreeMap<_, _> = names.iter().map(|(fingerprint, name)| (name, fingerprint)).collect();
        let table = toml::to_string(&pool)?;
        let addition = format!(
            "\n# Each track's name in the results, which you may change, and its audio's hash.\n[pool]\n{table}"
        );
        Design::parse(&(text + &addition)).context("the pool does not fit in the study file")?;
        let written = OpenOptions::new()
            .append(true)
            .open(self.study_file())
            .and_then(|mut file| file.write_all(addition.as_bytes()));
        written.with_context(|| format!("cannot write {}", self.study_file().display()))?;
        Ok(pool.len())
    }
}

fn create(path: &Path, text: &str, #[cfg_attr(not(unix), expect(unused))] mode: u32) -> Result<()> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, mode);
    let file = options.write(true).create_new(true).open(path);
    file.and_then(|mut file| file.write_all(text.as_bytes()).and_then(|()| file.sync_all()))
        .with_context(|| format!("cannot write {}", path.display()))
}
