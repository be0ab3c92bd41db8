//! Turns what the player does into commands, and keeps what only this page knows: which move is
//! shown, and the hint.

use app::play::{Command, Control, GameInfo};
use app::{Error, Result, calls};
use futures::FutureExt;
use leptos::prelude::*;
use model::live::{LiveGame, is_foreseen};
use model::replay::Step;
use model::shapes::stroke;
use rules::clock::Moment;
use rules::game::{Action, Refusal, Revision, Seat};
use rules::tree::{Brush, Shape};
use rules::{Color, Illegal, Rules, Square, UciMove};

use super::outbox::Outbox;
use crate::board::BoardEvent;
use crate::browser;
use crate::room::{Room, read_typed, stepped};
use crate::session::Session;
use crate::settings::Settings;
use crate::socket::Socket;
use crate::text::t;
use crate::ui::Submitter;

/// First the piece is shown, then the move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Hint {
    revision: Revision,
    best: UciMove,
    is_whole: bool,
}

#[derive(Clone, Copy)]
pub struct Controller {
    pub live: RwSignal<LiveGame>,
    /// It changes only when a player takes a new name.
    pub info: Memo<GameInfo>,
    pub room: Room,
    pub settings: RwSignal<Settings>,
    /// The moment that is shown, while the player looks back.
    pub cursor: Memo<Option<usize>>,
    /// How many moves are shown on their own board.
    pub shown: Memo<usize>,
    /// Whether the server has confirmed an ending.
    pub is_over: Memo<bool>,
    looking_at: RwSignal<Option<usize>>,
    hint: RwSignal<Option<Hint>>,
    /// When the move that the board is about to report was made, which is when its time stops.
    put_down_at: StoredValue<Option<Moment>>,
    /// For buttons whose second press would undo or repeat the first.
    pub submitter: Submitter,
    outbox: Outbox,
    session: Session,
}

impl Controller {
    pub fn new(live: RwSignal<LiveGame>) -> Self {
        let (room, socket, looking_at) = (Room::new(), Socket::get(), RwSignal::new(None::<usize>));
        let on_refusal = move |(command, error)| {
            // An ending speaks for itself, and so does the board when a bot outruns a step.
            let is_plain = matches!(
                (command, &error),
                (_, Error::Refused(Refusal::Over))
                    | (Command::Control(_), Error::Refused(Refusal::Stale))
            );
            if !is_plain {
                room.tell(t().errors.describe(&error));
            }
            if is_foreseen(&command) {
                live.write().roll_back();
            }
            socket.resync();
        };
        let on_late = Callback::new(move |is_late| live.write().is_answer_late = is_late);
        let id = live.read_untracked().info.id;
        let played = Memo::new(move |_| live.read().played());
        let cursor = Memo::new(move |_| looking_at.get().filter(|&plies| plies < played.get()));
        Self {
            live,
            info: Memo::new(move |_| live.read().info.clone()),
            session: Session::get(),
            room,
            settings: Settings::get(),
            cursor,
            shown: Memo::new(move |_| live.read().plies_at(cursor.get())),
            is_over: Memo::new(move |_| live.read().state.status.ending.is_some()),
            looking_at,
            hint: RwSignal::new(None),
            put_down_at: StoredValue::new(None),
            submitter: Submitter::for_buttons(),
            outbox: Outbox::open(id, on_late, Callback::new(on_refusal)),
        }
    }

