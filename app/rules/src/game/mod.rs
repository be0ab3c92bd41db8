//! A game as an arbiter sees it: boards, clocks, offers and penalties. Who sits in a seat, and
//! whether they may ask for something, is the server's business.

mod board;
mod bughouse;
mod record;
mod refusal;
mod restore;

use serde::{Deserialize, Serialize};

pub use board::{GameBoard, illegal_move_bonus};
pub use record::{BoardStatus, Discipline, MoveRecord, Revision, Seat, Signal, Status, Touch};
pub use refusal::Refusal;

use crate::clock::{Millis, Moment};
use crate::{Ending, GameResult, Illegal, Reason, Square, Timeline, UciMove, wire};

/// Something that a player does at the board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Move {
        uci: UciMove,
        /// The thinking time by the player's own clock, from which lag is worked out.
        #[serde(default)]
        thought: Option<Millis>,
        /// Claims a draw that the move brings about (FIDE 9.2.1.1, 9.3.1). With none, the move stands.
        #[serde(default)]
        claims_draw: bool,
    },
    Touch(#[serde(with = "wire::text")] Square),
    IllegalAttempt(UciMove),
    /// Goes back to just before the seat's last move.
    TakeBack,
    /// Asks to take the seat's last move back, or lets the opponent who has asked do so.
    OfferTakeback,
    DeclineTakeback,
    /// Offers a draw, or agrees to the one that the other side has offered. A player speaks for
    /// their team.
    OfferDraw,
    DeclineDraw,
    ClaimDraw,
    Resign,
    /// Calls the game off, with no result, before both sides have moved.
    Abort,
    /// Ends the game against an opponent who has left. The server knows whether they have.
    ClaimVictory,
}

