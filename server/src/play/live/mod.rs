//! A game with its people and bots: who may do what. No I/O and no clock of its own; the game's
//! task drives it.

mod absence;
mod adjournment;
mod bots;
mod guard;
mod rematch;
mod rulings;

use std::sync::Arc;

use app::play::{
    Change, Command, Control, GameInfo, GameState, Player, RatingChange, Snapshot, Timestamp,
};
use app::{Error, PersonId, Result};
use engine::Wishes;
use rules::clock::{Millis, Moment};
use rules::game::{Action, Game, GameBoard, Refusal, Revision, Seat};
use rules::{ByColor, Ending, Line};

pub use self::rulings::Ruling;
use crate::database::failure;
use crate::play::games::{Duty, FEN_SEPARATOR};

/// How long players get before clocks start that no move of theirs has started.
pub const COUNTDOWN: Millis = Millis::from_secs(4);

#[derive(Debug, Clone, PartialEq)]
pub struct LiveGame {
    info: Arc<GameInfo>,
    game: Game,
    /// Its `status` is stale: `game` has the truth, and [`Self::state`] joins the two.
    extras: GameState,
    /// The revision from which a paused game may make one move.
    step_from: Option<Revision>,
    /// The revision whose blunder warning the person has waved away.
    warned_at: Option<Revision>,
    /// Offers that were turned down. A seat must move before it makes the same one again.
    rebuffed: Vec<(Seat, Action)>,
    /// When the wait before a match, or after an adjournment, ends.
    starts_at: Option<Moment>,
    /// Who has moved since the game was adjourned.
    moved_adjourned: Vec<PersonId>,
    /// What each seat of a match has been asked by its partner.
    wishes: [ByColor<Wishes>; 2],
}

impl LiveGame {
    /// Sets a stored game up again, with its clocks running from `now`.
    pub fn restore(stored: Snapshot, now: Moment) -> Result<Self> {
        Ok(Self::new(stored.game(now).map_err(failure)?, stored.info, stored.state, now))
    }

    pub fn new(game: Game, info: GameInfo, extras: GameState, now: Moment) -> Self {
        Self {
            info: Arc::new(info),
            game,
            starts_at: extras.starts_in.map(|wait| now + wait),
            extras,
            moved_adjourned: Vec::new(),
            step_from: None,
            warned_at: None,
            rebuffed: Vec::new(),
            wishes: Default::default(),
        }
    }

    pub fn info(&self) -> &GameInfo {
        &self.info
    }

    /// Takes in new names, or new holders of the seats.
    pub fn set_info(&mut self, info: GameInfo) {
        self.info = Arc::new(info);
    }

    pub fn fen(&self) -> String {
        let boards = self.game.boards().iter().map(|board| board.line().position().fen());
        boards.collect::<Vec<_>>().join(FEN_SEPARATOR)
    }

    pub const fn game(&self) -> &Game {
        &self.game
    }

    pub fn state(&self, now: Moment) -> GameState {
        let starts_in = self.starts_at.map(|at| at.since(now));
        GameState { status: self.game.status(now), starts_in, ..self.extras.clone() }
    }

    pub fn snapshot(&self, now: Moment) -> Snapshot {
        Snapshot::of(self.info().clone(), &self.game, self.state(now))
    }

    /// What turns `before` into this game, which is one step on from it.
    pub fn change_since(&self, before: &Self, now: Moment) -> Change {
        Change::between(&before.game, &self.game, self.state(now))
    }

    pub fn duty(&self, now: Moment) -> Option<Duty> {
        if let Some(ending) = self.game.ending() {
            (ending != Ending::ABORTED).then_some(Duty::FollowUp)
        } else {
            let bot_is_due = !self.game.is_paused() && !self.jobs(now).is_empty();
            (bot_is_due || self.deadline().is_some()).then_some(Duty::Play)
        }
    }

    /// When the game next changes by itself: a countdown ends or a flag falls.
    pub fn deadline(&self) -> Option<Moment> {
        self.starts_at.or_else(|| self.game.deadline())
    }

