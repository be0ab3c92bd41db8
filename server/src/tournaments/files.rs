//! TRF in and out, and the standings as CSV.

use std::sync::Arc;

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
use pairing::{Entry, MAX_ROUNDS, System, berger};
use rules::Color;
use serde::Deserialize;

use super::Tournaments;
use super::state::State;
use crate::database::{blocking, failure};
use crate::play::pgn;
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
    all.admit(caller, &Settings::default())?;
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
    Ok(Json(all.open(state.await?).await?))
}

fn name_or(text: &str, fallback: String) -> Result<DisplayName> {
    text.chars()
        .take(DisplayName::MAX_CHARS)
        .collect::<String>()
        .try_into()
        .or_else(|_| fallback.try_into())
}

impl State {
    /// Its players are names, and its games are over the board.
    fn of_report(owner: PersonId, report: &trf::Report, now: Timestamp) -> Result<Self> {
        let event = &report.event;
        let refuse =
            |problem| Err(TournamentFault::BadFile(trf::Fault { line: None, problem }).into());
        let (done, usual) = (event.rounds_paired(), Settings::default());
        let settings = Settings {
            name: name_or(&event.name, usual.name.to_string())?,
            format: Format::ALL
                .into_iter()
                .find(|format| format.system() == Some(event.system))
                .unwrap_or_default(),
            rounds: event
                .rounds
                .unwrap_or(if done == 0 { usual.rounds.into() } else { done })
                .max(done) as u8,
            tie_breaks: event
                .order
                .iter()
                .copied()
                .filter(|&one| one != TieBreak::Points)
                .collect(),
            on_screens: false,
            ..usual
        };
        let mut state =
            Self::new(owner, settings, pairing::dutch::first_color(event).is_white(), now);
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
        let to_come = done..state.rounds();
        for group in event.apart.iter().filter(|_| event.system == System::Swiss) {
            match to_come.clone().filter(|round| group.rounds.contains(round)).count() {
                0 => continue,
                some if some < to_come.len() => return refuse(Problem::PartlyApart),
                _ => {}
            }
            for (index, &one) in group.players.iter().enumerate() {
                group.players[..index]
                    .iter()
                    .try_for_each(|&other| state.keep_apart([id(one), id(other)], true))?;
            }
        }
        for round in 0..done {
            state.head.round += 1;
            for (place, player) in event.players.iter().enumerate() {
                let Some(other) = player.entry(round).opponent().filter(|&other| other > place)
                else {
                    continue;
                };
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
    let mut state = all.load(TournamentId(id)).await?;
    let dialect = match format {
        FileFormat::Csv => {
            return Ok(text_file(&format!("standings-{id}.csv"), "text/csv", state.csv()?.into()));
        }
        _ if state.is_arena() => return Err(Error::NotInThisMode.into()),
        FileFormat::Trf16 => Dialect::Trf16,
        FileFormat::Trf2026 => Dialect::Trf2026,
    };
    if state.head.stage == Stage::Draft {
        state.discard(state.head.round, state.head.since)?;
    }
    if !state.is_directed_by(all.actor(caller)?) {
        state.head.apart.clear();
    }
    let goes_on =
        state.head.stage != Stage::Ended && usize::from(state.head.round) < state.rounds();
    let event = if goes_on && !state.settings().format.is_round_robin() {
        state.event_before(state.head.round + 1)
    } else {
        state.event(state.head.round)
    };
    let date = pgn::local(state.head.created_at).strftime("%Y/%m/%d").to_string();
    Ok(text_file(
        &format!("tournament-{id}.trf"),
        "text/plain",
        trf::write(&event, dialect, &date).into(),
    ))
}
