//! The records about the whole event. Those that change no pairing and no rank are passed over.

use rules::Color;

use super::{Fault, Problem, Record, Report};
use crate::{Apart, Bye, Entry, Event, MAX_ROUNDS, System, TieBreak, berger};

/// The keys of `XXS` and of `162`, with the points that they usually have.
const POINTS: [(&[&str], f32); 3] = [
    (&["WW", "BW", "W", "FW", "FPB", "PAB", "P"], 1.0),
    (&["WD", "BD", "D", "HPB", "X"], 0.5),
    (&["WL", "BL", "L", "FL", "ZPB", "A"], 0.0),
];

/// Far above a federation's players in a large open. A pair counts each time that it is named.
const MAX_PAIRS_APART: usize = 500_000;

pub fn read(records: &[Record], report: &mut Report) -> Result<(), Fault> {
    let (done, event) = (report.event.rounds_paired(), &mut report.event);
    let mut pairs_apart = 0;
    for record in records {
        let groups = event.apart.len();
        let (kind, text) = (record.kind(), record.rest());
        let upper = text.to_uppercase();
        let unreadable = || record.unreadable(5, &text);
        match kind.as_str() {
            "012" => event.name = text,
            "042" => report.start = text,
            // A stray 013 is common in individual events, so it takes more to make one of teams.
            "082" if text.parse::<u32>().is_ok_and(|teams| teams > 1) => {
                return Err(record.fault(Problem::Teams));
            }
            "013" if records.iter().filter(|other| other.kind() == "013").count() > 1 => {
                return Err(record.fault(Problem::Teams));
            }
            "092" | "192" if upper.contains("TEAM") => return Err(record.fault(Problem::Teams)),
            "310" | "320" | "330" | "352" | "362" => return Err(record.fault(Problem::Teams)),
            "XXA" | "250" => return Err(record.fault(Problem::Acceleration)),
            "092" | "192" if upper.contains("BAKU") || upper.contains("ACCELERAT") => {
                return Err(record.fault(Problem::Acceleration));
            }
            "092" | "192" if upper.contains("ROBIN") => {
                event.system =
                    System::RoundRobin { cycles: 1 + usize::from(upper.contains("DOUBLE")) };
            }
            "092"
                if ["KNOCK", "DUBOV", "BURSTEIN", "SCHEVENINGEN"]
                    .iter()
                    .any(|name| upper.contains(name)) =>
            {
                return Err(record.fault(Problem::OtherSystem(text)));
            }
            "192"
                if !["", "FIDE_DUTCH", "FIDE_DUTCH_2025", "FIDE_DUTCH_2026"]
                    .contains(&upper.as_str()) =>
            {
                return Err(record.fault(Problem::OtherSystem(text)));
            }
            "XXR" | "142" => {
                event.rounds =
                    Some(text.parse().map_err(|_| unreadable())?).filter(|&rounds| rounds > 0)
            }
            "XXC" | "152" => {
                for word in upper.split_whitespace() {
                    match word {
                        "WHITE1" | "W" => event.first_color = Some(Color::White),
                        "BLACK1" | "B" => event.first_color = Some(Color::Black),
                        "RANK" => {}
                        _ => return Err(unreadable()),
                    }
                }
            }
            "299" => return Err(record.fault(Problem::OtherPoints)),
            "XXS" | "162" if !are_usual_points(&upper).ok_or_else(unreadable)? => {
                return Err(record.fault(Problem::OtherPoints));
            }
            "XXZ" => excuse(event, &players(event, record, 4)?, done, Bye::Zero),
            "240" => {
                let bye = match record.field(5, 5).to_uppercase().as_str() {
                    "F" => Bye::Full,
                    "H" => Bye::Half,
                    "Z" | "" => Bye::Zero,
                    _ => return Err(unreadable()),
                };
                let round = usize::from(record.number(7, 9)?.ok_or_else(unreadable)?) - 1;
                // One for a later round would make the rounds before it absences.
                let players = players(event, record, 10)?;
                if round <= done {
                    excuse(event, &players, round, bye);
                } else {
                    report
                        .later_byes
                        .extend(players.into_iter().map(|player| (player, round, bye)));
                }
            }
            "XXP" => event
                .apart
                .push(Apart { players: players(event, record, 4)?, rounds: 0..=MAX_ROUNDS }),
            "260" => {
                let first = usize::from(record.number(5, 7)?.ok_or_else(unreadable)?);
                let last = record.number(9, 11)?.map_or(first, usize::from);
                event.apart.push(Apart {
                    players: players(event, record, 12)?,
                    rounds: first - 1..=last - 1,
                });
            }
            "202" | "212" => {
                let codes = text
                    .split([',', ' '])
                    .filter(|code| !code.is_empty())
                    .map(str::parse::<TieBreak>);
                match (kind == "202")
                    .then_some(Ok(TieBreak::Points))
                    .into_iter()
                    .chain(codes)
                    .collect()
                {
                    Ok::<Vec<_>, _>(order) => {
                        event.order.clear();
                        for one in order {
                            event.order.extend((!event.order.contains(&one)).then_some(one));
                        }
                    }
                    Err(unknown) => {
                        report.bad_order = Some(record.fault(Problem::OtherTieBreak(unknown.0)))
                    }
                }
            }
            _ => {}
        }
        pairs_apart += event.apart.get(groups).map_or(0, |new| new.players.len().pow(2) / 2);
        if event.rounds > Some(MAX_ROUNDS) {
            return Err(record.fault(Problem::TooLarge));
        } else if pairs_apart > MAX_PAIRS_APART {
            return Err(record.fault(Problem::TooManyApart(MAX_PAIRS_APART)));
        }
    }
    if let System::RoundRobin { cycles } = &mut event.system
        && event.rounds.unwrap_or(0).max(done) > berger::rounds(event.players.len(), 1)
    {
        *cycles = 2;
    }
    Ok(())
}

fn are_usual_points(text: &str) -> Option<bool> {
    let spaced = text.replace('=', " ");
    let words: Vec<_> = spaced.split_whitespace().collect();
    let is_usual = |pair: &[&str]| {
        let (_, usual) = POINTS.iter().find(|(keys, _)| keys.contains(&pair[0]))?;
        Some(pair.get(1)?.parse::<f32>().ok()? == *usual)
    };
    words.chunks(2).try_fold(true, |all, pair| Some(all & is_usual(pair)?))
}

/// The start numbers from this column on.
fn players(event: &Event, record: &Record, column: usize) -> Result<Vec<usize>, Fault> {
    let place = |word: &str| {
        let number = word.parse().map_err(|_| record.unreadable(column, word))?;
        event
            .players
            .iter()
            .position(|player| player.number == number)
            .ok_or(record.fault(Problem::NoSuchPlayer(number)))
    };
    record
        .field(column, usize::MAX)
        .split([' ', ','])
        .filter(|word| !word.is_empty())
        .map(place)
        .collect()
}

/// What a player's own line says of that round stands.
fn excuse(event: &mut Event, players: &[usize], round: usize, bye: Bye) {
    for &player in players {
        if event.players[player].entry(round) == Entry::Bye(Bye::Zero) {
            event.players[player].set(round, Entry::Bye(bye));
        }
    }
}
