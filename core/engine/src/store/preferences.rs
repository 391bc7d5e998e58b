//! What the listener has said about picking, beyond single tracks.

use rusqlite::{params, types::FromSqlError};
use tactus_types::{Group, GroupKind};

use super::Db;
use crate::{Error, Result};

impl Db<'_> {
    pub(crate) fn adventure(&self) -> Result<f32> {
        let adventure = self.0.prepare_cached("SELECT adventure FROM state")?.query_row([], |row| row.get(0))?;
        if (0.0..=1.0).contains(&adventure) { Ok(adventure) } else { Err(Error::Damaged) }
    }

    pub(crate) fn set_adventure(&mut self, adventure: f32) -> Result<()> {
        self.0.execute("UPDATE state SET adventure = ?", [adventure])?;
        Ok(())
    }

    pub(crate) fn exclusions(&self) -> Result<Vec<Group>> {
        let mut select = self.0.prepare_cached("SELECT kind, name FROM exclusions")?;
        let groups = select.query_map([], |row| {
            let kind = GroupKind::ALL.get(usize::from(row.get::<_, u8>(0)?)).ok_or(FromSqlError::InvalidType)?;
            Ok(Group { kind: *kind, name: row.get(1)? })
        })?;
        Ok(groups.collect::<rusqlite::Result<_>>()?)
    }

    pub(crate) fn set_excluded(&mut self, group: &Group, excluded: bool) -> Result<()> {
        let sql = match excluded {
            true => "INSERT OR IGNORE INTO exclusions VALUES (?, ?)",
            false => "DELETE FROM exclusions WHERE kind = ? AND name = ?",
        };
        self.0.execute(sql, params![group.kind as u8, group.name])?;
        Ok(())
    }
}
