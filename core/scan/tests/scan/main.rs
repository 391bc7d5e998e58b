//! Scans of real folders into a real store.

mod folders;
mod hosts;
mod orders;

use std::{
    fs,
    path::{Path, PathBuf},
};

use tactus_engine::{Engine, Options, Report};
use tactus_scan::{FolderOptions, Summary, scan_folder};
use tactus_types::Feedback;
use tempfile::TempDir;

/// A second of a sawtooth, as an AIFF file. Each `song` has its own pitch.
fn audio(song: u8, title: &str) -> Vec<u8> {
    tagged(song, title, "")
}

fn tagged(song: u8, title: &str, artist: &str) -> Vec<u8> {
    let chunk =
        |id: &[u8], body: &[u8]| [id, &(body.len() as u32).to_be_bytes(), body, &[0][..body.len() % 2]].concat();
    let mono_8000_frames_of_8_bits_at_8_khz = [0, 1, 0, 0, 0x1f, 0x40, 0, 8, 0x40, 0x0b, 0xfa, 0, 0, 0, 0, 0, 0, 0];
    let samples = (0..8_000).map(|index: u32| (index * u32::from(song)) as u8);
    let tag = |id: &[u8], text: &str| if text.is_empty() { Vec::new() } else { chunk(id, text.as_bytes()) };
    let tags = [tag(b"NAME", title), tag(b"AUTH", artist)].concat();
    let sound = chunk(b"SSND", &[0; 8].into_iter().chain(samples).collect::<Vec<u8>>());
    chunk(b"FORM", &[&b"AIFF"[..], &chunk(b"COMM", &mono_8000_frames_of_8_bits_at_8_khz), &tags, &sound].concat())
}

struct Library {
    engine: Engine,
    root: PathBuf,
    _folder: TempDir,
}

impl Library {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().canonicalize().unwrap().join("music");
        fs::create_dir(&root).unwrap();
        Self { engine: Engine::in_memory(Options::default()).unwrap(), root, _folder: folder }
    }

    fn write(&self, name: impl AsRef<Path>, bytes: &[u8]) {
        let path = self.root.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    fn rename(&self, from: &str, to: &str) {
        fs::rename(self.root.join(from), self.root.join(to)).unwrap();
    }

    fn id(&self, name: &str) -> String {
        self.root.join(name).to_str().unwrap().into()
    }

    fn scan(&self) -> Summary {
        scan_folder(&self.engine, &self.root, FolderOptions::default(), |_| ()).unwrap()
    }

    fn titles(&self) -> Vec<String> {
        let mut titles: Vec<_> = self.engine.tracks().unwrap().into_iter().filter_map(|row| row.track.title).collect();
        titles.sort();
        titles
    }

    fn listen(&self, id: &str) {
        self.engine.feedback(&Report::new(id, Feedback::Finish, "2026-05-04T08:30:00Z".parse().unwrap())).unwrap();
    }

    fn listened(&self) -> Vec<String> {
        self.engine.history(None).unwrap().into_iter().map(|listen| listen.id).collect()
    }
}
