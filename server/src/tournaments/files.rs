//! TRF in and out, and the standings as CSV.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use app::library::LibraryFault;
use app::play::Timestamp;
use app::tournament::{
    BoardResult, Entrant, EntrantId, Format, Settings, Stage, TieBreak, TournamentFault,
    TournamentId, Who,
};
use app::{DisplayName, Error, PersonId, Result};
use axum::body::{Body, to_bytes};
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State as Shared};
use axum::response::Response;
use axum::{Extension, Json};
use pairing::trf::{self, Dialect, Problem};
use pairing::{Entry, Event, MAX_PLAYERS, MAX_ROUNDS, Player, System, berger};
use rules::Color;
use serde::Deserialize;

use super::Tournaments;
use super::actions::Actor;
use super::state::{Imported, State};
use crate::database::{blocking, failure};
use crate::play::pgn;
use crate::policy::Permission;
use crate::routes::downloads::text_file;
use crate::routes::error::{Failure, bad_request};
use crate::time;

/// Names are not needed to pair or rank, so a file in another encoding is refused only for import.
pub fn read_trf(bytes: &[u8]) -> Result<trf::Report, trf::Fault> {
    if bytes.len() > trf::MAX_BYTES {
        return Err(trf::Fault { line: None, problem: Problem::TooLarge });
    }
    trf::read(&encoding_rs::UTF_8.decode(bytes).0)
}

pub async fn import(
    Shared(all): Shared<Arc<Tournaments>>,
    Extension(caller): Extension<PersonId>,
    body: Body,
) -> Result<Json<TournamentId>, Failure> {
    // Its games join the club's library, which has no quota.
    all.resources.policy.require(caller, Permission::Organise)?;
    all.admit(caller, &Settings::default())?;
    if all.resources.library.spare_bytes() == 0 {
        return Err(Error::from(LibraryFault::DiskNearlyFull).into());
    }
    let _turn = all.readers.wait(caller).await;
    let bytes = to_bytes(body, trf::MAX_BYTES)
        .await
        .or(Err(Error::TooLarge { limit: trf::MAX_BYTES as u64 }))?;
    let state = blocking(move || {
        let report = read_trf(&bytes).map_err(TournamentFault::BadFile)?;
        match report.bad_name.clone().or(report.bad_order.clone()) {
            Some(fault) => Err(TournamentFault::BadFile(fault).into()),
            None => State::of_report(caller, &report, time::timestamp()),
        }
    });
    let state = state.await?;
    // In a task of its own, so that it is finished even if the caller hangs up.
    let opening = tokio::spawn(async move { all.open(state).await });
    Ok(Json(opening.await.unwrap_or(Err(Error::Unreachable))?))
}

fn name_or(text: &str, fallback: String) -> Result<DisplayName> {
    text.chars()
        .take(DisplayName::MAX_CHARS)
        .collect::<String>()
        .try_into()
        .or_else(|_| fallback.try_into())
}

/// A round's pairs, each with its lower start number first. A file numbers no boards, so they come
/// in the order that the Dutch system gives them.
fn boards(event: &Event, round: usize) -> Vec<(usize, usize)> {
    let pair = |(place, player): (usize, &Player)| {
        Some((place, player.entry(round).opponent().filter(|&other| other > place)?))
    };
    let mut pairs: Vec<_> = event.players.iter().enumerate().filter_map(pair).collect();
    pairs.sort_by_cached_key(|&(one, other)| {
        let [own, theirs] = [one, other].map(|place| event.players[place].points_after(round));
        (Reverse((own.max(theirs), own + theirs)), if own >= theirs { one } else { other })
    });
    pairs
}

