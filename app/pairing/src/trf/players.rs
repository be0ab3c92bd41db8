//! The `001` records.

use std::collections::HashMap;

use rules::Color;

use super::{Fault, Problem, Record};
use crate::{Bye, Entry, MAX_ROUNDS, Outcome, Player};

const FIRST_ROUND: usize = 92;
const ROUND_WIDTH: usize = 10;

pub fn read(records: &[Record]) -> Result<Vec<Player>, Fault> {
    let (mut places, mut players) = (HashMap::new(), Vec::new());
    for record in records {
        // A line whose columns have slipped must not be read as another.
        if let Some(column) = [4, 9, 53, 90]
            .into_iter()
            .find(|&column| !record.field(column, column).is_empty())
            .or_else(|| Some(record.chars.iter().position(|&one| one == '\t')? + 1))
        {
            return Err(record.unreadable(column, &record.field(column, column + 5)));
        }
        let number =
            record.number(5, 8)?.ok_or_else(|| record.unreadable(5, &record.field(5, 8)))?;
        if places.insert(number, players.len()).is_some() {
            return Err(record.fault(Problem::NumberTaken(number)));
        }
        if let points = record.field(81, 85)
            && !points.is_empty()
            && points.replace(',', ".").parse::<f32>().is_err()
        {
            return Err(record.unreadable(81, &points));
        }
        players.push(Player {
            number,
            name: record.field(15, 47),
            rating: record.number(49, 52)?,
            rounds: Vec::new(),
        });
    }
    for (record, player) in records.iter().zip(&mut players) {
        for (round, first) in (FIRST_ROUND..=record.chars.len()).step_by(ROUND_WIDTH).enumerate() {
            if round >= MAX_ROUNDS {
                return Err(record.fault(Problem::TooLarge));
            }
            player.rounds.push(entry(record, first, &places)?);
        }
    }
    for (own, (record, player)) in records.iter().zip(&players).enumerate() {
        for (round, &entry) in player.rounds.iter().enumerate() {
            if let Some(other) = entry
                .opponent()
                .filter(|&other| other == own || !agree(own, entry, players[other].entry(round)))
            {
                return Err(record.fault(Problem::Disagrees {
                    round: round + 1,
                    opponent: players[other].number,
                }));
            }
        }
    }
    Ok(players)
}

fn entry(record: &Record, first: usize, places: &HashMap<u16, usize>) -> Result<Entry, Fault> {
    let letter = |offset| record.field(first + offset, first + offset).to_uppercase();
    let unreadable = || record.unreadable(first, &record.field(first, first + ROUND_WIDTH - 1));
    if [4, 6, 8, 9].into_iter().any(|gap| !letter(gap).is_empty()) {
        return Err(unreadable());
    }
    let place = |number| {
        places.get(&number).copied().ok_or_else(|| record.fault(Problem::NoSuchPlayer(number)))
    };
    let opponent = record.number(first, first + 3)?.map(place).transpose()?;
    let color = match letter(5).as_str() {
        "W" => Some(Color::White),
        "B" => Some(Color::Black),
        "-" | "" => None,
        _ => return Err(unreadable()),
    };
    Ok(match (opponent, color, letter(7).as_str()) {
        (None, _, "U" | "+") => Entry::Bye(Bye::Paired),
        (None, _, "F") => Entry::Bye(Bye::Full),
        (None, _, "H") => Entry::Bye(Bye::Half),
        (None, _, "Z" | "-" | "") => Entry::Bye(Bye::Zero),
        (Some(opponent), color, result @ ("+" | "-")) => {
            Entry::Forfeit { opponent, color, is_won: result == "+" }
        }
        (Some(opponent), Some(color), result) => {
            let outcome = match result {
                "1" | "W" => Some(Outcome::Win),
                "=" | "D" => Some(Outcome::Draw),
                "0" | "L" => Some(Outcome::Loss),
                "" => None,
                _ => return Err(unreadable()),
            };
            Entry::Game { opponent, color, outcome }
        }
        _ => return Err(unreadable()),
    })
}

/// An arbiter may give the two less than a point between them, but not more.
fn agree(own: usize, entry: Entry, theirs: Entry) -> bool {
    let is_alike = match (entry, theirs) {
        (
            Entry::Game { color, outcome, .. },
            Entry::Game { color: other, outcome: their_outcome, .. },
        ) => color != other && outcome.is_some() == their_outcome.is_some(),
        (Entry::Forfeit { .. }, Entry::Forfeit { .. }) => true,
        _ => false,
    };
    is_alike && theirs.opponent() == Some(own) && entry.points() + theirs.points() <= 2
}
