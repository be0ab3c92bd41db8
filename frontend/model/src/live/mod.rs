//! A live game as one browser sees it: what the server has confirmed, with the player's own
//! actions played on top by the same rules, so that they show before the server answers.

mod claims;
mod company;
mod moments;
mod premoves;
mod situation;

use app::play::{Change, Command, GameInfo, GameState, Snapshot};
use app::{Error, PersonId, Result};
use rules::clock::{Clock, Millis, Moment};
use rules::game::{Action, Discipline, Game, GameBoard, Refusal, Revision, Seat};
use rules::{Color, Line, UciMove};

pub use claims::Claim;
pub use company::{Attendance, ChatLog, ChatMemory};
pub use situation::{Remark, RematchTalk, Situation};

/// Whether a command shows before the server has taken it. Only handling the pieces does.
pub const fn is_foreseen(command: &Command) -> bool {
    matches!(
        command,
        Command::Act {
            action: Action::Move { .. } | Action::Touch(_) | Action::IllegalAttempt(_),
            ..
        }
    )
}

#[derive(Debug, Clone, Copy, PartialEq)]
struct Pending {
    seat: Seat,
    revision: Revision,
    action: Action,
    at: Moment,
}

/// Only the server says that a flag has fallen, so here a move is always just in time.
fn foresee(game: &mut Game, pending: Pending) -> Result<(), Refusal> {
    let last_moment = game.board(pending.seat)?.clock().and_then(Clock::last_moment);
    let at = last_moment.map_or(pending.at, |last| pending.at.min(last));
    game.act(pending.seat, pending.revision, pending.action, at)
}

#[derive(Debug, Clone, PartialEq)]
pub struct LiveGame {
    pub info: GameInfo,
    pub viewer: PersonId,
    /// As last confirmed.
    pub state: GameState,
    /// Whether the server is slow to answer a command, or cannot be reached with it.
    pub is_answer_late: bool,
    /// The board that the viewer plays on, or else the first.
    home: u8,
    confirmed: Game,
    predicted: Game,
    pending: Vec<Pending>,
    premoves: Vec<UciMove>,
    /// When this browser saw the clock of the side to move start, if it did.
    turn_began: Option<Moment>,
}

impl LiveGame {
    pub fn new(viewer: PersonId, snapshot: Snapshot, now: Moment) -> Result<Self> {
        let confirmed = snapshot.game(now)?;
        let Snapshot { info, state, .. } = snapshot;
        Ok(Self {
            home: info.seat_of(viewer).map_or(0, |seat| seat.board),
            predicted: confirmed.clone(),
            info,
            viewer,
            state,
            is_answer_late: false,
            confirmed,
            pending: Vec::new(),
            premoves: Vec::new(),
            turn_began: None,
        })
    }

    /// Starts again from a snapshot, keeping what the player has done or planned meanwhile.
    pub fn resync(&mut self, snapshot: Snapshot, now: Moment) -> Result<()> {
        let fresh = Self::new(self.viewer, snapshot, now)?;
        let old = std::mem::replace(self, fresh);
        let turn = old.turn();
        (self.pending, self.premoves) = (old.pending, old.premoves);
        self.is_answer_late = old.is_answer_late;
        self.predict();
        self.turn_began = old.turn_began.filter(|_| self.turn() == turn);
        Ok(())
    }

    /// An error means that this browser is out of step and needs a snapshot.
    pub fn apply(&mut self, Change { moves, state }: Change, now: Moment) -> Result<()> {
        let step = moves.as_ref().map(|change| (change.board, change.kept, &change.added[..]));
        let confirmed = self.confirmed.updated(step, &state.status, now).map_err(Refusal::from)?;
        if moves.as_ref().is_some_and(|change| change.added.is_empty()) {
            self.premoves.clear();
        }
        let before = self.turn();
        self.confirmed = confirmed;
        self.state = state;
        self.predict();
        if self.turn() != before {
            self.turn_began = Some(now);
        }
        Ok(())
    }

    /// Changes whenever the time for a move starts afresh.
    fn turn(&self) -> (Revision, bool) {
        (self.board().revision(), self.predicted.is_paused())
    }

    /// Forgets what the server has not confirmed, after it has refused some of it.
    pub fn roll_back(&mut self) {
        self.pending.clear();
        self.premoves.clear();
        self.predict();
    }