    pub fn meet_deadline(&mut self, now: Moment) -> Result<()> {
        self.game.check_flags(now);
        if self.starts_at.is_some() { self.resume(now) } else { Ok(()) }
    }

    /// Closes the books if the game has just ended, and then returns how.
    pub fn settle(&mut self, at: Timestamp) -> Option<Ending> {
        let ending = self.game.ending().filter(|_| self.extras.ended_at.is_none())?;
        self.extras.ended_at = Some(at);
        (self.extras.warning, self.extras.held_move, self.extras.trouble) = (None, None, None);
        self.extras.held = false;
        self.stop_waiting();
        Some(ending)
    }

    pub fn set_rating_changes(&mut self, changes: Vec<RatingChange>) {
        self.extras.rating_changes = changes;
    }

    /// `deserted` are the seats whose holders have been gone for long enough to lose.
    pub fn command(
        &mut self,
        caller: PersonId,
        command: Command,
        deserted: &[Seat],
        now: Moment,
    ) -> Result<()> {
        let is_player = self.info.seat_of(caller).is_some();
        if matches!(
            command,
            Command::Control(_)
                | Command::Act { action: Action::TakeBack | Action::ClaimVictory, .. }
        ) {
            self.refuse_if_held()?;
        }
        match command {
            Command::Act { seat, revision, action } if self.info.holds(caller, seat) => {
                self.permit(seat, action, deserted)?;
                match action {
                    Action::Move { uci, .. } if self.is_to_be_held(seat, revision, uci) => {
                        self.hold(seat, revision, uci, now)
                    }
                    Action::Move { .. } if self.is_adjourned() => {
                        self.move_adjourned(caller, seat, revision, action, now)
                    }
                    Action::TakeBack if self.extras.held_move.is_some() => {
                        self.drop_held_move(seat, revision, now)
                    }
                    _ => self.act(seat, revision, action, now),
                }
            }
            Command::Control(control) if self.info.is_run_by(caller) => self.control(control, now),
            Command::Control(Control::Resume) if is_player && self.extras.trouble.is_some() => {
                self.resume(now)
            }
            Command::Control(_) if is_player => Err(Error::NotInThisMode),
            Command::OfferRematch(lineup) if is_player => self.offer_rematch(caller, lineup),
            Command::DeclineRematch if is_player => self.decline_rematch(caller),
            _ => Err(Error::NotYourSeat),
        }
    }

    /// What the rules leave to the server: who needs asking, and who may be asked again.
    fn permit(&self, seat: Seat, action: Action, deserted: &[Seat]) -> Result<()> {
        let between_people = self.info.is_between_people();
        match action {
            Action::TakeBack | Action::OfferTakeback | Action::Abort
                if self.info.fixture.is_some() =>
            {
                Err(Error::NotInThisMode)
            }
            // The tournament says how long to wait for someone who has not come.
            Action::ClaimVictory if self.info.fixture.is_some() && !self.game.has_begun() => {
                Err(Refusal::OpponentIsHere.into())
            }
            Action::TakeBack if between_people => Err(Error::NotInThisMode),
            Action::OfferTakeback | Action::ClaimVictory if !between_people => {
                Err(Error::NotInThisMode)
            }
            Action::ClaimVictory if deserted.iter().all(|gone| gone.team() == seat.team()) => {
                Err(Refusal::OpponentIsHere.into())
            }
            // Each offer interrupts a person, and makes a bot start its move again on its own clock.
            Action::OfferDraw | Action::OfferTakeback
                if self.rebuffed.contains(&(seat, action))
                    && self.info.player(seat) != self.info.player(seat.opposite()) =>
            {
                Err(Refusal::AlreadyDeclined.into())
            }
            _ => Ok(()),
        }
    }

