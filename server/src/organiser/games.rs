//! The calls about games and their chat.

use std::collections::HashSet;
use std::sync::Arc;

use app::calls::organiser::{
    Adjudicate, CloseReport, GetGames, GetReports, HoldClocks, ReadChat, Seat,
};
use app::club::{ClubFault, News};
use app::organiser::{ChatReport, Deed, MAX_PAIRS, OrganiserFault};
use app::play::{ChatLine, Circle, GameSummary, Player, Timestamp};
use app::{Error, GameId, PersonId, Result};
use futures::future::join_all;
use rusqlite::Connection;

use super::{Organisers, deeds};
use crate::database::Abort;
use crate::people::log;
use crate::play::setup::{Draft, new_id};
use crate::play::{Ruling, chat, games, history};
use crate::routes::Routes;
use crate::time;

const RUNNING_LISTED: u32 = 200;
const ENDED_LISTED: u32 = 60;
/// A game with no clock running and no move for this long is not part of tonight.
const FORGOTTEN_MILLIS: i64 = 3 * 3_600_000;

pub fn tonight() -> Timestamp {
    Timestamp(time::timestamp().0 - FORGOTTEN_MILLIS)
}

pub fn calls() -> Routes<Organisers> {
    Routes::new()
        .call(Organisers::games)
        .call(Organisers::seat)
        .call(Organisers::hold_clocks)
        .call(Organisers::adjudicate)
        .call(Organisers::reports)
        .call(Organisers::close_report)
        .call(Organisers::read_chat)
}

impl Organisers {
    async fn games(self: Arc<Self>, _: PersonId, _: GetGames) -> Result<Vec<GameSummary>> {
        self.resources
            .database
            .read(|db| history::between_people(db, RUNNING_LISTED, ENDED_LISTED))
            .await
    }

    /// All the games begin, or none.
    async fn seat(
        self: Arc<Self>,
        caller: PersonId,
        Seat { pairs, terms }: Seat,
    ) -> Result<Vec<GameId>> {
        let people: HashSet<_> = pairs.iter().flat_map(|&(white, black)| [white, black]).collect();
        if people.len() != 2 * pairs.len() {
            return Err(OrganiserFault::SamePerson.into());
        } else if !(1..=MAX_PAIRS).contains(&pairs.len()) {
            return Err(ClubFault::BadSeating.into());
        }
        // In a task of its own, so that the players are told even if the organiser hangs up.
        let seating = tokio::spawn(async move {
            let starter = self.play.starter();
            let write = self.resources.database.try_write(move |db| {
                log::note(db, Some(caller), None, &Deed::Seated(pairs.len() as u32))?;
                let start = |(white, black)| {
                    let players = [free_player(db, white)?, free_player(db, black)?];
                    Draft::first_game(new_id(), white, terms.clone(), players).start(db, &starter)
                };
                pairs.into_iter().map(start).collect::<Result<Vec<_>, Abort>>()
            });
            let mut ids = Vec::new();
            for game in write.await? {
                let (id, players) = (game.info.id, Vec::from_iter(game.info.people()));
                self.play.begun(game);
                self.resources.notifier.tell(players, News::Seated(id));
                ids.push(id);
            }
            Ok(ids)
        });
        seating.await.unwrap_or(Err(Error::Unreachable))
    }

    async fn hold_clocks(
        self: Arc<Self>,
        caller: PersonId,
        HoldClocks { held }: HoldClocks,
    ) -> Result<u32> {
        let since = tonight();
        let ids = self.resources.database.read(move |db| history::timed(db, !held, since)).await?;
        self.note(caller, None, Deed::HeldClocks(held)).await?;
        let outcomes =
            join_all(ids.into_iter().map(|id| self.play.rule(id, Ruling::Hold(held)))).await;
        self.resources.notifier.lobby_changed();
        outcomes.into_iter().map(|changed| changed.map(u32::from)).sum()
    }

    async fn adjudicate(
        self: Arc<Self>,
        caller: PersonId,
        Adjudicate { game, result }: Adjudicate,
    ) -> Result<()> {
        games::require(&self.resources.database, game).await?;
        self.note(caller, None, Deed::Adjudicated(game, result)).await?;
        self.play.rule(game, Ruling::Result(result)).await.map(drop)
    }

    async fn reports(self: Arc<Self>, _: PersonId, _: GetReports) -> Result<Vec<ChatReport>> {
        self.resources.database.read(chat::reports).await
    }

    async fn close_report(
        self: Arc<Self>,
        caller: PersonId,
        CloseReport { line, erase }: CloseReport,
    ) -> Result<()> {
        let write = self.resources.database.try_write(move |db| {
            let (game, author) = chat::close_report(db, line, erase)?;
            log::note(
                db,
                Some(caller),
                Some(author),
                if erase { &Deed::ErasedLine } else { &Deed::DismissedReport },
            )?;
            Ok(game)
        });
        let game = write.await?;
        self.resources.notifier.lobby_changed();
        self.play.refresh_game(game).await
    }

    async fn read_chat(
        self: Arc<Self>,
        caller: PersonId,
        ReadChat { game }: ReadChat,
    ) -> Result<Vec<ChatLine>> {
        let write = self.resources.database.try_write(move |db| {
            let info = games::load(db, game)?.ok_or(Error::NoSuchGame)?.info;
            let mut lines = chat::lines(db, game, Circle::Players)?;
            // Spectators might prompt an organiser who is playing.
            if info.seat_of(caller).is_none() || !history::is_running(db, game)? {
                lines.extend(chat::lines(db, game, Circle::Spectators)?);
            }
            lines.sort_by_key(|line| line.id);
            log::note(db, Some(caller), None, &Deed::ReadChat(game))?;
            Ok(lines)
        });
        write.await
    }
}

/// Seating someone takes them to the new game, and their old clock would run out.
fn free_player(db: &Connection, id: PersonId) -> Result<Player, Abort> {
    let person = deeds::find(db, id)?;
    match history::is_on_the_clock(db, id)? {
        true => Err(OrganiserFault::StillPlaying(log::label(db, id)?).into()),
        false => Ok(Player::Person(person)),
    }
}
