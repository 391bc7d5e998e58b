//! Which tracks belong to an album, an artist, a genre or a folder.

use tactus_types::{Group, GroupKind, names::Name};

use super::{Library, Row, register::Register};
use crate::traits::{Trait, genre_words};

const SEPARATORS: [char; 2] = ['/', '\\'];

pub(super) fn folder_of(location: &str) -> Option<&str> {
    location.rsplit_once(SEPARATORS).map(|(folder, _)| folder)
}

impl Library {
    /// For each row, whether it is in any of the groups.
    pub(crate) fn members(&self, groups: &[Group]) -> Vec<bool> {
        let mut members = vec![false; self.rows.len()];
        for Group { kind, name } in groups {
            let mut mark = |numbers: Vec<bool>, number_of: fn(&Row) -> u32| {
                members
                    .iter_mut()
                    .zip(&self.rows)
                    .for_each(|(member, row)| *member |= numbers[number_of(row) as usize]);
            };
            match kind {
                GroupKind::Artist => mark(having_all(&self.credits, &Trait::of_credit(name)), |row| row.credit),
                GroupKind::Genre => {
                    let words: Vec<_> = genre_words(name).iter().map(|word| Trait::genre(word)).collect();
                    mark(having_all(&self.tags, &words), |row| row.tag);
                    mark(having_all(&self.tags, &[Trait::genre(name)]), |row| row.tag);
                }
                GroupKind::Folder => {
                    let is_inside = |folder: &Option<Box<str>>| {
                        let rest =
                            folder.as_ref().and_then(|folder| folder.strip_prefix(name.trim_end_matches(SEPARATORS)));
                        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(SEPARATORS))
                    };
                    mark(self.folders.iter().map(is_inside).collect(), |row| row.folder);
                }
                GroupKind::Album => self.mark_album(name, &mut members),
            }
        }
        members
    }

    /// A title alone covers every artist's album of that name, and "Artist - Title" only one's.
    fn mark_album(&self, name: &str, members: &mut [bool]) {
        let title = Some(Name::of(name));
        let credited = name
            .split_once(" - ")
            .map(|(credit, title)| Trait::album(Name::of(title), Trait::of_credit(credit).first()));
        for (member, details) in members.iter_mut().zip(&self.details) {
            *member |= details.album_title == title || (credited.is_some() && details.album == credited);
        }
    }
}

fn having_all(register: &Register<Box<[Trait]>>, wanted: &[Trait]) -> Vec<bool> {
    let has_all = |traits: &[Trait]| wanted.iter().all(|one| traits.iter().any(|other| other.name == one.name));
    register.iter().map(|traits| !wanted.is_empty() && has_all(traits)).collect()
}
