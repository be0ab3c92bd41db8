//! Writing an event.

use crate::standings::Table;
use crate::{Bye, Entry, Event, Outcome, Player, System, TieBreak};

const NAME_WIDTH: usize = 33;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Dialect {
    /// With the `XX` records that pairing programs read.
    Trf16,
    Trf2026,
}

/// `date` is its first day, as `2026/09/01`.
pub fn write(event: &Event, dialect: Dialect, date: &str) -> String {
    let (done, table) = (event.rounds_paired(), Table::of(event));
    let (kind, code) = match event.system {
        System::Swiss => ("Swiss-System", "FIDE_DUTCH_2026"),
        System::RoundRobin { cycles: 1 } => ("Round Robin", "BERGER_ROUNDROBIN"),
        System::RoundRobin { .. } => ("Double Round Robin", "BERGER_DOUBLEROUNDROBIN"),
    };
    let order =
        if event.order.is_empty() { TieBreak::usual(event.system) } else { event.order.clone() };
    let mut lines = vec![
        format!("012 {}", on_one_line(&event.name, usize::MAX)),
        format!("042 {}", on_one_line(date, usize::MAX)),
        format!("062 {}", event.players.len()),
        format!("072 {}", event.players.iter().filter(|player| player.rating.is_some()).count()),
        format!("092 Individual: {kind}"),
    ];
    let (rounds, color) = (event.rounds.into_iter(), event.first_color.into_iter());
    if dialect == Dialect::Trf16 {
        lines.extend(rounds.map(|rounds| format!("XXR {rounds}")));
        lines.extend(color.map(|color| format!("XXC {color}1")));
    } else {
        lines.extend(rounds.map(|rounds| format!("142 {rounds}")));
        lines.extend(color.map(|color| format!("152 {}", color.char().to_ascii_uppercase())));
        lines.push(format!("192 {code}"));
        lines.push(format!(
            "212 {}",
            order.iter().map(|one| one.code()).collect::<Vec<_>>().join(",")
        ));
    }
    let mut standings = table.standings(&order);
    standings.sort_by_key(|standing| standing.player);
    for (player, standing) in event.players.iter().zip(standings) {
        let (name, rank) = (on_one_line(&player.name, NAME_WIDTH), standing.rank);
        let rating = player.rating.map(|rating| rating.to_string()).unwrap_or_default();
        let shown = player.rounds.len().clamp(done, done + 1);
        // With a bye in the next round, since a reader may hold the score against the whole line.
        let points = f64::from(player.points_after(shown)) / 2.0;
        let rounds: String = player.entries(shown).map(|entry| cell(event, entry)).collect();
        lines.push(format!(
            "001 {:4}      {name:NAME_WIDTH$} {rating:>4}{:28}{points:4.1} {rank:4}{rounds}",
            player.number, ""
        ));
    }
    for group in &event.apart {
        let numbers: Vec<_> = group.players.iter().map(|&one| event.players[one].number).collect();
        if dialect == Dialect::Trf16 {
            let pairs = (0..numbers.len())
                .flat_map(|one| numbers[..one].iter().map(move |&other| (other, one)));
            lines.extend(pairs.map(|(other, one)| format!("XXP {other} {}", numbers[one])));
        } else {
            let last = (group.rounds.end() + 1).min(event.rounds.unwrap_or(usize::MAX));
            let numbers: String = numbers.iter().map(|number| format!(" {number:4}")).collect();
            lines.push(format!("260 {:3} {last:3}{numbers}", group.rounds.start() + 1));
        }
    }
    lines.join("\r\n") + "\r\n"
}

/// TRF-2026's line for a bye that is asked for after the next round. `round` is from 1.
pub fn write_later_bye(player: &Player, round: usize, bye: Bye) -> String {
    format!("240 {} {round:3} {:4}\r\n", letter(bye), player.number)
}

const fn letter(bye: Bye) -> char {
    match bye {
        Bye::Paired => 'U',
        Bye::Full => 'F',
        Bye::Half => 'H',
        Bye::Zero => 'Z',
    }
}

fn on_one_line(text: &str, most: usize) -> String {
    text.chars().map(|one| if one.is_control() { ' ' } else { one }).take(most).collect()
}

fn cell(event: &Event, entry: Entry) -> String {
    let (color, result) = match entry {
        Entry::Game { color, outcome, .. } => (
            Some(color),
            match outcome {
                Some(Outcome::Win) => '1',
                Some(Outcome::Draw) => '=',
                Some(Outcome::Loss) => '0',
                None => ' ',
            },
        ),
        Entry::Forfeit { color, is_won, .. } => (color, if is_won { '+' } else { '-' }),
        Entry::Bye(bye) => (None, letter(bye)),
    };
    let opponent = entry
        .opponent()
        .map_or_else(|| "0000".to_owned(), |one| event.players[one].number.to_string());
    format!("  {opponent:>4} {} {result}", color.map_or('-', |color| color.char()))
}