    /// Replays the pending actions. Those that the server has taken are stale by now, and drop out.
    fn predict(&mut self) {
        let mut game = self.confirmed.clone();
        // An adjourned game takes the move that was made while the server was away.
        let lifted = self.pending.first().filter(|_| self.state.adjourned).map(|first| first.at);
        if let Some(made_at) = lifted {
            game.set_paused(false, made_at).ok();
        }
        self.pending.retain(|&pending| foresee(&mut game, pending).is_ok());
        if let Some(made_at) = lifted {
            game.set_paused(true, made_at).ok();
        }
        // What was planned for after a move does not outlive a second thought about that move.
        if game.ending().is_some() || self.state.warning.is_some() {
            self.premoves.clear();
        }
        self.predicted = game;
    }

    /// Whether a move is on the board that the server, as far as is known, has not got.
    pub fn is_move_undelivered(&self) -> bool {
        let is_move = |pending: &Pending| matches!(pending.action, Action::Move { .. });
        self.is_answer_late && self.pending.iter().any(is_move)
    }

    /// Changes when the server has taken a move on the viewer's board, or begun or ended a pause.
    pub fn confirmed_turn(&self) -> (usize, bool) {
        (
            self.confirmed.boards()[usize::from(self.home)].records().len(),
            self.confirmed.is_paused(),
        )
    }

    /// With the viewer's unconfirmed moves.
    pub const fn game(&self) -> &Game {
        &self.predicted
    }

    /// The viewer's own board.
    pub fn board(&self) -> &GameBoard {
        &self.predicted.boards()[usize::from(self.home)]
    }

    /// A seat at the viewer's own board.
    pub const fn seat(&self, color: Color) -> Seat {
        Seat { board: self.home, color }
    }

    /// Whether this is a bughouse match.
    pub const fn is_match(&self) -> bool {
        self.predicted.timeline().is_some()
    }

    pub fn line(&self) -> &Line {
        self.board().line()
    }

    pub fn is_over(&self) -> bool {
        self.predicted.ending().is_some()
    }

    pub fn is_strict(&self) -> bool {
        self.info.discipline == Discipline::Strict
    }

    pub fn holds(&self, color: Color) -> bool {
        self.info.holds(self.viewer, self.seat(color))
    }

    /// The viewer's colour, unless they play both or neither.
    pub fn own_color(&self) -> Option<Color> {
        Color::ALL.into_iter().find(|&color| self.holds(color) && !self.holds(!color))
    }

    /// The seat that the viewer speaks for: their own, or at one screen that of the side to move.
    pub fn own_seat(&self) -> Option<Seat> {
        let turn = self.board().turn();
        [turn, !turn].into_iter().find(|&color| self.holds(color)).map(|color| self.seat(color))
    }

    pub fn is_on_move(&self) -> bool {
        self.holds(self.board().turn())
    }

    /// Whether the rules would take this action now.
    pub fn allows(&self, seat: Seat, action: Action, now: Moment) -> bool {
        self.predicted.clone().act(seat, self.board().revision(), action, now).is_ok()
    }

    /// Judges an action and returns the command for it.
    pub fn act(&mut self, seat: Seat, action: Action, now: Moment) -> Result<Command> {
        if !self.info.holds(self.viewer, seat) {
            return Err(Error::NotYourSeat);
        }
        let (revision, mut next) = (self.board().revision(), self.predicted.clone());
        let pending = Pending { seat, revision, action, at: now };
        foresee(&mut next, pending)?;
        let command = Command::Act { seat, revision, action };
        if is_foreseen(&command) {
            self.pending.push(pending);
            self.predicted = next;
        }
        if self.board().revision() != revision {
            self.turn_began = Some(now);
        }
        Ok(command)
    }

    fn thought(&self, now: Moment) -> Option<Millis> {
        self.turn_began.map(|began| now.since(began))
    }

    /// Makes a move, in place of any that was planned.
    pub fn play(&mut self, uci: UciMove, claims_draw: bool, now: Moment) -> Result<Command> {
        let thought = self.thought(now);
        let seat = self.own_seat().ok_or(Error::NotYourSeat)?;
        self.act(seat, Action::Move { uci, thought, claims_draw }, now)
            .inspect(|_| self.premoves.clear())
    }
}
