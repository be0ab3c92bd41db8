use crate::club::{Friendship, Inbox, Invitee, Lobby, NewTable, Share, TableState};
use crate::play::Terms;
use crate::{GameId, PersonId};

calls! {
    GetLobby at "club/lobby", for Visitor:
    fn lobby() -> Lobby;

    GetInbox at "club/inbox", for Visitor:
    fn inbox() -> Inbox;

    GetTable at "club/table", for Visitor:
    fn table(table: GameId) -> TableState;

    /// Asking again for a table that the caller already has gives that one.
    CreateTable at "club/open-table", for Visitor:
    fn open_table(setup: NewTable) -> GameId;

    ChangeTable at "club/change-table", for Visitor:
    fn change_table(table: GameId, setup: NewTable) -> ();

    /// Takes a free seat, or the one at `place`. Someone who sits already swaps with whoever is there.
    JoinTable at "club/join-table", for Visitor:
    fn join_table(table: GameId, place: Option<usize>, revision: Option<u32>) -> TableState;

    /// Lets the host free a seat, put a bot in it, or challenge someone to it.
    AssignSeat at "club/assign-seat", for Visitor:
    fn assign_seat(table: GameId, place: usize, invitee: Invitee) -> ();

    /// Lets anyone who sits at a full table start its game.
    StartTable at "club/start-table", for Visitor:
    fn start_table(table: GameId) -> ();

    /// Withdraws the caller's table, gives up their seat, or declines a challenge.
    LeaveTable at "club/leave-table", for Visitor:
    fn leave_table(table: GameId) -> ();

    /// Joins someone who is here and waiting on the same terms, or else waits for the next.
    Pair at "club/pair", for Visitor:
    fn pair(terms: Terms) -> GameId;

    GetFriendship at "club/friendship", for Visitor:
    fn friendship(person: PersonId) -> Option<Friendship>;

    /// Asks to be friends, or agrees.
    Befriend at "club/befriend", for Visitor:
    fn befriend(person: PersonId) -> ();

    /// Ends a friendship, or a request in either direction.
    Unfriend at "club/unfriend", for Visitor:
    fn unfriend(person: PersonId) -> ();

    /// `None` if `origin` is a loopback address and the server listens on no other.
    GetShare at "club/share", for Visitor:
    fn share(origin: String, path: String) -> Option<Share>;
}
