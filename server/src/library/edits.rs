//! The calls that rename across games, and put a collection in order.

use std::sync::Arc;

use app::calls::library::{Arrange, GetRenamings, PreviewRename, Rename, UndoRename};
use app::library::{Owner, RenamePreview, Renamed};
use app::{PersonId, Result};

use super::LibraryService;
use crate::limits::Activity;
use crate::routes::Routes;

pub fn calls() -> Routes<LibraryService> {
    Routes::new()
        .call(LibraryService::arrange)
        .call(LibraryService::preview_rename)
        .call(LibraryService::rename)
        .call(LibraryService::renamings)
        .call(LibraryService::undo_rename)
}

impl LibraryService {
    async fn arrange(
        self: Arc<Self>,
        caller: PersonId,
        Arrange { collection, excerpt, place }: Arrange,
    ) -> Result<()> {
        let (owner, is_slow) = (Owner::Person(caller), excerpt.selection.reads_games());
        self.search(caller, is_slow, move |library| {
            library.arrange(owner, collection, &excerpt, place)
        })
        .await
    }

    async fn preview_rename(
        self: Arc<Self>,
        caller: PersonId,
        PreviewRename { renaming }: PreviewRename,
    ) -> Result<RenamePreview> {
        let (owner, is_slow) = (Owner::Person(caller), renaming.selection.reads_games());
        self.search(caller, is_slow, move |library| library.preview_rename(owner, &renaming)).await
    }

    async fn rename(
        self: Arc<Self>,
        caller: PersonId,
        Rename { renaming }: Rename,
    ) -> Result<Renamed> {
        self.limits.check(Activity::Import, caller)?;
        self.search(caller, true, move |library| library.rename(Owner::Person(caller), &renaming))
            .await
    }

    async fn renamings(self: Arc<Self>, caller: PersonId, _: GetRenamings) -> Result<Vec<Renamed>> {
        self.calls.run(move |library| library.renamings(Owner::Person(caller))).await
    }

    async fn undo_rename(
        self: Arc<Self>,
        caller: PersonId,
        UndoRename { token }: UndoRename,
    ) -> Result<()> {
        self.search(caller, true, move |library| library.undo_rename(Owner::Person(caller), token))
            .await
    }
}