impl State {
    /// Its players are names, and its games are over the board.
    fn of_report(owner: PersonId, report: &trf::Report, now: Timestamp) -> Result<Self> {
        let event = &report.event;
        let refuse =
            |problem| Err(TournamentFault::BadFile(trf::Fault { line: None, problem }).into());
        if event.order.first().is_some_and(|&first| first != TieBreak::Points) {
            return refuse(Problem::PointsNotFirst);
        } else if let Some(unsuited) = event.order.iter().find(|one| !one.suits(event.system)) {
            return refuse(Problem::OtherTieBreak(unsuited.code().into()));
        }
        let (done, usual) = (event.rounds_paired(), Settings::default());
        // A file that states no number goes on, and its next round is not known to be the last.
        let unstated = (done + 2).clamp(usual.rounds.into(), MAX_ROUNDS);
        let settings = Settings {
            name: name_or(&event.name, usual.name.to_string())?,
            format: Format::ALL
                .into_iter()
                .find(|format| format.system() == Some(event.system))
                .unwrap_or_default(),
            rounds: event.rounds.unwrap_or(unstated).max(done) as u8,
            tie_breaks: event
                .order
                .iter()
                .copied()
                .filter(|&one| one != TieBreak::Points || event.order.len() == 1)
                .collect(),
            on_screens: false,
            time_control: None,
            ..usual
        };
        let mut state =
            Self::new(owner, settings, pairing::dutch::first_color(event).is_white(), now);
        let start = report.start.chars().take(DisplayName::MAX_CHARS).collect();
        state.head.imported = (done > 0).then_some(Imported { rounds: done as u8, start });
        let id = |place: usize| EntrantId(place as u32 + 1);
        for player in &event.players {
            let byes = (1..).zip(&player.rounds).filter_map(|(round, &entry)| {
                if let Entry::Bye(bye) = entry { Some((round, bye)) } else { None }
            });
            let (who, byes) =
                (Who::Name(name_or(&player.name, format!("#{}", player.number))?), byes.collect());
            let id = EntrantId(state.new_id());
            state.entrants.push(Entrant {
                id,
                who,
                rating: player.rating,
                is_checked_in: true,
                has_withdrawn: false,
                is_berserk: false,
                byes,
            });
        }
        for &(place, round, bye) in report.later_byes.iter().filter(|it| it.1 < MAX_ROUNDS) {
            state.entrants[place].set_bye(round as u8 + 1, Some(bye));
        }
        let (to_come, mut apart) = (done..state.rounds(), BTreeSet::new());
        for group in event.apart.iter().filter(|_| event.system == System::Swiss) {
            match to_come.clone().filter(|round| group.rounds.contains(round)).count() {
                0 => continue,
                some if some < to_come.len() => return refuse(Problem::PartlyApart),
                _ => {}
            }
            for (index, &one) in group.players.iter().enumerate() {
                let others = group.players[..index].iter().filter(|&&other| other != one);
                apart.extend(others.map(|&other| [one.min(other), one.max(other)]));
            }
        }
        if apart.len() > MAX_PLAYERS {
            return refuse(Problem::TooManyApart(MAX_PLAYERS));
        }
        apart.into_iter().try_for_each(|pair| state.keep_apart(pair.map(id), true))?;
        for round in 0..done {
            state.head.round += 1;
            for (place, other) in boards(event, round) {
                let player = &event.players[place];
                let (own, theirs) = (player.entry(round), event.players[other].entry(round));
                let is_black = matches!(
                    own,
                    Entry::Game { color: Color::Black, .. }
                        | Entry::Forfeit { color: Some(Color::Black), .. }
                );
                let (pair, entries) = if is_black {
                    ([id(other), id(place)], [theirs, own])
                } else {
                    ([id(place), id(other)], [own, theirs])
                };
                let kinds =
                    if own.game().is_some() { BoardResult::PLAYED } else { BoardResult::FORFEITS };
                let result = kinds.into_iter().find(|result| {
                    Color::ALL.map(|side| result.outcome(side) as u32) == entries.map(Entry::points)
                });
                if result.is_none() && !matches!(own, Entry::Game { outcome: None, .. }) {
                    return refuse(Problem::OddResult { round: round + 1, player: player.number });
                }
                state.seat(pair, now).board.result = result;
            }
        }
        if let System::RoundRobin { cycles } = event.system
            && !to_come.is_empty()
        {
            let is_berger = |round| {
                let pairs = berger::round(event.players.len(), cycles, round)
                    .map(|round| round.pairs)
                    .unwrap_or_default();
                pairs.into_iter().all(|(white, black)| {
                    event.players[white].entry(round).opponent().is_none_or(|other| other == black)
                })
            };
            if !(0..done).all(is_berger) {
                return refuse(Problem::NotBerger);
            }
        }
        if done > 0 {
            let is_over =
                to_come.is_empty() && event.rounds.is_some() && state.require_results().is_ok();
            state.go_to(if is_over { Stage::Ended } else { Stage::Playing }, now);
        }
        Ok(state)
    }

