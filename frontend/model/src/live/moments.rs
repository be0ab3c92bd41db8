//! The game at any moment. A moment counts the moves of all boards, so a match has one timeline;
//! `None` is the present.

use rules::Position;
use rules::clock::{Clock, Millis, Moment};
use rules::game::{GameBoard, MoveRecord, Seat};

use super::LiveGame;
use crate::scene::{Reach, Scene, squares_of};

impl LiveGame {
    /// How many moves have been played in all.
    pub fn played(&self) -> usize {
        self.predicted.boards().iter().map(|board| board.records().len()).sum()
    }

    /// How many moves the viewer's own board had by then.
    pub fn plies_at(&self, moment: Option<usize>) -> usize {
        self.records_at(self.home, moment).len()
    }

    pub fn position_at(&self, board: u8, moment: Option<usize>) -> &Position {
        let moment = moment.unwrap_or(usize::MAX);
        match self.predicted.timeline() {
            Some(timeline) => &timeline.positions_at(moment)[usize::from(board)],
            None => self.line().position_at(moment),
        }
    }

    /// What a seat's clock showed after the last move on its board, or for the present shows `now`.
    pub fn time_at(&self, seat: Seat, moment: Option<usize>, now: Moment) -> Option<Millis> {
        let clock = self.clock(seat.board)?;
        let times = match moment {
            Some(_) => self.records_at(seat.board, moment).last().and_then(|record| record.times),
            None => Some(clock.times(now)),
        };
        Some(times.unwrap_or_else(|| clock.control().initial()).0[seat.color])
    }

    pub fn is_running(&self, seat: Seat) -> bool {
        self.clock(seat.board).and_then(Clock::running) == Some(seat.color)
    }

    /// Until the server has a move, it is the mover's time that runs.
    fn clock(&self, board: u8) -> Option<&Clock> {
        let game = if self.is_move_undelivered() { &self.confirmed } else { &self.predicted };
        game.boards()[usize::from(board)].clock()
    }

    /// A board to look at.
    pub fn picture(&self, board: u8, moment: Option<usize>) -> Scene {
        let plies = &self.numbered(board).line().plies()[..self.records_at(board, moment).len()];
        Scene::of(self.position_at(board, moment), plies.last().map(|ply| ply.played))
    }

    /// The viewer's own board, which in the present can be played on.
    pub fn scene(&self, moment: Option<usize>) -> Scene {
        let mut scene = self.picture(self.home, moment);
        if moment.is_some() || self.is_over() || self.predicted.is_paused() {
            return scene;
        }
        scene.reach = if self.is_on_move() {
            Reach::Moves(self.line().position().clone())
        } else {
            self.premove_reach().unwrap_or_default()
        };
        scene.premoves = self.premoves.iter().copied().flat_map(squares_of).collect();
        if let Reach::Premoves(plan, own) = &scene.reach {
            scene.board = plan.board().clone();
            if let Some(pockets) = &mut scene.pockets {
                pockets[*own] = plan.pocket();
            }
        }
        scene
    }

    fn numbered(&self, board: u8) -> &GameBoard {
        &self.predicted.boards()[usize::from(board)]
    }

    fn records_at(&self, board: u8, moment: Option<usize>) -> &[MoveRecord] {
        let (records, moment) = (self.numbered(board).records(), moment.unwrap_or(usize::MAX));
        &records[..records.partition_point(|record| (record.order as usize) < moment)]
    }
}
