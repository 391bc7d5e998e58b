//! Listening histories from other players.

use std::{fs::File, sync::Arc};

use tactus_engine::{Clock, Engine, ImportedHistory, LeftOut, PastImport, Source};
use tactus_types::Moment;

use crate::wire::UnixTime;

structs! {
    struct LeftOutRecords as "LeftOut" { cause: LeftOut, records: usize }
}

cases! {
    Enum LeftOut as "LeftOutCause" { Known, Repeated, NoVerdict, NeverPlayed, Private, NotMusic, Unnamed, Unreadable }
    Enum Source as "HistorySource" { Spotify, SpotifyAccount, Lastfm, Listenbrainz, Rockbox, Itunes, Table }
}

outgoing! {
    ImportedHistory as "ImportedHistory" |it| {
        import_id, source, imported, unmatched, replaced, has_skips,
        left_out: it.left_out.into_iter().map(|(cause, records)| LeftOutRecords { cause, records }).collect::<Vec<_>>(),
    }
    PastImport as "PastImport" |it| {
        import_id, listens, unmatched,
        source: Source::ALL.into_iter().find(|source| source.name() == it.source).unwrap_or(Source::Table),
        time: UnixTime(it.unix_seconds),
    }
}

calls! {
    on engine: Arc<Engine>;

    /// A zone that is only an offset has no name in the system's database.
    fn import_history(file: File, now: Moment, zone: String) -> ImportedHistory {
        engine.import_history(file, &Clock::named(now, &zone).unwrap_or_else(|| Clock::fixed(now)))?
    }
    fn imports() -> Vec<PastImport> { engine.imports()? }
    fn undo_import(import_id: String) { engine.undo_import(&import_id)? }
}
