//! Agreeing on another game, and seating it.

use app::club::ClubFault;
use app::play::{Lineup, Rematch, Terms};
use app::{Error, PersonId, Result};
use rules::clock::TimeControl;
use rules::game::Seat;
use rules::{Color, Position, Variant};

use super::LiveGame;
use crate::play::setup::{Draft, new_id};

impl LiveGame {
    pub(super) fn offer_rematch(&mut self, caller: PersonId, lineup: Lineup) -> Result<()> {
        if self.game.ending().is_none()
            || self.info.fixture.is_some()
            || (lineup == Lineup::RotateTeams && !self.info.variant.is_match())
        {
            return Err(Error::NotInThisMode);
        }
        if self.info.someone_has_left() {
            return Err(ClubFault::NoSuchPerson.into());
        }
        match &mut self.extras.rematch {
            Some(Rematch::Started(_)) => {}
            Some(Rematch::Wanted { lineup: wanted, by }) if *wanted == lineup => {
                if !by.contains(&caller) {
                    by.push(caller);
                }
            }
            other => *other = Some(Rematch::Wanted { lineup, by: vec![caller] }),
        }
        Ok(())
    }

    pub fn wants_rematch(&self, person: PersonId) -> bool {
        matches!(&self.extras.rematch, Some(Rematch::Wanted { by, .. }) if by.contains(&person))
    }

    /// Withdraws the caller's own wish, or else turns down the others'.
    pub fn decline_rematch(&mut self, caller: PersonId) -> Result<()> {
        match &mut self.extras.rematch {
            Some(Rematch::Wanted { by, .. }) if by.contains(&caller) => {
                by.retain(|&other| other != caller);
                if by.is_empty() {
                    self.extras.rematch = None;
                }
            }
            Some(Rematch::Wanted { .. }) => {
                self.extras.rematch = Some(Rematch::Declined { by: caller });
            }
            _ => {}
        }
        Ok(())
    }

    /// The next game, if everyone has just agreed to it. The game then counts it as started.
    pub fn take_rematch(&mut self) -> Option<Draft> {
        let Some(Rematch::Wanted { lineup, by }) = &self.extras.rematch else { return None };
        let (info, result) = (&self.info, self.game.ending()?.result);
        if !info.people().all(|person| by.contains(&person)) {
            return None;
        }
        let players = info.seats().filter_map(|(seat, _)| {
            let before = previous_seat(seat, *lineup);
            let score =
                info.stats(before)?.half_points.saturating_add(result.half_points(before.team()));
            Some((info.player(before)?.clone(), score))
        });
        let start = &info.boards.first()?.start_fen;
        let terms = Terms {
            variant: info.variant,
            // Time odds stay with the player.
            time_control: info.time_control.map(|control| TimeControl(control.0.into_swapped())),
            discipline: info.discipline,
            rated: info.rated,
            fen: (!info.rated
                && (info.variant == Variant::Chess960
                    || *start != Position::initial(info.variant).fen()))
            .then(|| start.clone()),
        };
        let game_number = info.game_number.saturating_add(1);
        let draft = Draft {
            id: new_id(),
            creator: info.creator,
            terms,
            players: players.collect(),
            blunder_guard: info.blunder_guard,
            game_number,
            names: [Color::Black, Color::White].map(|before| info.given_name(before).cloned()),
            opening: info.opening,
            fixture: None,
            berserk: [false; 2],
        };
        self.extras.rematch = Some(Rematch::Started(draft.id));
        Some(draft)
    }
}

/// Where the next holder of `seat` sat in the game that has ended.
fn previous_seat(seat: Seat, lineup: Lineup) -> Seat {
    match (lineup, seat.board, seat.color) {
        (Lineup::SwapColors, ..) => seat.opposite(),
        // One stays and three move round, so that three games try every partnership.
        (Lineup::RotateTeams, 0, Color::White) => seat,
        (Lineup::RotateTeams, 0, Color::Black) => Seat { board: 1, color: Color::Black },
        (Lineup::RotateTeams, _, Color::White) => Seat::first_board(Color::Black),
        (Lineup::RotateTeams, _, Color::Black) => seat.opposite(),
    }
}