    /// Notes that a hint is given, and returns the moves to find it from.
    pub fn allow_hint(&mut self, caller: PersonId, seat: Seat, seen: Revision) -> Result<Line> {
        if !self.info.holds(caller, seat) {
            return Err(Error::NotYourSeat);
        }
        let board = self.game.current(seat, seen)?;
        if self.info.is_between_people() {
            return Err(Error::GameRunning);
        }
        if !self.info.allows_help(seat) {
            return Err(Error::NotInThisMode);
        }
        if board.turn() != seat.color {
            return Err(Refusal::from(rules::Illegal::NotYourTurn).into());
        }
        self.extras.assisted = true;
        Ok(board.line().clone())
    }

    fn act(&mut self, seat: Seat, seen: Revision, action: Action, now: Moment) -> Result<()> {
        let is_bot = |seat| self.info.player(seat).and_then(Player::bot).is_some();
        let (plies, draw_offer) = (self.game.board(seat)?.records().len(), self.game.draw_offer());
        self.game.act(seat, seen, action, now)?;
        match action {
            Action::DeclineDraw => {
                self.rebuffed.extend(draw_offer.map(|by| (by, Action::OfferDraw)))
            }
            Action::DeclineTakeback => self.rebuffed.push((seat.opposite(), Action::OfferTakeback)),
            Action::Move { .. } | Action::TakeBack => {
                self.rebuffed.retain(|&(asker, _)| asker != seat)
            }
            _ => {}
        }
        if let Some((before, played)) = self.game.board(seat)?.line().moves().nth(plies) {
            self.wishes[usize::from(seat.board)][seat.color].fulfil(before, played);
        }
        self.extras.takeback_declined = action == Action::DeclineTakeback;
        self.extras.draw_declined = match action {
            Action::DeclineDraw => true,
            // A bot's move follows its refusal too closely for the refusal to be read.
            Action::Move { .. } if is_bot(seat) => self.extras.draw_declined,
            Action::Touch(_) => self.extras.draw_declined,
            _ => false,
        };
        if self.game.board(seat)?.records().len() < plies {
            self.extras.assisted = true;
            if self.extras.warning.is_some() || self.extras.trouble.is_some() {
                self.resume(now)?;
            }
        }
        Ok(())
    }

    fn control(&mut self, control: Control, now: Moment) -> Result<()> {
        match control {
            Control::Pause => {
                // The bot starts its thought again, so pausing can run its clock down.
                self.extras.assisted |=
                    self.game.deadline().is_some() && !self.jobs(now).is_empty();
                self.game.set_paused(true, now)?;
                self.stop_waiting();
            }
            Control::Resume => {
                if self.extras.warning.is_some() {
                    self.warned_at = self.game.boards().first().map(GameBoard::revision);
                }
                self.play_on(now)?;
            }
            Control::Step(_) | Control::SetPace(_) if !self.info.is_between_bots() => {
                return Err(Error::NotInThisMode);
            }
            Control::Step(_) if self.info.variant.is_match() => return Err(Error::NotInThisMode),
            Control::Step(seen) => {
                self.game.current(Seat::first_board(rules::Color::White), seen)?;
                self.game.set_paused(true, now)?;
                self.step_from = Some(seen);
            }
            Control::SetPace(_) if self.game.ending().is_some() => return Err(Refusal::Over.into()),
            Control::SetPace(pace) => self.extras.pace = pace,
        }
        Ok(())
    }

    fn resume(&mut self, now: Moment) -> Result<()> {
        (self.extras.warning, self.extras.trouble, self.step_from) = (None, None, None);
        self.extras.held_move = None;
        self.stop_waiting();
        Ok(self.game.set_paused(false, now)?)
    }

    /// Ends any countdown or adjournment.
    fn stop_waiting(&mut self) {
        (self.starts_at, self.extras.adjourned) = (None, false);
    }

    /// After the one move for which a pause was lifted.
    fn pause_again(&mut self, now: Moment) -> Result<()> {
        if self.game.ending().is_none() {
            self.game.set_paused(true, now)?;
        }
        Ok(())
    }

    /// Pauses the game for a fault that is no player's.
    pub fn suspend(&mut self, fault: Error, now: Moment) -> Result<()> {
        self.game.set_paused(true, now)?;
        self.extras.trouble = Some(fault);
        Ok(())
    }
}
