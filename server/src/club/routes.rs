//! The calls of the lobby, its tables and friends.

use std::sync::Arc;

use app::calls::club::{
    AssignSeat, Befriend, ChangeTable, CreateTable, GetFriendship, GetInbox, GetLobby, GetShare,
    GetTable, JoinTable, LeaveTable, Pair, StartTable, Unfriend,
};
use app::club::{ClubFault, Friendship, Inbox, Lobby, Share, TableState};
use app::{GameId, PersonId, Result};

use super::{Club, friends, lobby, seating, table_changes};
use crate::limits::Activity;
use crate::policy::Permission;
use crate::routes::Routes;

const MAX_FRIENDS: u32 = 500;

pub fn routes() -> Routes<Club> {
    Routes::new()
        .call(Club::lobby)
        .call(Club::inbox)
        .call(Club::table)
        .call(Club::open_table)
        .call(Club::change_table)
        .call(Club::join)
        .call(Club::assign_seat)
        .call(Club::start)
        .call(Club::leave)
        .call(Club::pair)
        .call(Club::friendship)
        .call(Club::befriend)
        .call(Club::unfriend)
        .call(Club::share)
}

impl Club {
    async fn lobby(self: Arc<Self>, caller: PersonId, _: GetLobby) -> Result<Lobby> {
        let present = self.notifier.present();
        self.database.read(move |db| lobby::lobby(db, caller, &present)).await
    }

    async fn inbox(self: Arc<Self>, caller: PersonId, _: GetInbox) -> Result<Inbox> {
        self.database.read(move |db| lobby::inbox(db, caller)).await
    }

    async fn table(
        self: Arc<Self>,
        _: PersonId,
        GetTable { table: id }: GetTable,
    ) -> Result<TableState> {
        let mut state = self.database.try_read(move |db| table_changes::state(db, id)).await?;
        if let TableState::Open(table) = &mut state
            && table.is_match()
        {
            let is_away =
                |&person: &PersonId| table.seats(person) && !self.notifier.is_here(person);
            table.away = table.people().filter(is_away).collect();
        }
        Ok(state)
    }

    async fn open_table(
        self: Arc<Self>,
        caller: PersonId,
        CreateTable { setup: table }: CreateTable,
    ) -> Result<GameId> {
        self.limits.check(Activity::Challenge, caller)?;
        self.policy.require(caller, Permission::Meet)?;
        self.at_tables(move |tables| tables.open(caller, table)).await
    }

    async fn change_table(
        self: Arc<Self>,
        caller: PersonId,
        ChangeTable { table: id, setup: table }: ChangeTable,
    ) -> Result<()> {
        self.limits.check(Activity::Challenge, caller)?;
        self.at_tables(move |tables| tables.change(caller, id, table)).await
    }

    async fn join(
        self: Arc<Self>,
        caller: PersonId,
        JoinTable { table: id, place, revision }: JoinTable,
    ) -> Result<TableState> {
        self.limits.check(Activity::GameCreation, caller)?;
        self.policy.require(caller, Permission::Meet)?;
        self.at_tables(move |tables| tables.join(caller, id, place, revision)).await
    }

    async fn assign_seat(
        self: Arc<Self>,
        caller: PersonId,
        AssignSeat { table: id, place, invitee: to }: AssignSeat,
    ) -> Result<()> {
        self.limits.check(Activity::Challenge, caller)?;
        self.at_tables(move |tables| tables.assign(caller, id, place, to)).await
    }

    async fn start(
        self: Arc<Self>,
        caller: PersonId,
        StartTable { table: id }: StartTable,
    ) -> Result<()> {
        self.at_tables(move |tables| tables.start(caller, id)).await
    }

    async fn leave(
        self: Arc<Self>,
        caller: PersonId,
        LeaveTable { table: id }: LeaveTable,
    ) -> Result<()> {
        self.at_tables(move |tables| tables.leave(caller, id)).await
    }

    async fn pair(self: Arc<Self>, caller: PersonId, Pair { terms }: Pair) -> Result<GameId> {
        self.limits.check(Activity::GameCreation, caller)?;
        self.policy.require(caller, Permission::Meet)?;
        let notifier = self.notifier.clone();
        self.at_tables(move |tables| tables.pair(caller, terms, &notifier)).await
    }

    async fn friendship(
        self: Arc<Self>,
        caller: PersonId,
        GetFriendship { person: other }: GetFriendship,
    ) -> Result<Option<Friendship>> {
        Ok(self.database.read(move |db| friends::of(db, caller)).await?.remove(&other))
    }

    async fn befriend(
        self: Arc<Self>,
        caller: PersonId,
        Befriend { person: other }: Befriend,
    ) -> Result<()> {
        self.limits.check(Activity::Challenge, caller)?;
        self.policy.require(caller, Permission::Meet)?;
        let write = self.database.try_write(move |db| {
            if seating::person(db, other)?.id == caller {
                return Err(ClubFault::NoSuchPerson.into());
            }
            let asked =
                friends::of(db, caller)?.into_values().filter(|&how| how != Friendship::Asking);
            if asked.count() >= MAX_FRIENDS as usize {
                return Err(ClubFault::TooManyFriends { limit: MAX_FRIENDS }.into());
            }
            Ok(friends::ask(db, caller, other)?)
        });
        write.await.map(|()| self.tell([caller, other]))
    }

    async fn unfriend(
        self: Arc<Self>,
        caller: PersonId,
        Unfriend { person: other }: Unfriend,
    ) -> Result<()> {
        self.database
            .write(move |db| friends::part(db, caller, other))
            .await
            .map(|()| self.tell([caller, other]))
    }

    async fn share(
        self: Arc<Self>,
        _: PersonId,
        GetShare { origin, path }: GetShare,
    ) -> Result<Option<Share>> {
        self.network.share(&origin, &path)
    }
}
