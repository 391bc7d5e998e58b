//! The column names that are known, and what each may hold.

use std::{collections::HashMap, sync::LazyLock};

use tactus_types::{Feature, names};

/// What a column holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Field {
    Id,
    Title,
    Artist,
    Album,
    /// Both in one cell, as foobar2000 shows them.
    ArtistAndAlbum,
    Genre,
    Year,
    Location,
    Number(Feature),
    Plays,
    Skips,
    Rating,
    LastPlayed,
    LastSkipped,
    PlayedAt,
    HeardMilliseconds,
    ReasonStart,
    ReasonEnd,
    Private,
}

impl Field {
    /// The name in reports and messages.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Id => "id",
            Self::Title => "title",
            Self::Artist => "artist",
            Self::Album => "album",
            Self::ArtistAndAlbum => "artist and album",
            Self::Genre => "genre",
            Self::Year => "year",
            Self::Location => "location",
            Self::Number(feature) => feature.name(),
            Self::Plays => "plays",
            Self::Skips => "skips",
            Self::Rating => "rating",
            Self::LastPlayed => "last played",
            Self::LastSkipped => "last skipped",
            Self::PlayedAt => "time played",
            Self::HeardMilliseconds => "time heard",
            Self::ReasonStart | Self::ReasonEnd => "reason",
            Self::Private => "private",
        }
    }

    /// Whether it describes one play rather than a track.
    pub(super) fn is_of_a_play(self) -> bool {
        matches!(self, Self::PlayedAt | Self::HeardMilliseconds | Self::ReasonStart | Self::ReasonEnd | Self::Private)
    }
}

/// The unit of a duration column, where its name tells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum DurationUnit {
    Milliseconds,
    Seconds,
    Minutes,
    Unstated,
}

/// Names without spaces or punctuation, best first. A feature's own name comes before these.
const NAMES: &[(Field, &str)] = &[
    (Field::Id, "trackid spotifyid spotifytrackid songid iidc id trackuri spotifyuri uri"),
    (Field::Title, "trackname tracktitle songname songtitle title titletrackartist track song name music"),
    (Field::Title, "mastermetadatatrackname"),
    (Field::Artist, "artistnames artistname artistsname artists artist trackartist singer performer"),
    (Field::Artist, "mastermetadataalbumartistname"),
    (Field::Album, "albumname trackalbumname albumtitle album mastermetadataalbumalbumname releasename"),
    (Field::ArtistAndAlbum, "artistalbum"),
    (Field::Genre, "genres genre trackgenre artistgenres artistgenre topgenre playlistgenre generalgenre"),
    (Field::Year, "year releaseyear releasedyear albumreleasedate releasedate trackalbumreleasedate released date"),
    (Field::Location, "location path filepath file trackuri spotifyuri uri"),
    (Field::Number(Feature::Valence), "val happy happiness"),
    (Field::Number(Feature::Energy), "nrgy energylevel"),
    (Field::Number(Feature::Tempo), "tempobpm bpm beatsperminute beatsperminutebpm"),
    (Field::Number(Feature::Loudness), "loudnessdb db loud"),
    (Field::Number(Feature::Key), "initialkey keyresult camelot openkey"),
    (Field::Number(Feature::Mode), "audiomode"),
    (
        Field::Number(Feature::Duration),
        "durationms trackdurationms songdurationms durations durationsec durationseconds durationmin durationminutes \
         dur length lengthduration lengthms lengthseconds totaltime playtime time",
    ),
    (Field::Number(Feature::Danceability), "dnce dance"),
    (Field::Number(Feature::Acousticness), "acous acoustic"),
    (Field::Number(Feature::Instrumentalness), "instrumental"),
    (Field::Number(Feature::Speechiness), "spch speech"),
    (Field::Number(Feature::Popularity), "trackpopularity songpopularity pop"),
    (Field::Number(Feature::PitchMean), "f0finalsmaamean"),
    (Field::Number(Feature::PitchDeviation), "f0finalsmastddev"),
    (Field::Number(Feature::AuditoryDeviation), "audspeclengthl1normsmastddev"),
    (Field::Number(Feature::RmsDeviation), "pcmrmsenergysmastddev"),
    (Field::Number(Feature::SharpnessMean), "pcmfftmagpsysharpnesssmaamean"),
    (Field::Number(Feature::SharpnessDeviation), "pcmfftmagpsysharpnesssmastddev"),
    (Field::Number(Feature::ZeroCrossingMean), "pcmzcrsmaamean"),
    (Field::Number(Feature::ZeroCrossingDeviation), "pcmzcrsmastddev"),
    (Field::Plays, "playcount plays timesplayed djplaycount playcounter trackplaycount scrobbles listens played"),
    (Field::Skips, "skipcount skips timesskipped"),
    (Field::Rating, "myrating userrating rating stars"),
    (Field::LastPlayed, "lastplayed lastplayeddate lastplayedat playdateutc playdate"),
    (Field::LastSkipped, "lastskipped skipdate"),
    (Field::PlayedAt, "uts utctime ts endtime playedat listenedat scrobbledat timestamp datetime date time"),
    (Field::HeardMilliseconds, "msplayed"),
    (Field::ReasonStart, "reasonstart"),
    (Field::ReasonEnd, "reasonend"),
    (Field::Private, "incognitomode"),
];

