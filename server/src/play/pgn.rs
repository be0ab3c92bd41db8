//! A game played here as PGN, or a match as BPGN.

use std::time::Duration;

use app::play::{GameInfo, Player, Snapshot, Timestamp};
use app::tournament::Fixture;
use app::{Bot, GameId, Result};
use jiff::ZonedDateTime;
use jiff::tz::TimeZone;
use rules::clock::{Allowance, Millis, TimeControl};
use rules::game::{Discipline, Game, GameBoard, Seat};
use rules::pgn::{Match, PgnGame, Tags, board_letter};
use rules::tree::MoveTree;
use rules::{Color, Ending, Rules, Timeline, Variant};

use super::games;
use super::live::LiveGame;
use crate::database::Database;
use crate::time;

pub struct PgnFile {
    /// The date and the id: nothing that a user chose.
    pub name: String,
    pub game: PgnGame,
}

impl PgnFile {
    pub async fn load(database: &Database, id: GameId) -> Result<Self> {
        Self::of(games::require(database, id).await?)
    }

    pub fn of(stored: Snapshot) -> Result<Self> {
        let ended_at = stored.state.ended_at;
        let live = LiveGame::restore(stored, time::now())?;
        let (info, ending) = (live.info(), live.game().ending());
        let (tags, result) =
            (tags(info, ending, ended_at), ending.map(|it| it.result).unwrap_or_default());
        let game = match live.game().timeline() {
            Some(both) => PgnGame::of_match(tags, timed_match(live.game(), both), result),
            None => {
                let board = live.game().board(Seat::first_board(Color::White))?;
                PgnGame::new(tags, timed_tree(board), result)
            }
        };
        Ok(Self { name: format!("{}-{}.pgn", local(info.started_at).date(), info.id), game })
    }
}

/// Each move's order in the game, and its mover's clock to a tenth of a second.
fn clocks(board: &GameBoard) -> impl Iterator<Item = (usize, Duration)> {
    board.records().iter().zip(board.line().moves()).filter_map(|(record, (before, _))| {
        let tenths = record.times?.0[before.turn()].0 / 100;
        Some((record.order as usize, Millis(tenths * 100).into()))
    })
}

fn timed_tree(board: &GameBoard) -> MoveTree {
    let mut tree = MoveTree::from(board.line());
    let nodes: Vec<_> = tree.main_line().collect();
    for (node, (_, left)) in nodes.into_iter().zip(clocks(board)) {
        tree.notes_mut(node).clock = Some(left);
    }
    tree
}

fn timed_match(game: &Game, timeline: &Timeline) -> Match {
    let mut played = Match::new(timeline.clone());
    for (order, left) in game.boards().iter().flat_map(clocks) {
        played.notes_mut(order + 1).clock = Some(left);
    }
    played
}

fn tags(info: &GameInfo, ending: Option<Ending>, ended_at: Option<Timestamp>) -> Tags {
    let mut tags = Tags::new();
    let started = local(info.started_at);
    let stamp = |at: &ZonedDateTime, format| at.strftime(format).to_string();
    let event = match (info.rated, info.discipline) {
        (true, _) => "Rated game",
        // The library tells games apart by their events, so this is worded as in stored games.
        (false, Discipline::Strict) => "Game under tournament rules",
        (false, Discipline::Casual) => "Casual game",
    };
    tags.set("Event", event);
    tags.set("Site", "Rookery");
    tags.set("Date", &stamp(&started, "%Y.%m.%d"));
    tags.set(
        "Round",
        &if info.game_number > 1 { info.game_number.to_string() } else { "-".to_owned() },
    );
    info.fixture.iter().for_each(|fixture| set_fixture(&mut tags, fixture));
    tags.set("GameId", info.id.as_str());
    tags.set("StartTime", &stamp(&started, "%H:%M:%S"));
    tags.set("Timezone", &stamp(&started, "UTC%:z"));
    if let Some(ended) =
        ended_at.map(|at| local(at).with_time_zone(TimeZone::fixed(started.offset())))
    {
        tags.set("EndDate", &stamp(&ended, "%Y.%m.%d"));
        tags.set("EndTime", &stamp(&ended, "%H:%M:%S"));
    }
    tags.set("Termination", ending.map_or("unterminated", |ending| ending.reason.termination()));
    if let Some(ending) = ending {
        tags.set("TerminationDetails", ending.reason.pgn_details());
    }
    if let Some(loser) = ending.and_then(Ending::loser).filter(|_| info.variant.is_match()) {
        tags.set("Loser", &seat_tag(info, loser));
    }
    for (seat, player) in info.seats() {
        let side = seat_tag(info, seat);
        let given = info.given_name(seat.color).map(ToString::to_string);
        tags.set(&side, &given.unwrap_or_else(|| name(player, info.variant)));
        if let Some(rating) = info.stats(seat).and_then(|stats| stats.rating) {
            tags.set(&format!("{side}Elo"), &rating.points.to_string());
        }
        if let Some(bot) = player.bot() {
            let figure = if bot.persona().is_some() { "Elo" } else { "Level" };
            tags.set(&format!("{side}{figure}"), &bot.to_string());
            tags.set(&format!("{side}Type"), "program");
        }
    }
    set_time_control(&mut tags, info.time_control);
    tags
}

pub fn set_fixture(tags: &mut Tags, fixture: &Fixture) {
    tags.set("Event", fixture.name.as_str());
    tags.set("Round", &fixture.round.map_or_else(|| "-".to_owned(), |round| round.to_string()));
    tags.set("Board", &fixture.board.to_string());
}

/// `White`, or in a match `WhiteA`.
fn seat_tag(info: &GameInfo, seat: Seat) -> String {
    let mut tag = seat.color.fold_wb("White", "Black").to_owned();
    tag.extend(info.variant.is_match().then(|| board_letter(seat.board, Color::White)));
    tag
}

pub fn name(player: &Player, variant: Variant) -> String {
    match player {
        Player::Person(person) => person.name_in_pgn(),
        Player::Bot(Bot::Level(level)) if level.needs_stockfish() && !variant.has_drops() => {
            format!("Stockfish level {level}")
        }
        Player::Bot(Bot::Level(level)) => format!("Rookery level {level}"),
        Player::Bot(Bot::Persona(persona)) => format!("{} (bot)", persona.name()),
    }
}

/// The standard has no form for time odds, so each side then gets a tag of its own.
fn set_time_control(tags: &mut Tags, control: Option<TimeControl>) {
    let spelt = |Allowance { base, increment }| format!("{base}+{increment}");
    match control.map(|control| control.0.map(spelt)) {
        None => tags.set("TimeControl", "-"),
        Some(times) if times.white == times.black => tags.set("TimeControl", &times.white),
        Some(times) => {
            tags.set("TimeControl", "?");
            tags.set("WhiteTimeControl", &times.white);
            tags.set("BlackTimeControl", &times.black);
        }
    }
}

pub fn local(at: Timestamp) -> ZonedDateTime {
    jiff::Timestamp::from_millisecond(at.0)
        .unwrap_or_default()
        .to_zoned_datetime(TimeZone::system())
}
