//! The calls of a game, and its download.

use std::sync::Arc;

use app::calls::Access;
use app::calls::play::{
    CreateGame, GetHint, GetHistory, GetOverview, GetSnapshot, ReportLine, Say, SendCommand,
};
use app::play::{ChatText, Command, GameList, Overview, PGN_PATH, Snapshot};
use app::{Bot, Error, GameId, Level, PersonId, Result};
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::response::Response;
use axum::routing::get;
use rules::{UciMove, Variant};

use super::request::Request;
use super::setup::{Draft, Engines};
use super::{PgnFile, Play, chat, games, history, socket, strength};
use crate::limits::Activity;
use crate::people::persons;
use crate::policy::{self, Permission};
use crate::routes::Routes;
use crate::routes::downloads::{Wanted, attachment};
use crate::routes::error::{Failure, bad_request};
use crate::time;

/// How many unfinished games the home page offers: against people, and others.
const SHOWN_WITH_PEOPLE: u32 = 60;
const SHOWN_ALONE: u32 = 4;

pub fn routes() -> Routes<Play> {
    Routes::new()
        .call(Play::overview)
        .call(Play::history)
        .call(Play::create)
        .call(Play::snapshot)
        .call(Play::command)
        .call(Play::say)
        .call(Play::report)
        .call(Play::hint)
        .stream(PGN_PATH, Access::Visitor, get(download))
        .stream(app::socket::PATH, Access::Visitor, get(socket::upgrade))
}

impl Play {
    async fn overview(self: Arc<Self>, caller: PersonId, _: GetOverview) -> Result<Overview> {
        let read = self.database.read(move |db| {
            let strength = strength::of(db, caller, time::timestamp())?.map(|it| it.rating);
            let mut unfinished = history::running_with_people(db, caller, SHOWN_WITH_PEOPLE)?;
            unfinished.extend(history::unfinished_alone(db, caller, SHOWN_ALONE)?);
            let is_regular = history::is_regular(db, caller)?;
            Ok((
                persons::get(db, caller)?,
                policy::standing(db, caller)?,
                strength,
                unfinished,
                is_regular,
            ))
        });
        let (me, standing, strength, unfinished, is_regular) = read.await?;
        let engines = self.opponents.engines();
        let levels = Level::all()
            .map(Bot::Level)
            .filter(|&bot| engines.require(bot, Variant::Standard).is_ok());
        let suggested_level = strength.and_then(|it| Bot::nearest(it.points, levels)?.level());
        let Engines { has_stockfish, nets } = engines;
        let (club, has_lesson) = (self.policy.settings(), self.notifier.has_lesson());
        Ok(Overview {
            me,
            is_regular,
            has_stockfish,
            nets,
            strength,
            suggested_level,
            unfinished,
            standing,
            club,
            has_lesson,
        })
    }

    async fn history(
        self: Arc<Self>,
        caller: PersonId,
        GetHistory { page }: GetHistory,
    ) -> Result<GameList> {
        let (limit, offset) = (GameList::PAGE_SIZE, page.saturating_mul(GameList::PAGE_SIZE));
        let read = self.database.read(move |db| {
            Ok(GameList {
                games: history::page(db, caller, limit, offset)?,
                total: history::count(db, caller)?,
            })
        });
        read.await
    }

    async fn create(
        self: Arc<Self>,
        caller: PersonId,
        CreateGame { setup }: CreateGame,
    ) -> Result<GameId> {
        self.limits.check(Activity::GameCreation, caller)?;
        if setup.blunder_guard {
            self.policy.require(caller, Permission::EngineHelp)?;
        }
        if setup.names.iter().any(|name| !name.trim().is_empty()) {
            self.policy.require(caller, Permission::Name)?;
        }
        let starter = self.starter();
        let start = self.database.try_write(move |db| {
            Draft::requested(&persons::get(db, caller)?, setup)?.start(db, &starter)
        });
        let game = start.await?;
        let id = game.info.id;
        self.begun(game);
        Ok(id)
    }

    async fn snapshot(
        self: Arc<Self>,
        _: PersonId,
        GetSnapshot { game }: GetSnapshot,
    ) -> Result<Snapshot> {
        self.registry.ask(game, Request::Snapshot).await
    }

    async fn command(
        self: Arc<Self>,
        caller: PersonId,
        SendCommand { game, command }: SendCommand,
    ) -> Result<()> {
        match command {
            Command::OfferRematch(_) => self.permit_rematch(caller, game).await?,
            Command::Signal(_) => self.limits.check(Activity::Chat, caller)?,
            _ => {}
        }
        self.registry.ask(game, |reply| Request::Command { caller, command, reply }).await
    }

    /// It takes what a new game of that kind would take.
    async fn permit_rematch(&self, caller: PersonId, game: GameId) -> Result<()> {
        self.limits.check(Activity::GameCreation, caller)?;
        let info = games::require(&self.database, game).await?.info;
        let needed = [
            (info.blunder_guard, Permission::EngineHelp),
            (info.is_between_people(), Permission::Meet),
        ];
        needed
            .into_iter()
            .filter(|&(is_needed, _)| is_needed)
            .try_for_each(|(_, it)| self.policy.require(caller, it))
    }

    async fn say(self: Arc<Self>, caller: PersonId, Say { game, text }: Say) -> Result<()> {
        let text = ChatText::try_from(text)?;
        self.policy.require(caller, Permission::Say(text.as_str()))?;
        self.limits.check(Activity::Chat, caller)?;
        self.registry.ask(game, |reply| Request::Say { caller, text, reply }).await
    }

    async fn report(
        self: Arc<Self>,
        caller: PersonId,
        ReportLine { line }: ReportLine,
    ) -> Result<()> {
        self.limits.check(Activity::Chat, caller)?;
        self.database.try_write(move |db| chat::report(db, line, caller)).await?;
        self.notifier.lobby_changed();
        Ok(())
    }

    async fn hint(
        self: Arc<Self>,
        caller: PersonId,
        GetHint { game, seat, revision }: GetHint,
    ) -> Result<UciMove> {
        self.limits.check(Activity::EngineWork, caller)?;
        self.policy.require(caller, Permission::EngineHelp)?;
        let line = self
            .registry
            .ask(game, |reply| Request::Hint { caller, seat, revision, reply })
            .await?;
        let share = self.opponents.for_person(caller);
        let (bots, _turn) = share.turn().await;
        let best = bots.hint(&line).await.map_err(|cause| Error::Engine(cause.to_string()))?;
        Ok(line.position().uci(best))
    }
}

async fn download(
    State(play): State<Arc<Play>>,
    wanted: Result<Query<Wanted>, QueryRejection>,
) -> Result<Response, Failure> {
    let Query(Wanted { game }) = wanted.map_err(bad_request)?;
    let file = PgnFile::load(&play.database, game.parse().map_err(|_| Error::NoSuchGame)?).await?;
    Ok(attachment(&file.name, file.game.to_pgn().into()))
}