/// The header that Exportify writes in each of its languages, under the names of the fields.
const EXPORTIFY: &str = include_str!("exportify.csv");

/// What serves when no better column is there, with the everyday words of players set to other languages.
const LAST_RESORTS: &[(Field, &str)] = &[
    (Field::Id, "isrc"),
    (Field::Title, "titel tracktitel titre titulo titolo nom nombre nome naam namn название タイトル 名前 标题"),
    (Field::Artist, "interpret künstler artiste artista artiest исполнитель артист アーティスト 艺术家 albumartist"),
    (Field::Album, "альбом アルバム 专辑"),
    (Field::Genre, "género genere жанр ジャンル"),
    (Field::Year, "jahr année año anno jaar år год 年"),
    (Field::Location, "speicherort ort emplacement ubicación posizione locatie localização 場所"),
    (Field::Number(Feature::Duration), "dauer zeit durée duración durata duração duur tijd время 時間"),
    (Field::Plays, "wiedergaben lectures reproducciones riproduzioni reproduções 再生回数"),
    (Field::Rating, "bewertung wertung classement valoración valutazione"),
];

/// One thing that a column's name may mean.
#[derive(Debug, Clone, Copy)]
pub(super) struct Meaning {
    pub field: Field,
    /// Of two columns for one field, the lower wins.
    pub rank: usize,
    pub unit: DurationUnit,
}

static MEANINGS: LazyLock<HashMap<String, Vec<Meaning>>> = LazyLock::new(|| {
    let listed = |list: &'static [(Field, &str)]| {
        list.iter().flat_map(|&(field, names)| names.split_whitespace().map(move |name| (field, name, unit_of(name))))
    };
    let own = Feature::ALL.map(|feature| (Field::Number(feature), feature.name(), DurationUnit::Unstated));
    let all = own.into_iter().chain(listed(NAMES)).chain(exportify()).chain(listed(LAST_RESORTS));
    let mut meanings = HashMap::<_, Vec<_>>::new();
    for (rank, (field, name, unit)) in all.enumerate() {
        meanings.entry(normalised(name)).or_default().push(Meaning { field, rank, unit });
    }
    meanings
});

fn exportify() -> impl Iterator<Item = (Field, &'static str, DurationUnit)> {
    let mut rows = EXPORTIFY.lines().map(|row| row.split(',').skip(1));
    let field = |name| NAMES.iter().map(|(field, _)| *field).find(|field| field.name() == name);
    let fields: Vec<_> = rows.next().into_iter().flatten().map(|name| field(name).expect("a field's name")).collect();
    let named = rows.flat_map(move |row| fields.clone().into_iter().zip(row));
    // The id is a URI, which also plays the track.
    let located =
        named.flat_map(|(field, name)| [Some((field, name)), (field == Field::Id).then_some((Field::Location, name))]);
    located.flatten().map(|(field, name)| (field, name, DurationUnit::Milliseconds))
}

fn unit_of(name: &str) -> DurationUnit {
    match name {
        "durations" | "durationsec" | "durationseconds" | "lengthseconds" => DurationUnit::Seconds,
        "durationmin" | "durationminutes" => DurationUnit::Minutes,
        _ if name.ends_with("ms") => DurationUnit::Milliseconds,
        _ => DurationUnit::Unstated,
    }
}

pub(super) fn meanings(normalised: &str) -> &'static [Meaning] {
    MEANINGS.get(normalised).map_or(&[], Vec::as_slice)
}

pub(super) fn normalised(name: &str) -> String {
    names::fold(name).replace(' ', "")
}
