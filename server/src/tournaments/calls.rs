//! The calls about tournaments.

use std::sync::Arc;

use app::calls::Access;
use app::calls::tournament::{
    Act, CreateTournament, GetPlacings, GetReasons, GetTournament, ListTournaments,
};
use app::club::ClubFault;
use app::organiser::Deed;
use app::tournament::{
    self, Action, Entering, Listed, MAX_PLAYERS, Obstacle, Placing, Reasons, Settings, Stage,
    Tournament, TournamentFault, TournamentId, Who,
};
use app::{DisplayName, Error, PersonId, Result};
use axum::routing::{get, post};
use rusqlite::{Connection, OptionalExtension};

use super::actions::{Actor, Newcomers};
use super::state::State;
use super::store::{self, Which};
use super::{Tournaments, feed, files};
use crate::database::Abort;
use crate::limits::Activity;
use crate::people::{log, persons};
use crate::play::{Ruling, strength};
use crate::policy::Permission;
use crate::routes::Routes;
use crate::{name_list, random, ratings, time};

const PLACINGS_SHOWN: usize = 20;

pub fn routes() -> Routes<Tournaments> {
    Routes::new()
        .call(Tournaments::list)
        .call(Tournaments::get)
        .call(Tournaments::create)
        .call(Tournaments::act)
        .call(Tournaments::reasons)
        .call(Tournaments::placings)
        .stream(tournament::FEED_PATH, Access::Visitor, get(feed::follow))
        .stream(tournament::FILE_PATH, Access::Visitor, get(files::download))
        .stream(tournament::IMPORT_PATH, Access::Visitor, post(files::import))
}

impl Tournaments {
    async fn list(
        self: Arc<Self>,
        caller: PersonId,
        ListTournaments { ended }: ListTournaments,
    ) -> Result<Vec<Listed>> {
        self.database
            .read(move |db| {
                store::list(db, caller, if ended { Which::All } else { Which::Unfinished })
            })
            .await
    }

    async fn get(
        self: Arc<Self>,
        caller: PersonId,
        GetTournament { tournament }: GetTournament,
    ) -> Result<Tournament> {
        let _turn = self.readers.wait(caller).await;
        self.view_for(&self.views(tournament).await?, caller)
    }

    async fn create(
        self: Arc<Self>,
        caller: PersonId,
        CreateTournament { settings }: CreateTournament,
    ) -> Result<TournamentId> {
        self.admit(caller, &settings)?;
        // The colours of the first round are drawn by lot.
        let [lot] = random::bytes();
        self.open(State::new(caller, settings, lot < 128, time::timestamp())).await
    }

    /// Whoever enters results can change ratings, so only an organiser runs a rated tournament.
    pub(super) fn admit(&self, caller: PersonId, settings: &Settings) -> Result<()> {
        self.resources.limits.check(Activity::Challenge, caller)?;
        self.resources.policy.require(
            caller,
            if settings.rated { Permission::Organise } else { Permission::RunTournament },
        )?;
        self.resources.policy.require(caller, Permission::Name)?;
        settings.check()
    }

    async fn act(
        self: Arc<Self>,
        caller: PersonId,
        Act { tournament: id, action }: Act,
    ) -> Result<()> {
        self.resources.limits.check(Activity::Tournament, caller)?;
        // In a task of its own, so that the players are told even if the caller hangs up.
        let acting = tokio::spawn(async move {
            let _turn = self.turns.wait(id).await;
            let (state, actor) = (self.load_settled(id).await?, self.actor(caller)?);
            state.permit(actor, &action)?;
            let newcomers = self.newcomers(&state, actor, &action).await?;
            let deed =
                deed(&state, &action).filter(|_| actor.is_organiser).map(|deed| (caller, deed));
            if action == Action::Delete {
                for game in state.unbegun().collect::<Vec<_>>() {
                    self.play.rule(game, Ruling::NoShow).await?;
                }
                let delete = move |db: &_| {
                    deed.iter()
                        .try_for_each(|(by, deed)| log::note(db, Some(*by), None, deed))
                        .and_then(|()| store::delete(db, id))
                };
                return self.database.write(delete).await.inspect(|()| self.announce());
            }
            self.change(state, deed, move |state| {
                state.apply(actor, action, newcomers, time::timestamp())
            })
            .await
        });
        acting.await.unwrap_or(Err(Error::Unreachable))
    }

