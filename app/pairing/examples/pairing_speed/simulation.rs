//! Made-up tournaments, with results by rating and now and then an absence.

use fastrand::Rng;
use rookery_pairing::{Bye, Entry, Event, Outcome, Player, Round};
use rules::Color;

pub fn field(players: usize, rounds: usize) -> Event {
    let player = |index: usize| Player {
        number: index as u16 + 1,
        name: format!("Player {}", index + 1),
        rating: Some((2400 - 1200 * index / players) as u16),
        rounds: Vec::new(),
    };
    Event {
        rounds: Some(rounds),
        first_color: Some(Color::White),
        players: (0..players).map(player).collect(),
        ..Event::default()
    }
}

/// Gives the round its results, and has a few players ask for a bye in the next.
pub fn play(event: &mut Event, round: &Round, dice: &mut Rng) {
    let number = event.rounds_paired();
    for &(white, black) in &round.pairs {
        let [own, theirs] =
            [white, black].map(|one| f64::from(event.players[one].rating.unwrap_or(0)));
        let wins = dice.f64() < 1.0 / (1.0 + 10_f64.powf((theirs - own) / 400.0));
        match dice.u32(..100) {
            0..3 => event.record_forfeit(
                number,
                (white, black),
                dice.choice([None, Some(Color::White), Some(Color::Black)]).flatten(),
            ),
            3..23 => event.record(number, (white, black), Some(Outcome::Draw)),
            _ => event.record(
                number,
                (white, black),
                Some(if wins { Outcome::Win } else { Outcome::Loss }),
            ),
        }
    }
    round.bye.into_iter().for_each(|one| event.players[one].set(number, Entry::Bye(Bye::Paired)));
    for player in event.players.iter_mut().filter(|_| Some(number + 1) < event.rounds) {
        if dice.u32(..100) < 3 {
            player.set(number + 1, Entry::Bye(if dice.bool() { Bye::Half } else { Bye::Zero }));
        }
    }
}