    /// A fact about the game, which wakes its readers only when it changes.
    pub fn memo<T: PartialEq + Send + Sync + 'static>(self, read: fn(&LiveGame) -> T) -> Memo<T> {
        Memo::new(move |_| read(&self.live.read()))
    }

    /// The same for the moment that is shown.
    pub fn memo_at<T: PartialEq + Send + Sync + 'static>(
        self,
        read: fn(&LiveGame, Option<usize>) -> T,
    ) -> Memo<T> {
        Memo::new(move |_| read(&self.live.read(), self.cursor.get()))
    }

    /// What the viewer calls the holder of a seat. At one screen, that is the name given, or their colour.
    pub fn name(self, seat: Seat) -> String {
        let (info, viewer) = (self.info.read(), self.live.read_untracked().viewer);
        match info.player(seat) {
            Some(player) if !info.holds(viewer, seat) || !info.holds(viewer, seat.opposite()) => {
                self.session.name_in(info.variant, player)
            }
            _ => info
                .given_name(seat.color)
                .map_or_else(|| t().board.color(seat.color), ToString::to_string),
        }
    }

    /// The side of a result: one player, or in a match both partners.
    pub fn team_name(self, team: Color) -> String {
        let first = Seat::first_board(team);
        match self.live.read_untracked().is_match() {
            true => t().game.team(&self.name(first), &self.name(first.partner())),
            false => self.name(first),
        }
    }

    pub fn show(self, moment: usize) {
        let played = self.live.read_untracked().played();
        self.looking_at.set((moment < played).then_some(moment));
    }

    pub fn step(self, step: Step) {
        let shown = self.cursor.get_untracked().unwrap_or(self.live.read_untracked().played());
        self.room.hush();
        self.show(stepped(shown, step));
    }

    pub fn control(self, control: Control) {
        self.send(Command::Control(control));
    }

    /// Sends a command that only the server can judge.
    pub fn send(self, command: Command) {
        self.room.hush();
        drop(self.outbox.send(command));
    }

    /// The same for a button, which is busy until the server has answered.
    pub fn press(self, command: Command) {
        if !self.submitter.busy.get_untracked() {
            self.room.hush();
            if matches!(command, Command::Act { .. }) {
                self.step(Step::Last);
            }
            self.submitter.submit(self.outbox.send(command).map(|_| Ok(())), drop);
        }
    }

    pub fn press_for(self, seat: Seat, action: Action) {
        let revision = self.live.read_untracked().board().revision();
        self.press(Command::Act { seat, revision, action });
    }

    pub fn claims_draws(self) -> bool {
        self.settings.read_untracked().auto_claim
    }

    pub fn act(self, seat: Seat, action: Action) {
        self.submit(|game| game.act(seat, action, browser::now())).ok();
    }

    /// Judges here first, and sends only what the rules allow.
    pub fn submit(self, judge: impl FnOnce(&mut LiveGame) -> Result<Command>) -> Result<()> {
        let judged = judge(&mut self.live.write());
        match &judged {
            Ok(command) => {
                self.room.hush();
                drop(self.outbox.send(*command));
                if self.looking_at.get_untracked().is_some() {
                    self.looking_at.set(None);
                }
            }
            Err(error) => self.room.tell(t().errors.describe(error)),
        }
        judged.map(drop)
    }

    pub fn on_board(self, event: BoardEvent) {
        match event {
            BoardEvent::PickUp(square) => self.touch(square),
            BoardEvent::PutDown => self.put_down_at.set_value(Some(browser::now())),
            BoardEvent::Move(attempt) => _ = self.make_move(attempt),
            BoardEvent::Elsewhere(square) if !self.clear_premoves() => self.press_elsewhere(square),
            BoardEvent::Elsewhere(_) | BoardEvent::Cancel => _ = self.clear_premoves(),
        }
    }

    pub fn type_move(self, text: &str) -> bool {
        let read = self.live.with_untracked(|game| match text.trim().parse::<UciMove>() {
            Ok(attempt) if game.is_premove(attempt) => Ok(attempt),
            _ if game.is_on_move() => read_typed(game.line().position(), text),
            _ => match game.read_premove(text) {
                Some(read) => read.map_err(|fault| t().errors.move_text(fault)),
                None => Err(t().errors.illegal(Illegal::NotYourTurn)),
            },
        });
        read.map_err(|why| self.room.tell(why)).is_ok_and(|attempt| self.make_move(attempt))
    }

    fn make_move(self, attempt: UciMove) -> bool {
        let made_at = self.put_down_at.write_value().take().unwrap_or_else(browser::now);
        // It was meant for an earlier position than the one that it would be played in.
        if self.cursor.get_untracked().is_some() {
            self.step(Step::Last);
            return false;
        }
        if self.live.read_untracked().is_premove(attempt) {
            let queued = self.live.write().premove(attempt);
            match queued {
                true => {
                    self.room.hush();
                    self.room.announcer.say(t().game.premove_set(attempt));
                }
                false if attempt.from().is_none() => {
                    self.room.tell(t().errors.illegal(Illegal::Drop))
                }
                false => self.room.tell(t().errors.illegal(Illegal::NotYourTurn)),
            }
            return queued;
        }
        let outcome = self.submit(|game| game.play(attempt, self.claims_draws(), made_at));
        // Putting a piece on a neighbour of its own is a slip of the hand that no arbiter would see.
        if let Err(Error::Refused(Refusal::Illegal(why))) = outcome
            && why != Illegal::OwnPiece
            && let Some(seat) = self.seat_under_arbiter()
        {
            self.act(seat, Action::IllegalAttempt(attempt));
            self.room.tell(t().errors.illegal(why));
        }
        outcome.is_ok()
    }

    fn touch(self, square: Square) {
        self.room.hush();
        if let Some(seat) = self.seat_under_arbiter() {
            self.act(seat, Action::Touch(square));
        }
    }

    fn seat_under_arbiter(self) -> Option<Seat> {
        let game = self.live.read_untracked();
        let is_open = !game.is_over() && !game.state.status.paused;
        game.own_seat().filter(|_| is_open && game.is_strict() && game.is_on_move())
    }

    fn press_elsewhere(self, square: Square) {
        let game = self.live.get_untracked();
        let piece = game.line().position().board().piece_at(square);
        let why = match piece {
            _ if game.is_over() || game.own_seat().is_none() => return,
            _ if self.cursor.get_untracked().is_some() => return self.step(Step::Last),
            None => return self.room.hush(),
            Some(_) if game.state.status.paused => t().errors.describe(&Refusal::Paused.into()),
            Some(_) if self.seat_under_arbiter().is_some() => return self.touch(square),
            Some(piece) if game.holds(piece.color) => {
                t().game.other_side_to_move(game.board().turn())
            }
            Some(piece) => t().game.you_play(!piece.color),
        };
        self.room.tell(why);
    }

    fn clear_premoves(self) -> bool {
        let had_some = self.live.read_untracked().has_premoves();
        if had_some {
            self.live.write().clear_premoves();
        }
        had_some
    }

    pub fn current_hint(self) -> Option<Hint> {
        self.hint.get().filter(|hint| hint.revision == self.live.read().board().revision())
    }

    pub fn ask_for_hint(self) {
        self.step(Step::Last);
        if let Some(hint) = untrack(|| self.current_hint()) {
            return self.give(Hint { is_whole: true, ..hint });
        }
        let game = self.live.read_untracked();
        let (id, revision, Some(seat)) = (game.info.id, game.board().revision(), game.own_seat())
        else {
            return;
        };
        self.submitter.submit(calls::play::hint(id, seat, revision), move |best| {
            if !self.hint.is_disposed() {
                self.give(Hint { revision, best, is_whole: false });
            }
        });
    }

    fn give(self, hint: Hint) {
        self.hint.set(Some(hint));
        let position = self.live.read_untracked().line().position().clone();
        if let (Some(_), Ok(best)) = (untrack(|| self.current_hint()), position.judge(hint.best)) {
            self.room.tell(match (hint.is_whole, best.from()) {
                (true, _) => t().game.hint_move(&position.san(best)),
                (false, Some(from)) => t().game.hint_piece(best.role(), from),
                (false, None) => t().game.hint_drop(best.role()),
            });
        }
    }

    /// The hint, the blunder guard's warning and the touched piece, as shapes.
    pub fn marks(self) -> Vec<Shape> {
        let game = self.live.read();
        if self.cursor.get().is_some() || game.is_over() {
            return Vec::new();
        }
        let mark = |brush, played: UciMove, whole: bool| {
            // A drop comes from no square, so it is a ring on its target.
            let from = played.from().or(played.to().filter(|_| whole))?;
            Some(stroke(brush, from, if whole { played.to()? } else { from }))
        };
        let hint = self.current_hint().and_then(|hint| mark(Brush::Blue, hint.best, hint.is_whole));
        let warning = game
            .state
            .warning
            .or(game.state.held_move)
            .and_then(|reply| mark(Brush::Red, reply, true));
        let touched = game
            .board()
            .obligation()
            .map(|duty| Shape::Circle { brush: Brush::Yellow, square: duty.square() });
        [hint, warning, touched].into_iter().flatten().collect()
    }
}