    fn trf(mut self, reader: Actor, dialect: Dialect) -> Result<String> {
        if self.is_arena() {
            return Err(Error::NotInThisMode);
        } else if self.head.stage == Stage::Draft {
            self.discard(self.head.round, self.head.since)?;
        }
        if !self.is_directed_by(reader) {
            self.head.apart.clear();
        }
        let round = self.head.round;
        let goes_on = self.head.stage != Stage::Ended
            && usize::from(round) < self.rounds()
            && !self.settings().format.is_round_robin();
        let event = if goes_on { self.event_before(round + 1) } else { self.event(round) };
        let created = || pgn::local(self.head.created_at).strftime("%Y/%m/%d").to_string();
        let date = self.head.imported.as_ref().map_or_else(created, |it| it.start.clone());
        let mut text = trf::write(&event, dialect, &date);
        for (one, player) in self.entrants.iter().zip(&event.players) {
            let later = one
                .byes
                .iter()
                .filter(|(of, _)| goes_on && dialect == Dialect::Trf2026 && *of > round + 1);
            text.extend(later.map(|&(of, bye)| trf::write_later_bye(player, of.into(), bye)));
        }
        Ok(text)
    }

    fn csv(&self) -> Result<Vec<u8>> {
        // The mark makes Excel read it as UTF-8.
        let mut out = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
        let codes = self
            .settings()
            .order()
            .into_iter()
            .map(TieBreak::code)
            .chain(self.is_arena().then_some("Performance"));
        out.write_record(["Rank", "Name", "Rating"].into_iter().chain(codes)).map_err(failure)?;
        for row in self.standings() {
            let entrant = self.entrant(row.entrant)?;
            let name = self.name_of(entrant);
            // A spreadsheet would run it as a formula.
            let name =
                if name.starts_with(['=', '+', '-', '@']) { format!("'{name}") } else { name };
            let figures = [entrant.rating.map(f64::from)].into_iter().chain(row.values);
            let figures =
                figures.map(|figure| figure.map(|figure| figure.to_string()).unwrap_or_default());
            out.write_record([row.rank.to_string(), name].into_iter().chain(figures))
                .map_err(failure)?;
        }
        out.into_inner().map_err(failure)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum FileFormat {
    Trf16,
    Trf2026,
    Csv,
}

#[derive(Deserialize)]
pub struct Wanted {
    id: i64,
    format: FileFormat,
}

pub async fn download(
    Shared(all): Shared<Arc<Tournaments>>,
    Extension(caller): Extension<PersonId>,
    wanted: Result<Query<Wanted>, QueryRejection>,
) -> Result<Response, Failure> {
    let Query(Wanted { id, format }) = wanted.map_err(bad_request)?;
    let _turn = all.readers.wait(caller).await;
    let (state, actor) = (all.load(TournamentId(id)).await?, all.actor(caller)?);
    let write = move || {
        let (trf, csv) = (format!("tournament-{id}.trf"), format!("standings-{id}.csv"));
        Ok(match format {
            FileFormat::Csv => text_file(&csv, "text/csv", state.csv()?.into()),
            FileFormat::Trf16 => {
                text_file(&trf, "text/plain", state.trf(actor, Dialect::Trf16)?.into())
            }
            FileFormat::Trf2026 => {
                text_file(&trf, "text/plain", state.trf(actor, Dialect::Trf2026)?.into())
            }
        })
    };
    Ok(blocking(write).await?)
}
