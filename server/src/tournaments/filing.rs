//! Keeps each tournament's collection in step with its boards. The database remembers which are
//! still owed, so a crash or a long import only delays them.

use std::sync::Arc;
use std::time::Duration;

use app::Result;
use app::library::LibraryId;
use app::tournament::{BoardId, BoardResult, TournamentId};
use rookery_library::Filed;
use rules::pgn::{PgnGame, Tags, read_exported};
use rules::tree::MoveTree;
use rules::{Position, Variant};
use rusqlite::params;
use tokio::time::{sleep, timeout};

use super::state::{Pairing, State};
use super::{Tournaments, store};
use crate::database::blocking;
use crate::library::fault;
use crate::play::pgn;

const AT_ONCE: u32 = 200;
const PAUSE: Duration = Duration::from_secs(2);
const RETRY_AFTER: Duration = Duration::from_secs(10);

impl State {
    /// A forfeit is no game.
    fn record_of(&self, pairing: &Pairing) -> Option<Filed> {
        let result = pairing.result().and_then(BoardResult::played)?;
        if let Some(game) = pairing.board.game.filter(|_| pairing.has_moves()) {
            return Some(Filed::Played(game));
        }
        let variant =
            Some(self.settings().variant).filter(|&it| it != Variant::Chess960).unwrap_or_default();
        let sheet = pairing.sheet.as_deref().filter(|_| pairing.board.has_sheet);
        let sheet = sheet.and_then(|sheet| read_exported(sheet).ok());
        let (tree, mut tags) = (
            sheet.map_or_else(|| MoveTree::new(Position::initial(variant)), |sheet| sheet.tree),
            Tags::new(),
        );
        pgn::set_fixture(&mut tags, &self.fixture(&pairing.board));
        if let Some(imported) =
            self.head.imported.as_ref().filter(|it| pairing.board.round <= it.rounds)
        {
            tags.set("Date", &imported.pgn_date());
        } else {
            tags.set("Site", "Rookery");
            tags.set("Date", &pgn::local(pairing.at).strftime("%Y.%m.%d").to_string());
        }
        for (side, entrant) in ["White", "Black"].into_iter().zip(self.sides(&pairing.board).ok()?)
        {
            tags.set(side, &self.name_of(entrant));
            entrant
                .rating
                .into_iter()
                .for_each(|rating| tags.set(&format!("{side}Elo"), &rating.to_string()));
        }
        Some(Filed::Written(Box::new(PgnGame::new(tags, tree, result))))
    }
}

impl Tournaments {
    /// Never returns. A failure is logged where it arises.
    pub(super) async fn keep_filing(self: Arc<Self>) {
        let mut changes = self.changes.subscribe();
        loop {
            changes.mark_unchanged();
            let owed = self.database.read(store::with_unfiled).await;
            let (is_idle, mut has_failed) = (owed.as_ref().is_ok_and(Vec::is_empty), owed.is_err());
            for id in owed.unwrap_or_default() {
                has_failed |= self.file(id).await.is_err();
            }
            sleep(if has_failed { RETRY_AFTER } else { PAUSE }).await;
            timeout(if is_idle { Duration::MAX } else { Duration::ZERO }, changes.changed())
                .await
                .ok();
        }
    }

    async fn file(&self, id: TournamentId) -> Result<()> {
        let read = self.database.read(move |db| {
            let mut query = db.prepare_cached(
                "SELECT id, unfiled, library_id FROM pairing
                 WHERE tournament_id = ? AND unfiled > 0 LIMIT ?",
            )?;
            let owed: Vec<(u32, i64, Option<u32>)> = query
                .query_map(params![id.0, AT_ONCE], |row| row.try_into())?
                .collect::<rusqlite::Result<_>>()?;
            Ok((store::load(db, id)?, owed))
        });
        let (Some(state), owed) = read.await? else { return Ok(()) };
        let change = |&(board, _, old): &(u32, i64, Option<u32>)| {
            let record =
                state.pairing(BoardId(board)).ok().and_then(|pairing| state.record_of(pairing));
            (old.map(LibraryId), record.unwrap_or(Filed::Nothing))
        };
        let changes: Vec<_> = owed.iter().map(change).collect();
        let are_games: Vec<_> =
            changes.iter().map(|(_, record)| !matches!(record, Filed::Nothing)).collect();
        let (mut collection, mut places) = (state.collection, vec![None; owed.len()]);
        if are_games.contains(&true) || changes.iter().any(|(old, _)| old.is_some()) {
            let (library, name) =
                (self.resources.library.clone(), format!("{} #{}", state.settings().name, id.0));
            let filed =
                blocking(move || library.file(collection, &name, &changes).map_err(fault)).await?;
            (collection, places) = (Some(filed.0), filed.1);
        }
        let write = self.database.write(move |db| {
            db.execute(
                "UPDATE tournament SET collection_id = ? WHERE id = ?",
                params![collection.map(|it| it.0), id.0],
            )?;
            let mut update = db.prepare_cached(
                "UPDATE pairing SET unfiled = unfiled - ?, library_id = ?
                 WHERE tournament_id = ? AND id = ?",
            )?;
            for (((board, changes, _), place), is_game) in
                owed.into_iter().zip(places).zip(are_games)
            {
                // A game that has only just ended is not in the library yet.
                let followed = if is_game && place.is_none() { 0 } else { changes };
                update.execute(params![followed, place.map(|place| place.0), id.0, board])?;
            }
            Ok(())
        });
        write.await?;
        if collection != state.collection {
            self.changed();
        }
        Ok(())
    }
}
