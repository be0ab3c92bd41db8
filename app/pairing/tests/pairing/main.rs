#![expect(clippy::unwrap_used, reason = "the helpers are test code too")]

mod arena;
mod berger;
mod criteria;
mod oracle;
#[path = "../../examples/pairing_speed/simulation.rs"]
mod simulation;
mod standings;
mod swiss;
mod trf;

use rookery_pairing::Event;

/// An event from its header lines, and each player's rating and rounds, as in `2100 4w1 3b= U`.
fn event(headers: &str, players: &[&str]) -> Event {
    rookery_pairing::trf::read(&file(headers, players)).unwrap().event
}

fn file(headers: &str, players: &[&str]) -> String {
    let cell = |round: &str| match round.len() {
        1 => format!("  0000 - {round}"),
        length => format!(
            "  {:>4} {} {}",
            &round[..length - 2],
            &round[length - 2..length - 1],
            &round[length - 1..]
        ),
    };
    let line = |(number, player): (usize, &&str)| {
        let (rating, rounds) = player.split_once(' ').unwrap_or((player, ""));
        let rounds: String = rounds.split_whitespace().map(cell).collect();
        format!(
            "001 {number:4}      {:33} {rating:>4}{:37}{rounds}\n",
            format!("Player {number}"),
            ""
        )
    };
    format!("{headers}\n") + &(1..).zip(players).map(line).collect::<String>()
}
