//! Tables with a row for each play: Last.fm's scrobbles, or Spotify's history saved as CSV.

use super::{Builder, History, LeftOut, Names, Source, record::Record};
use crate::{
    ReadError, Time,
    table::{Field, Sheet},
    times::DayOrder,
};

pub(crate) fn read(sheet: &Sheet) -> Result<History, ReadError> {
    let columns = sheet.columns();
    if !columns.has(Field::Artist) {
        return Err(ReadError::Malformed("the table lists plays, but has no artist column to match them by".into()));
    }
    let timed = columns.has(Field::HeardMilliseconds);
    let mut history = Builder::new(match (columns.has(Field::ReasonEnd), timed) {
        (true, _) => Source::Spotify,
        (false, true) => Source::SpotifyAccount,
        (false, false) => Source::Lastfm,
    });
    let mut order = DayOrder::Unknown;
    sheet.for_each_row(|_, row| {
        let Ok(row) = row else { return history.leave_out(LeftOut::Unreadable) };
        let cell = |field| columns.cell(field, row);
        let (title, artist, album) = (cell(Field::Title), cell(Field::Artist), cell(Field::Album));
        if order == DayOrder::Unknown && cell(Field::PlayedAt).contains('/') {
            order = day_order(sheet)?;
        }
        let record = Record {
            names: Names { title, artist, album, ..Names::default() },
            time: cell(Field::PlayedAt),
            heard_milliseconds: timed.then(|| cell(Field::HeardMilliseconds)),
            reason_start: cell(Field::ReasonStart),
            reason_end: cell(Field::ReasonEnd),
            private: cell(Field::Private),
            offline_start: "",
        };
        record.add_to(&mut history, order)
    })?;
    Ok(history.finish())
}

/// Fails if the times have slashes, and none shows whether the day or the month comes first.
fn day_order(sheet: &Sheet) -> Result<DayOrder, ReadError> {
    let (mut order, mut doubt) = (DayOrder::Unknown, None);
    sheet.for_each_row(|line, row| {
        let time = row.map_or("", |row| sheet.columns().cell(Field::PlayedAt, row));
        order.learn_from(time);
        if order == DayOrder::Unknown && doubt.is_none() && time.contains('/') {
            let [one, other] = DayOrder::BOTH.map(|order| Time::parse(time, order, false));
            doubt = (one != other).then(|| format!("line {line}: {time:?}"));
        }
        Ok(())
    })?;
    match (order, doubt) {
        (DayOrder::Unknown, Some(place)) => Err(ReadError::Malformed(format!(
            "{place} may have the day or the month first, and no other date tells; write the dates as 2024-01-31"
        ))),
        (DayOrder::Unknown, None) => Ok(DayOrder::DayFirst),
        (known, _) => Ok(known),
    }
}
