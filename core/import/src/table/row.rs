//! Reading one row's cells.

use csv::StringRecord;
use tactus_types::{Feature, Track};

use super::{
    cells::{self, Cell},
    columns::Columns,
    vocabulary::{DurationUnit, Field},
};
use crate::{history::Counts, text};

/// An unreadable cell is quoted up to this many letters.
const QUOTED_LETTERS: usize = 40;

/// A row whose bare numbers wait for the whole table to show their scale. NaN marks those that it lacks.
pub(super) struct Row {
    pub line: u64,
    pub track: Track,
    pub bare: [f32; Feature::ALL.len()],
    pub tally: Option<Box<Tally>>,
}

/// A row's counts, with the rating and the dates that wait for the whole table too.
#[derive(Default)]
pub(super) struct Tally {
    pub counts: Counts,
    pub rating: Option<Cell>,
    pub last_played: String,
    pub last_skipped: String,
}

/// Whether a row is worthless without this feature. These two give a track its emotion; any other costs only its cell.
pub(super) fn is_essential(feature: Feature) -> bool {
    matches!(feature, Feature::Valence | Feature::Energy)
}

impl Row {
    /// Fails with the cause if the row gives no track. The causes of cells that are left out go to `unread`.
    pub(super) fn read(
        line: u64,
        columns: &Columns,
        cells: &StringRecord,
        unread: &mut Vec<String>,
    ) -> Result<Self, String> {
        let mut row = Self { line, track: Track::default(), bare: [f32::NAN; Feature::ALL.len()], tally: None };
        for &(field, column) in &columns.fields {
            match (field, row.set(field, text::unpadded(cells.get(column).unwrap_or_default()), columns.duration_unit))
            {
                (Field::Number(feature), Err(cause)) if is_essential(feature) => return Err(cause),
                (_, result) => unread.extend(result.err()),
            }
        }
        if row.track.id.is_empty() {
            row.track.id = made_up_id(&row.track, columns, cells).ok_or("has neither an id nor a title")?;
        }
        row.track.validate().map_err(|error| error.0)?;
        Ok(row)
    }

    fn set(&mut self, field: Field, text: &str, unit: DurationUnit) -> Result<(), String> {
        let unreadable =
            || format!("cannot read {:?} as {}", text.chars().take(QUOTED_LETTERS).collect::<String>(), field.name());
        let count = || cells::count(text).filter(|&count| count <= Counts::MOST).ok_or_else(unreadable);
        let track = &mut self.track;
        match field {
            // An empty cell in this column says that skips are counted, and that there were none.
            Field::Skips if cells::is_absent(text) => self.tally().counts.skips = Some(0),
            _ if text.is_empty() => {}
            Field::Title => track.title = Some(text.into()),
            Field::Artist => track.artist = names(text, &[';']),
            Field::Album => track.album = Some(text.into()),
            Field::ArtistAndAlbum => {
                let (artist, album) =
                    text.split_once(" - ").map_or((text, None), |(artist, album)| (artist, Some(album)));
                track.artist = track.artist.take().or_else(|| names(artist, &[';']));
                track.album = track.album.take().or(album.map(Into::into));
            }
            Field::Location => track.location = Some(posix_path(text).unwrap_or_else(|| text.into())),
            Field::Number(feature) => {
                self.set_number(feature, text, cells::parse(feature, unit, text).ok_or_else(unreadable)?)?
            }
            _ if cells::is_absent(text) => {}
            Field::Id => track.id = whole_number(text).unwrap_or(text).into(),
            Field::Genre => track.genre = names(text, &[';', ',']),
            // Spotify writes 0000 for none.
            Field::Year if text.trim_start_matches('0').is_empty() || text.starts_with("0000") => {}
            Field::Year => track.year = Some(cells::year(text).ok_or_else(unreadable)?),
            Field::Plays => self.tally().counts.plays = count()?,
            Field::Skips => self.tally().counts.skips = Some(count()?),
            Field::Rating => self.tally().rating = Some(cells::rating(text).ok_or_else(unreadable)?),
            Field::LastPlayed => self.tally().last_played = text.into(),
            Field::LastSkipped => self.tally().last_skipped = text.into(),
            Field::PlayedAt | Field::HeardMilliseconds | Field::ReasonStart | Field::ReasonEnd | Field::Private => {}
        }
        Ok(())
    }

    fn set_number(&mut self, feature: Feature, text: &str, cell: Cell) -> Result<(), String> {
        match cell {
            Cell::Absent => {}
            Cell::Bare(value) => self.bare[feature as usize] = value,
            Cell::Exact(value) => self.track.features.set(feature, value).map_err(|error| error.0)?,
        }
        if let (Feature::Key, Cell::Exact(_)) = (feature, cell)
            && let Some((_, Some(mode))) = cells::key(&text.to_lowercase())
        {
            self.bare[Feature::Mode as usize] = mode;
        }
        Ok(())
    }

    fn tally(&mut self) -> &mut Tally {
        self.tally.get_or_insert_default()
    }
}

/// The path, or else the names. Stores hold these ids, so they keep the cells' own spelling.
fn made_up_id(track: &Track, columns: &Columns, cells: &StringRecord) -> Option<String> {
    let written = |field| Some(columns.cell(field, cells).trim()).filter(|text| !text.is_empty());
    let title = track.title.clone()?;
    if let Some(location) = written(Field::Location) {
        return Some(location.into());
    }
    let artist = written(Field::Artist).map(|text| python_list(text, ", ").unwrap_or_else(|| text.into()));
    let parts = [artist.or_else(|| track.artist.clone()), track.album.clone(), Some(title)];
    Some(parts.into_iter().flatten().collect::<Vec<_>>().join(" - "))
}

/// Data frames write the id 874 as `874.0`, and spreadsheets then as `874,0`.
fn whole_number(text: &str) -> Option<&str> {
    text.strip_suffix(".0").or(text.strip_suffix(",0")).filter(|digits| digits.parse::<u64>().is_ok())
}

/// Artists or genres, joined as a [`Track`] holds them. Exportify writes a comma within a name as `\,`.
fn names(text: &str, separators: &[char]) -> Option<String> {
    let list = python_list(text, ";").unwrap_or_else(|| text.replace("\\,", ","));
    let names = list.split(separators).map(str::trim).filter(|name| !["", "[]"].contains(name));
    Some(names.collect::<Vec<_>>().join("; ")).filter(|names| !names.is_empty())
}

/// Several Kaggle tables write artists as `['One', "Other's"]`.
fn python_list(text: &str, joint: &str) -> Option<String> {
    const QUOTES: [char; 2] = ['\'', '"'];
    let names = text.strip_prefix('[')?.strip_prefix(QUOTES)?.strip_suffix(']')?.strip_suffix(QUOTES)?;
    Some(["', '", "', \"", "\", '", "\", \""].iter().fold(names.into(), |names: String, gap| names.replace(gap, joint)))
}

/// iTunes on a Mac writes `Disk:folder:file.m4a`, with a slash where the real name has a colon.
fn posix_path(text: &str) -> Option<String> {
    let (disk, path) = text.split_once(':')?;
    let is_uri = disk.bytes().all(|letter| letter.is_ascii_lowercase());
    let is_classic = !is_uri && !disk.contains('/') && !text.contains('\\') && path.rsplit_once(':')?.1.contains('.');
    let swapped = text.chars().map(|letter| match letter {
        ':' => '/',
        '/' => ':',
        _ => letter,
    });
    is_classic.then(|| "/Volumes/".chars().chain(swapped).collect())
}
