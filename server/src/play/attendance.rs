//! Who has a game open, and how long its players have been gone.

use std::collections::HashMap;

use app::PersonId;
use app::play::{Absence, GameInfo, Presence};
use rules::clock::{Millis, Moment};
use rules::game::{Game, Seat};

const SHORTEST_GRACE: Millis = Millis::from_secs(10);
const LONGEST_GRACE: Millis = Millis::from_secs(120);

pub struct Attendance {
    pages: HashMap<PersonId, u32>,
    /// When each player's last page closed.
    left: Vec<(PersonId, Moment)>,
    /// Players who have sent a command, as a script does with no page.
    heard_from: Vec<PersonId>,
    /// When each board's turn began. Nobody is gone for longer than it has been their move.
    turns: Vec<Moment>,
}

impl Attendance {
    pub fn new(info: &GameInfo, now: Moment) -> Self {
        let turns = vec![now; info.boards.len()];
        Self { pages: HashMap::new(), left: Vec::new(), heard_from: Vec::new(), turns }
    }

    /// Says whether this is their only page.
    pub fn arrive(&mut self, person: PersonId) -> bool {
        let pages = self.pages.entry(person).or_default();
        *pages += 1;
        *pages == 1
    }

    pub fn depart(&mut self, info: &GameInfo, person: PersonId, now: Moment) {
        match self.pages.get_mut(&person) {
            Some(pages @ 2..) => *pages -= 1,
            _ => {
                self.pages.remove(&person);
                self.left.retain(|&(other, _)| other != person);
                self.left.extend(info.seat_of(person).map(|_| (person, now)));
            }
        }
    }

    pub fn hear_from(&mut self, info: &GameInfo, person: PersonId) {
        if info.seat_of(person).is_some() && !self.heard_from.contains(&person) {
            self.heard_from.push(person);
        }
    }

    /// Whether a player has been here at all.
    pub fn has_come(&self, person: PersonId) -> bool {
        let has_left = self.left.iter().any(|&(other, _)| other == person);
        self.has(person) || has_left || self.heard_from.contains(&person)
    }

    pub fn turn_began(&mut self, board: u8, now: Moment) {
        self.turns[usize::from(board)] = now;
    }

    /// Time away during a pause does not count.
    pub fn play_resumed(&mut self, now: Moment) {
        self.turns.fill(now);
    }

    pub fn has(&self, person: PersonId) -> bool {
        self.pages.contains_key(&person)
    }

    pub fn is_empty(&self) -> bool {
        self.pages.is_empty()
    }

    pub fn presence(&self, info: &GameInfo, game: &Game, now: Moment) -> Presence {
        let absent = info.seats().filter_map(|(seat, player)| {
            let person = player.person().filter(|&person| !self.has(person))?;
            let is_waited_for = game.ending().is_none()
                && !game.is_paused()
                && game.to_move().any(|due| due == seat);
            let grace = grace(info, seat).filter(|_| is_waited_for);
            let left = self.left.iter().find(|&&(other, _)| other == person).map(|&(_, at)| at);
            let since = left.unwrap_or_default().max(self.turns[usize::from(seat.board)]);
            Some(Absence { seat, claim_in: grace.map(|grace| grace - now.since(since)) })
        });
        let spectators = self.pages.keys().filter(|&&person| info.seat_of(person).is_none());
        Presence { absent: absent.collect(), spectators: spectators.count() as u32 }
    }

    /// The seats that the other side may claim the game against.
    pub fn deserted(&self, info: &GameInfo, game: &Game, now: Moment) -> Vec<Seat> {
        let absent = self.presence(info, game, now).absent.into_iter();
        absent
            .filter(|absence| absence.claim_in == Some(Millis::ZERO))
            .map(|absence| absence.seat)
            .collect()
    }
}

/// A tenth of the time for forty moves. An untimed game waits for ever.
fn grace(info: &GameInfo, seat: Seat) -> Option<Millis> {
    let time = info.time_control?.0[seat.color].over(40);
    Some(Millis(time.0 / 10).clamp(SHORTEST_GRACE, LONGEST_GRACE))
}

#[cfg(test)]
mod tests {
    use app::play::Command;
    use rules::game::{Action, Refusal, Revision};
    use rules::{Color, Ending, Reason};

    use super::*;
    use crate::play::testing::{ANN, BEN, after_two_moves, second};

    #[test]
    fn only_time_away_on_ones_own_turn_counts_towards_a_claim() {
        let live = after_two_moves(Some(60));
        let (info, game) = (live.info(), live.game());
        let mut attendance = Attendance::new(info, second(0));
        let deserted = |attendance: &Attendance, at| attendance.deserted(info, game, second(at));
        for person in [ANN, ANN, BEN] {
            attendance.arrive(person);
        }
        attendance.depart(info, BEN, second(1));
        attendance.depart(info, ANN, second(1));
        assert_eq!(deserted(&attendance, 20), [], "she has another page, and it is not his turn");
        attendance.depart(info, ANN, second(20));
        assert_eq!(deserted(&attendance, 29), []);
        assert_eq!(deserted(&attendance, 30), [Seat::first_board(Color::White)]);
        attendance.play_resumed(second(30));
        assert_eq!(deserted(&attendance, 39), []);
    }

    #[test]
    fn only_the_opponent_of_one_who_has_stayed_away_can_claim_the_game() {
        let mut live = after_two_moves(Some(60));
        let attendance = Attendance::new(live.info(), second(0));
        let deserted = attendance.deserted(live.info(), live.game(), second(10));
        let mut claim = |caller, color| {
            let (seat, action) = (Seat::first_board(color), Action::ClaimVictory);
            let command = Command::Act { seat, revision: Revision(2), action };
            live.command(caller, command, &deserted, second(10))
        };
        assert_eq!(claim(ANN, Color::White), Err(Refusal::OpponentIsHere.into()));
        assert_eq!(claim(BEN, Color::Black), Ok(()));
        assert_eq!(live.game().ending(), Some(Ending::win(Color::Black, Reason::Abandoned)));
    }

    #[test]
    fn an_untimed_game_waits_for_ever() {
        let live = after_two_moves(None);
        let attendance = Attendance::new(live.info(), second(0));
        assert_eq!(attendance.deserted(live.info(), live.game(), second(1_000_000)), []);
    }
}