impl Action {
    /// A move that says nothing of its time and claims nothing.
    pub const fn plain_move(uci: UciMove) -> Self {
        Self::Move { uci, thought: None, claims_draw: false }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Game {
    boards: Vec<GameBoard>,
    /// In bughouse.
    timeline: Option<Timeline>,
    discipline: Discipline,
    ending: Option<Ending>,
    draw_offer: Option<Seat>,
    draw_passed_by: Option<Seat>,
    takeback_offer: Option<Seat>,
    paused: bool,
}

impl Game {
    /// Starts a game on boards without moves, with its clocks running from `now`. Two bughouse
    /// boards make a match.
    pub fn new(
        boards: Vec<GameBoard>,
        discipline: Discipline,
        status: &Status,
        now: Moment,
    ) -> Self {
        let Status { ending, draw_offer, draw_passed_by, takeback_offer, paused, .. } = *status;
        let timeline = bughouse::timeline(&boards);
        let mut game = Self {
            boards,
            timeline,
            discipline,
            ending,
            draw_offer,
            draw_passed_by,
            takeback_offer,
            paused,
        };
        game.run_clocks(now);
        game
    }

    pub fn boards(&self) -> &[GameBoard] {
        &self.boards
    }

    pub fn board(&self, seat: Seat) -> Result<&GameBoard, Refusal> {
        self.boards.get(usize::from(seat.board)).ok_or(Refusal::NoSuchBoard)
    }

    pub const fn ending(&self) -> Option<Ending> {
        self.ending
    }

    pub const fn draw_offer(&self) -> Option<Seat> {
        self.draw_offer
    }

    pub const fn is_paused(&self) -> bool {
        self.paused
    }

    /// Whether both sides of a board have moved, so that the game counts.
    pub fn has_begun(&self) -> bool {
        self.boards.iter().any(GameBoard::both_have_moved)
    }

    /// The seats whose turn it is.
    pub fn to_move(&self) -> impl Iterator<Item = Seat> {
        (0..).zip(&self.boards).map(|(board, state)| Seat { board, color: state.turn() })
    }

    pub fn status(&self, now: Moment) -> Status {
        let boards = self.boards.iter().map(|board| board.status(now)).collect();
        let Self { ending, draw_offer, draw_passed_by, takeback_offer, paused, .. } = *self;
        Status { boards, ending, draw_offer, draw_passed_by, takeback_offer, paused }
    }

    /// The board of `seat`, if the game goes on and the board is still as it was `seen`.
    pub fn current(&self, seat: Seat, seen: Revision) -> Result<&GameBoard, Refusal> {
        let board = self.board(seat)?;
        if self.ending.is_some() {
            Err(Refusal::Over)
        } else if board.revision() != seen {
            Err(Refusal::Stale)
        } else {
            Ok(board)
        }
    }

    /// Uses a revision up for an action that leaves the board as it is, so that a repeat is stale.
    pub fn spend(&mut self, seat: Seat, seen: Revision) -> Result<(), Refusal> {
        self.current(seat, seen)?;
        self.boards[usize::from(seat.board)].revise();
        Ok(())
    }

    /// Takes an action, or refuses it and changes nothing. Call [`Self::check_flags`] first.
    ///
    /// A move that turns out to be too late is not played and ends the game.
    pub fn act(
        &mut self,
        seat: Seat,
        seen: Revision,
        action: Action,
        now: Moment,
    ) -> Result<(), Refusal> {
        // Leaving means the same whatever has been played meanwhile.
        let seen = if matches!(action, Action::Resign | Action::Abort) {
            self.board(seat)?.revision()
        } else {
            seen
        };
        let board = self.current(seat, seen)?;
        let is_offered_draw = self.is_offered_draw(seat);
        match action {
            Action::Move { uci, thought, claims_draw } => {
                self.play(seat, uci, thought, now)?;
                let claimed = self.board(seat)?.line().claimable_draw().filter(|_| claims_draw);
                self.ending = self.ending.or(claimed.map(Ending::draw));
            }
            Action::Touch(square) => self.under_arbiter(seat)?.touch(square),
            Action::IllegalAttempt(attempt) => self.penalise(seat, attempt)?,
            Action::TakeBack => self.take_back(seat)?,
            Action::OfferTakeback if self.takeback_offer == Some(seat.opposite()) => {
                self.take_back(seat.opposite())?;
            }
            Action::OfferTakeback => {
                self.kept_by_takeback(seat)?;
                self.takeback_offer = Some(seat);
            }
            Action::DeclineTakeback => {
                self.takeback_offer.take_if(|by| *by == seat.opposite()).ok_or(Refusal::NoOffer)?;
            }
            Action::OfferDraw if !self.has_begun() => return Err(Refusal::TooEarlyForDraw),
            Action::OfferDraw if is_offered_draw => {
                self.ending = Some(Ending::draw(Reason::Agreement));
            }
            Action::OfferDraw => self.set_draw_offer(Some(seat)),
            Action::DeclineDraw if is_offered_draw => self.set_draw_offer(None),
            Action::DeclineDraw => return Err(Refusal::NoOffer),
            Action::ClaimDraw => {
                let reason = board.line().claimable_draw().ok_or(Refusal::NothingToClaim)?;
                self.ending = Some(Ending::draw(reason));
            }
            Action::Resign => self.forfeit(seat, Reason::Resignation),
            Action::Abort if self.has_begun() => return Err(Refusal::TooLateToAbort),
            Action::Abort => self.ending = Some(Ending::ABORTED),
            Action::ClaimVictory if !self.has_begun() => self.ending = Some(Ending::ABORTED),
            Action::ClaimVictory => self.forfeit(seat.opposite(), Reason::Abandoned),
        }
        self.run_clocks(now);
        Ok(())
    }

    /// Ends the game with no result, however it stands or has just ended.
    pub fn annul(&mut self, now: Moment) {
        self.ending = Some(Ending::ABORTED);
        self.run_clocks(now);
    }

    /// Gives the game a result, however it stands or has ended. With none, it is annulled.
    pub fn adjudicate(&mut self, result: GameResult, now: Moment) {
        self.annul(now);
        if result != GameResult::Unknown {
            self.ending = Some(Ending { result, reason: Reason::Adjudication, board: 0 });
        }
    }

    pub fn set_paused(&mut self, paused: bool, now: Moment) -> Result<(), Refusal> {
        if self.ending.is_some() {
            return Err(Refusal::Over);
        }
        self.paused = paused;
        self.run_clocks(now);
        Ok(())
    }

    /// The next moment at which a flag falls if nobody moves.
    pub fn deadline(&self) -> Option<Moment> {
        self.first_flag().map(|(_, at)| at)
    }

    /// Ends the game if a flag has fallen, and says whether one has. Both teams' at once is a draw.
    pub fn check_flags(&mut self, now: Moment) -> bool {
        let Some((seat, at)) = self.first_flag().filter(|&(_, at)| at <= now) else { return false };
        if self.flags().any(|(other, when)| when == at && other.team() != seat.team()) {
            self.ending = Some(Ending::draw(Reason::Timeout));
        } else {
            self.forfeit(seat, Reason::Timeout);
        }
        self.run_clocks(at);
        true
    }

    fn first_flag(&self) -> Option<(Seat, Moment)> {
        self.flags().min_by_key(|&(_, at)| at)
    }

    fn flags(&self) -> impl Iterator<Item = (Seat, Moment)> {
        (0..).zip(&self.boards).filter_map(|(board, state)| {
            let (color, at) = state.clock()?.deadline()?;
            Some((Seat { board, color }, at))
        })
    }

    fn forfeit(&mut self, loser: Seat, reason: Reason) {
        let on_board = self.board_mut(loser).line().forfeit(loser.color, reason);
        self.ending = Some(on_board.on_board(loser.board));
    }

    fn run_clocks(&mut self, now: Moment) {
        if self.ending.is_some() {
            self.withdraw_offers();
            self.paused = false;
        }
        let live = self.ending.is_none() && !self.paused;
        for board in &mut self.boards {
            board.run_clock(live, now);
        }
    }

    /// For a seat that [`Self::board`] has accepted.
    fn board_mut(&mut self, seat: Seat) -> &mut GameBoard {
        &mut self.boards[usize::from(seat.board)]
    }

    /// The board of a seat that may handle the pieces now.
    fn on_move(&mut self, seat: Seat) -> Result<&mut GameBoard, Refusal> {
        if self.paused {
            return Err(Refusal::Paused);
        }
        let board = self.board_mut(seat);
        if board.turn() == seat.color { Ok(board) } else { Err(Illegal::NotYourTurn.into()) }
    }

    fn under_arbiter(&mut self, seat: Seat) -> Result<&mut GameBoard, Refusal> {
        match self.discipline {
            Discipline::Strict => self.on_move(seat),
            Discipline::Casual => Err(Refusal::CasualRules),
        }
    }

    fn play(
        &mut self,
        seat: Seat,
        uci: UciMove,
        thought: Option<Millis>,
        now: Moment,
    ) -> Result<(), Refusal> {
        let order = self.boards.iter().map(|board| board.records().len() as u32).sum();
        let board = self.on_move(seat)?;
        let legal = board.line().position().judge(uci)?;
        if board.obligation().is_some_and(|duty| !duty.is_met_by(legal)) {
            return Err(Refusal::TouchMove);
        }
        if board.play(legal, order, thought, now) {
            let forced = board.line().forced_ending().map(|ending| ending.on_board(seat.board));
            self.pass_on(seat.board, legal);
            self.ending = forced.or_else(|| self.deadlock());
        } else {
            self.forfeit(seat, Reason::Timeout);
        }
        self.pass_over_offers(seat);
        Ok(())
    }

    /// Moving declines an offer. A draw is offered to a team, so in a match both must move.
    fn pass_over_offers(&mut self, mover: Seat) {
        self.takeback_offer = None;
        if self.is_offered_draw(mover) {
            match self.timeline.is_none() || self.draw_passed_by == Some(mover.partner()) {
                true => self.set_draw_offer(None),
                false => self.draw_passed_by = Some(mover),
            }
        }
    }

    fn is_offered_draw(&self, seat: Seat) -> bool {
        self.draw_offer.is_some_and(|by| by.team() != seat.team())
    }

    const fn set_draw_offer(&mut self, by: Option<Seat>) {
        (self.draw_offer, self.draw_passed_by) = (by, None);
    }

    const fn withdraw_offers(&mut self) {
        self.set_draw_offer(None);
        self.takeback_offer = None;
    }

    fn penalise(&mut self, seat: Seat, attempt: UciMove) -> Result<(), Refusal> {
        let board = self.under_arbiter(seat)?;
        if board.line().position().judge(attempt).is_ok() {
            return Err(Refusal::NotIllegal);
        }
        // The position is restored, but the pieces have been touched.
        for square in [attempt.from(), attempt.to()].into_iter().flatten() {
            board.touch(square);
        }
        if board.penalise() > 1 {
            self.forfeit(seat, Reason::IllegalMove);
        }
        Ok(())
    }

    fn take_back(&mut self, seat: Seat) -> Result<(), Refusal> {
        let kept = self.kept_by_takeback(seat)?;
        self.board_mut(seat).rewind(kept);
        self.withdraw_offers();
        Ok(())
    }

    /// How many moves are left once the seat's last one is taken back.
    fn kept_by_takeback(&self, seat: Seat) -> Result<usize, Refusal> {
        if self.discipline == Discipline::Strict {
            return Err(Refusal::StrictRules);
        }
        // The other board may have used what the move gave it.
        if self.timeline.is_some() {
            return Err(Refusal::NothingToTakeBack);
        }
        let board = self.board(seat)?;
        let plies = if board.turn() == seat.color { 2 } else { 1 };
        board.records().len().checked_sub(plies).ok_or(Refusal::NothingToTakeBack)
    }
}
