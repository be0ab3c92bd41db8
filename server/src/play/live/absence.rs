//! Players who never came to a game, or who have left the club.

use app::{PersonId, Result};
use rules::Rules;
use rules::clock::Moment;
use rules::game::{Action, Revision, Seat};

use super::LiveGame;

impl LiveGame {
    /// A match runs from its start whoever is there. If it has just been lost by a team with a
    /// player who never came, it does not count.
    pub fn spare_the_absent(&mut self, has_come: impl Fn(PersonId) -> bool, now: Moment) {
        let has_just_ended = self.extras.ended_at.is_none() && self.info.variant.is_match();
        let Some(loser) = self.game.ending().filter(|_| has_just_ended).and_then(|it| it.loser())
        else {
            return;
        };
        let never_came = |seat| {
            let person = self.info.player(seat).and_then(|player| player.person());
            !self.has_moved(seat) && person.is_some_and(|person| !has_come(person))
        };
        if never_came(loser) || never_came(loser.partner()) {
            self.game.annul(now);
        }
    }

    pub fn has_moved(&self, seat: Seat) -> bool {
        let board = self.game.board(seat);
        board.is_ok_and(|board| board.line().moves().any(|(before, _)| before.turn() == seat.color))
    }

    /// Someone who leaves the club resigns to the people who were playing them. Their other games
    /// are called off.
    pub fn withdraw(&mut self, person: PersonId, now: Moment) -> Result<()> {
        match self.info.seat_of(person) {
            _ if self.game.ending().is_some() => {}
            Some(seat) if self.info.is_between_people() && self.game.has_begun() => {
                self.act(seat, Revision::default(), Action::Resign, now)?;
            }
            _ => self.game.annul(now),
        }
        Ok(())
    }
}
