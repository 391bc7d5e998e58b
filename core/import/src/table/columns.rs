//! The column names that are known, and what each holds.

use tactus_types::Feature;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Field {
    Id,
    Title,
    Artist,
    Album,
    Genre,
    Year,
    Location,
    Number(Feature),
}

/// The unit of a duration column, where its name tells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum DurationUnit {
    Milliseconds,
    Seconds,
    Minutes,
    Unstated,
}

/// Names in lower case, without spaces or punctuation, best first. A feature's own name comes before these.
const NAMES: &[(Field, &str)] = &[
    (Field::Id, "trackid spotifyid spotifytrackid songid iidc id trackuri spotifyuri uri isrc"),
    (Field::Title, "trackname tracktitle songname songtitle title track song name music"),
    (Field::Artist, "artistnames artistname artistsname artists artist trackartist singer performer"),
    (Field::Album, "albumname trackalbumname albumtitle album"),
    (Field::Genre, "genres genre trackgenre artistgenres artistgenre topgenre playlistgenre"),
    (Field::Year, "year releaseyear releasedyear albumreleasedate releasedate trackalbumreleasedate released"),
    (Field::Location, "location path filepath file trackuri spotifyuri uri"),
    (Field::Number(Feature::Valence), "val happy happiness"),
    (Field::Number(Feature::Energy), "nrgy"),
    (Field::Number(Feature::Tempo), "tempobpm bpm beatsperminute beatsperminutebpm"),
    (Field::Number(Feature::Loudness), "loudnessdb db loud"),
    (Field::Number(Feature::Key), "camelot"),
    (Field::Number(Feature::Mode), "audiomode"),
    (
        Field::Number(Feature::Duration),
        "durationms trackdurationms songdurationms durations durationsec durationseconds durationmin durationminutes \
         dur length lengthduration",
    ),
    (Field::Number(Feature::Danceability), "dnce dance"),
    (Field::Number(Feature::Acousticness), "acous acoustic"),
    (Field::Number(Feature::Instrumentalness), "instrumental"),
    (Field::Number(Feature::Speechiness), "spch speech"),
    (Field::Number(Feature::Popularity), "trackpopularity songpopularity pop"),
    (Field::Number(Feature::Harmony), ""),
    (Field::Number(Feature::Rhythm), ""),
    (Field::Number(Feature::PitchMean), "f0finalsmaamean"),
    (Field::Number(Feature::PitchDeviation), "f0finalsmastddev"),
    (Field::Number(Feature::AuditoryDeviation), "audspeclengthl1normsmastddev"),
    (Field::Number(Feature::RmsDeviation), "pcmrmsenergysmastddev"),
    (Field::Number(Feature::SharpnessMean), "pcmfftmagpsysharpnesssmaamean"),
    (Field::Number(Feature::SharpnessDeviation), "pcmfftmagpsysharpnesssmastddev"),
    (Field::Number(Feature::ZeroCrossingMean), "pcmzcrsmaamean"),
    (Field::Number(Feature::ZeroCrossingDeviation), "pcmzcrsmastddev"),
];

/// Which column holds each field.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Columns {
    pub fields: Vec<(Field, usize)>,
    pub duration_unit: DurationUnit,
}

impl Columns {
    pub(super) fn named<'a>(header: impl Iterator<Item = &'a str>) -> Self {
        let header: Vec<String> = header.map(normalised).collect();
        let column_of = |&(field, names): &(Field, &str)| {
            let own_name = if let Field::Number(feature) = field { normalised(feature.name()) } else { String::new() };
            let mut names = own_name.split_whitespace().chain(names.split_whitespace());
            Some((field, names.find_map(|name| header.iter().position(|column| column == name))?))
        };
        let fields: Vec<_> = NAMES.iter().filter_map(column_of).collect();
        let duration = fields.iter().find(|(field, _)| *field == Field::Number(Feature::Duration));
        let duration_unit = match duration.map_or("", |(_, column)| &header[*column]) {
            "durations" | "durationsec" | "durationseconds" => DurationUnit::Seconds,
            "durationmin" | "durationminutes" => DurationUnit::Minutes,
            name if name.ends_with("ms") => DurationUnit::Milliseconds,
            _ => DurationUnit::Unstated,
        };
        Self { fields, duration_unit }
    }

    /// Whether these columns can be a table's header rather than a title above it.
    pub(super) fn identify_tracks(&self) -> bool {
        self.fields.iter().any(|(field, _)| matches!(field, Field::Id | Field::Title))
            && self.fields.iter().any(|(_, column)| *column != self.fields[0].1)
    }
}

fn normalised(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