    /// Also checks what an action needs from outside the tournament.
    async fn newcomers(&self, state: &State, actor: Actor, action: &Action) -> Result<Newcomers> {
        let (policy, engines, settings) =
            (&self.resources.policy, self.play.starter().engines, state.settings().clone());
        let (people, names) = match action {
            Action::Join => policy
                .require(actor.person, Permission::Meet)
                .map(|()| (vec![actor.person], Vec::new()))?,
            Action::Enter(Entering::People(people)) if people.len() > MAX_PLAYERS => {
                return Err(TournamentFault::BadSettings.into());
            }
            Action::Enter(Entering::People(people)) => policy
                .require(actor.person, Permission::Organise)
                .map(|()| (people.clone(), Vec::new()))?,
            Action::Enter(Entering::List(text)) => {
                policy.require(actor.person, Permission::Name)?;
                (Vec::new(), name_list::names_and_ratings(text)?)
            }
            &Action::Enter(Entering::Bot(bot)) => {
                return engines
                    .require(bot, settings.variant)
                    .map(|()| vec![(Who::Bot(bot), Some(bot.rating()))]);
            }
            Action::Change(new) => {
                let bots = state.entrants.iter().filter_map(|one| one.who.player()?.bot());
                bots.filter(|_| new.variant != settings.variant)
                    .try_for_each(|bot| engines.require(bot, new.variant))?;
                return self.admit(actor.person, new).map(|()| Vec::new());
            }
            _ => return Ok(Vec::new()),
        };
        let read = self.database.try_read(move |db| {
            let mut all: Newcomers = people
                .into_iter()
                .map(|person| entry(db, person, &settings))
                .collect::<Result<_, _>>()?;
            for (name, rating) in names {
                // An organiser's list may name members.
                let mut account = db.prepare_cached(
                    "SELECT id FROM person WHERE name = ? AND password_hash IS NOT NULL",
                )?;
                let (who, own) = match account
                    .query_row([&name], |row| row.get(0))
                    .optional()?
                    .filter(|_| actor.is_organiser)
                {
                    Some(id) => entry(db, PersonId(id), &settings)?,
                    None => {
                        let start = name.chars().take(DisplayName::MAX_CHARS).collect();
                        (
                            Who::Name(
                                DisplayName::try_from(name)
                                    .or(Err(TournamentFault::BadName(start)))?,
                            ),
                            None,
                        )
                    }
                };
                all.push((who, rating.or(own)));
            }
            Ok(all)
        });
        read.await
    }

    async fn reasons(
        self: Arc<Self>,
        caller: PersonId,
        GetReasons { tournament, board }: GetReasons,
    ) -> Result<Option<Reasons>> {
        let _turn = self.readers.wait(caller).await;
        let state = self.load(tournament).await?;
        let (pairing, directs) = (state.pairing(board)?, state.is_directed_by(self.actor(caller)?));
        if !directs && state.head.stage == Stage::Draft && pairing.board.round == state.head.round {
            return Err(TournamentFault::NotFound.into());
        }
        let mut reasons = pairing.reasons.clone();
        reasons
            .iter_mut()
            .for_each(|it| it.barred.retain(|&(_, why)| directs || why != Obstacle::KeptApart));
        Ok(reasons)
    }

    async fn placings(
        self: Arc<Self>,
        caller: PersonId,
        GetPlacings { person }: GetPlacings,
    ) -> Result<Vec<Placing>> {
        let _turn = self.readers.wait(caller).await;
        let mut placings = Vec::new();
        for tournament in self
            .database
            .read(move |db| store::list(db, person, Which::Played))
            .await?
            .into_iter()
            .take(PLACINGS_SHOWN)
        {
            let id = tournament.id;
            let rank = move |state: State| {
                let own = state.entry_of(person).filter(|&own| {
                    state.pairings.iter().any(|one| one.board.side_of(own).is_some())
                })?;
                state.standings().into_iter().find(|row| row.entrant == own).map(|row| row.rank)
            };
            let rank =
                self.database.read(move |db| Ok(store::load(db, id)?.and_then(rank))).await?;
            placings.extend(rank.map(|rank| Placing { tournament, rank }));
        }
        Ok(placings)
    }
}

/// A person is seeded by their club rating if that is settled, and else by their strength.
fn entry(
    db: &Connection,
    person: PersonId,
    settings: &Settings,
) -> Result<(Who, Option<u16>), Abort> {
    persons::joined_at(db, person)?.ok_or(ClubFault::NoSuchPerson)?;
    let club = ratings::rating(db, person, settings.variant, settings.time_control)?
        .filter(|rating| !rating.provisional);
    let rating =
        club.or(strength::of(db, person, time::timestamp())?.map(|strength| strength.rating));
    Ok((Who::Person(persons::get(db, person)?), rating.map(|rating| rating.points)))
}

/// What other organisers would want to know of: a changed result, a withdrawal, a deletion.
fn deed(state: &State, action: &Action) -> Option<Deed> {
    let name = match *action {
        Action::Score { board, .. }
            if state
                .pairing(board)
                .is_ok_and(|one| one.result().is_some() || one.board.game.is_some()) =>
        {
            "score"
        }
        Action::Withdraw { has_withdrawn: true, .. } => "withdraw",
        Action::Delete => "delete",
        _ => return None,
    };
    Some(Deed::Directed(state.settings().name.to_string(), name.to_owned()))
}
