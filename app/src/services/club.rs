use async_trait::async_trait;

use crate::club::{Friendship, Inbox, Invitee, Lobby, NewTable, Share, TableState};
use crate::play::Terms;
use crate::{GameId, PersonId, Result};

#[async_trait]
pub trait ClubService: Send + Sync {
    async fn lobby(&self, caller: PersonId) -> Result<Lobby>;
    async fn inbox(&self, caller: PersonId) -> Result<Inbox>;
    async fn table(&self, id: GameId) -> Result<TableState>;
    /// Asking again for a table that the caller already has gives that one.
    async fn open_table(&self, caller: PersonId, table: NewTable) -> Result<GameId>;
    async fn change_table(&self, caller: PersonId, id: GameId, table: NewTable) -> Result<()>;
    /// Takes a free seat, or the one at `place`. Someone who sits already swaps with whoever is there.
    async fn join(
        &self,
        caller: PersonId,
        id: GameId,
        place: Option<usize>,
        revision: Option<u32>,
    ) -> Result<TableState>;
    /// Lets the host free a seat, put a bot in it, or challenge someone to it.
    async fn assign_seat(
        &self,
        caller: PersonId,
        id: GameId,
        place: usize,
        to: Invitee,
    ) -> Result<()>;
    /// Lets anyone who sits at a full table start its game.
    async fn start(&self, caller: PersonId, id: GameId) -> Result<()>;
    /// Withdraws the caller's table, gives up their seat, or declines a challenge.
    async fn leave(&self, caller: PersonId, id: GameId) -> Result<()>;
    /// Joins someone who is here and waiting on the same terms, or else waits for the next.
    async fn pair(&self, caller: PersonId, terms: Terms) -> Result<GameId>;
    async fn friendship(&self, caller: PersonId, other: PersonId) -> Result<Option<Friendship>>;
    /// Asks to be friends, or agrees.
    async fn befriend(&self, caller: PersonId, other: PersonId) -> Result<()>;
    /// Ends a friendship, or a request in either direction.
    async fn unfriend(&self, caller: PersonId, other: PersonId) -> Result<()>;
    /// `None` if `origin` is a loopback address and the server listens on no other.
    fn share(&self, origin: &str, path: &str) -> Result<Option<Share>>;
}
