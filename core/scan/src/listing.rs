//! Finding the audio files under a folder.

use std::{
    collections::{BTreeMap, HashSet},
    fmt::Write,
    fs::Metadata,
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering},
    time::UNIX_EPOCH,
};

use tactus_audio::Tags;
use walkdir::{DirEntry, WalkDir};

use crate::{Entry, Skipped};

/// Those from `ape` on have no decoder here. They are tried so that they are listed with that cause.
const EXTENSIONS: [&str; 46] = [
    "mp3", "mp2", "mp1", "mpga", "m4a", "m4b", "m4r", "mp4", "aac", "flac", "ogg", "oga", "opus", "wav", "wave",
    "rf64", "bwf", "aif", "aiff", "aifc", "webm", "weba", "mka", "ape", "wv", "wma", "mpc", "m4p", "aax", "dsf", "dff",
    "caf", "spx", "amr", "awb", "3ga", "tta", "tak", "ac3", "dts", "w64", "au", "ra", "mid", "midi", "xm",
];

#[derive(Default)]
pub(crate) struct Listing {
    pub files: Vec<(PathBuf, Entry)>,
    /// Folders and links that could not be entered. What was known beneath them is not taken for deleted.
    pub unreachable: Vec<Skipped>,
    /// Files that a listener may take for music, and that are not read.
    pub passed_over: Vec<Skipped>,
    /// How many other files there are, for each extension.
    pub not_audio: BTreeMap<String, usize>,
    /// The folders at which another drive is mounted.
    pub drives: Vec<String>,
}

impl Listing {
    /// Lists a canonical `root`, in order of name. It stops early, incomplete, once `cancel` is set.
    pub(crate) fn of(root: &Path, cancel: &AtomicBool) -> Self {
        let mut listing = Self::default();
        let mut linked = HashSet::new();
        let mut unread = Vec::new();
        let walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter().filter_entry(|entry| {
            let is_wanted = !is_hidden(entry) && (entry.file_type().is_dir() || is_audio(entry.path()));
            if entry.depth() > 0 && !is_wanted {
                unread.push(entry.path().to_owned());
            }
            entry.depth() == 0 || (is_wanted && is_reached_once(entry, root, &mut linked))
        });
        for found in walk.take_while(|_| !cancel.load(Ordering::Relaxed)) {
            match found.and_then(|entry| Ok((entry.metadata()?, entry.into_path()))) {
                Ok((metadata, path)) if metadata.is_dir() => {
                    listing.drives.extend(is_mount_point(&path, &metadata).then(|| id_of(&path)));
                }
                Ok((metadata, path)) => listing.files.push((path.clone(), entry_of(&path, &metadata))),
                // Without an I/O error it is a loop, whose files are listed anyway.
                Err(error) => listing.unreachable.extend(error.io_error().map(|cause| Skipped {
                    file: id_of(error.path().unwrap_or(root)),
                    cause: format!("cannot be read: {cause}"),
                })),
            }
        }
        let inside = unread.iter().flat_map(|path| WalkDir::new(path).follow_root_links(false)).flatten();
        let files = inside.take_while(|_| !cancel.load(Ordering::Relaxed)).filter(|entry| !entry.file_type().is_dir());
        files.for_each(|file| listing.pass_over(file.path()));
        listing
    }

    fn pass_over(&mut self, file: &Path) {
        let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        // macOS leaves a "._" file of attributes beside each file that it copies to a card.
        let is_attributes = file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"));
        let cause = match extension.as_str() {
            _ if is_attributes => return *self.not_audio.entry(String::new()).or_default() += 1,
            "cue" => "unsupported: cue sheets are not read, so each audio file is one track",
            _ if is_audio(file) => "hidden: its name, or its folder's, begins with a dot",
            _ => return *self.not_audio.entry(extension).or_default() += 1,
        };
        self.passed_over.push(Skipped { file: id_of(file), cause: cause.into() });
    }
}

/// Hidden names are waste bins, caches and old versions. But "...And Justice" is an album, and ".38 Special" a band.
fn is_hidden(entry: &DirEntry) -> bool {
    !matches!(entry.file_name().as_encoded_bytes(), [b'.', b'.' | b' ' | b'0'..=b'9', ..])
        && entry.file_name().as_encoded_bytes().starts_with(b".")
}

fn is_audio(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// A link counts only if it leads to something that the walk reaches in no other way.
fn is_reached_once(entry: &DirEntry, root: &Path, linked: &mut HashSet<PathBuf>) -> bool {
    let is_new = |target: PathBuf| {
        let seen = target.starts_with(root) || root.starts_with(&target);
        !seen && !target.ancestors().any(|folder| linked.contains(folder)) && linked.insert(target)
    };
    !entry.path_is_symlink() || entry.path().canonicalize().is_ok_and(is_new)
}

fn entry_of(path: &Path, metadata: &Metadata) -> Entry {
    let modified = metadata.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok()).unwrap_or_default();
    Entry {
        id: id_of(path),
        location: Some(path.to_str().map_or_else(|| file_uri(path), str::to_owned)),
        stamp: format!("{}@{}", metadata.len(), modified.as_nanos()),
        tags: Tags { title: path.file_stem().map(|stem| stem.to_string_lossy().into()), ..Tags::default() },
    }
}

/// The path, with bytes that are not UTF-8 written as `\xNN`, so that no two names meet.
pub(crate) fn id_of(path: &Path) -> String {
    let mut id = String::new();
    for chunk in path.as_os_str().as_encoded_bytes().utf8_chunks() {
        let _ = write!(id, "{}{}", chunk.valid(), chunk.invalid().escape_ascii());
    }
    id
}

/// An absolute path as a `file:` URI, which can hold the names that a line of text cannot.
pub fn file_uri(path: &Path) -> String {
    let encode = |&byte: &u8| match byte {
        b'/' | b'.' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => char::from(byte).into(),
        _ => format!("%{byte:02X}"),
    };
    format!("file://{}", path.as_os_str().as_encoded_bytes().iter().map(encode).collect::<String>())
}

#[cfg(unix)]
fn is_mount_point(path: &Path, metadata: &Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    path.parent().and_then(|parent| parent.metadata().ok()).is_some_and(|parent| parent.dev() != metadata.dev())
}

/// Elsewhere a drive is a root of its own, and a missing root fails the scan.
#[cfg(not(unix))]
fn is_mount_point(_: &Path, _: &Metadata) -> bool {
    false
}
