use super::{BoardStatus, MoveRecord, Revision, Touch};
use crate::clock::{Clock, Millis, Moment, TimeControl, Times};
use crate::touch::Obligation;
use crate::{ByColor, Color, Illegal, Line, Move, Piece, Position, Rules, Square, Variant};

/// Each side's first move is free and earns no increment, except in bughouse.
const FREE_PLIES: usize = 2;

/// One board of a game, with its clock.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct GameBoard {
    line: Line,
    records: Vec<MoveRecord>,
    clock: Option<Clock>,
    revision: Revision,
    touched: Vec<Square>,
    illegal_moves: ByColor<u8>,
}

impl GameBoard {
    pub fn new(start: Position, control: Option<TimeControl>) -> Self {
        Self {
            line: Line::new(start),
            records: Vec::new(),
            clock: control.map(|control| Clock::new(control, control.initial())),
            revision: Revision::default(),
            touched: Vec::new(),
            illegal_moves: ByColor::default(),
        }
    }

    /// Adds a recorded move, judging it again.
    pub(super) fn replay(&mut self, record: MoveRecord) -> Result<Move, Illegal> {
        let legal = self.line.position().judge(record.uci)?;
        self.line.push(legal);
        self.records.push(record);
        Ok(legal)
    }

    /// Takes on a recorded status. The clock is stopped.
    pub(super) fn adopt(&mut self, status: &BoardStatus) {
        if let Some((clock, times)) = self.clock.as_mut().zip(status.times) {
            clock.reset(times);
        }
        self.revision = status.revision;
        self.touched = status.touched.iter().map(|touch| touch.0).collect();
        self.illegal_moves = status.illegal_moves;
    }

    /// The revision stays: a move that was legal without the piece is still legal.
    pub(super) fn receive(&mut self, piece: Piece) {
        self.line.receive(piece);
    }

    pub const fn line(&self) -> &Line {
        &self.line
    }

    pub fn records(&self) -> &[MoveRecord] {
        &self.records
    }

    pub const fn clock(&self) -> Option<&Clock> {
        self.clock.as_ref()
    }

    pub const fn revision(&self) -> Revision {
        self.revision
    }

    pub fn turn(&self) -> Color {
        self.line.position().turn()
    }

    pub fn obligation(&self) -> Option<Obligation> {
        Obligation::of(self.line.position(), &self.touched)
    }

    pub fn status(&self, now: Moment) -> BoardStatus {
        BoardStatus {
            revision: self.revision,
            times: self.times(now),
            clock_running: self.clock().and_then(Clock::running).is_some(),
            touched: self.touched.iter().copied().map(Touch).collect(),
            illegal_moves: self.illegal_moves,
        }
    }

    pub fn both_have_moved(&self) -> bool {
        self.records.len() >= FREE_PLIES
    }

    fn is_past_free_moves(&self) -> bool {
        self.both_have_moved() || self.line.start().variant() == Variant::Bughouse
    }

    pub(super) fn times(&self, now: Moment) -> Option<Times> {
        self.clock().map(|clock| clock.times(now))
    }

    /// Runs the time of the side to move, if the game is `live` and the free moves are past.
    pub(super) fn run_clock(&mut self, live: bool, now: Moment) {
        let running = (live && self.is_past_free_moves()).then(|| self.turn());
        if let Some(clock) = &mut self.clock {
            clock.run(running, now);
        }
    }

    /// Plays a move unless it came too late, and says which. The clock is left stopped.
    pub(super) fn play(
        &mut self,
        legal: Move,
        order: u32,
        thought: Option<Millis>,
        now: Moment,
    ) -> bool {
        if self.clock.as_mut().is_some_and(|clock| !clock.press(now, thought)) {
            return false;
        }
        let (mover, timed) = (self.turn(), self.is_past_free_moves());
        let uci = self.line.position().uci(legal);
        self.line.push(legal);
        if let Some(clock) = &mut self.clock
            && timed
            && self.line.forced_ending().is_none()
        {
            clock.give(mover, Millis::from_secs(clock.control().0[mover].increment));
        }
        self.records.push(MoveRecord { uci, order, times: self.times(now) });
        self.touched.clear();
        self.revision = self.revision.next();
        true
    }

    /// Keeps the first `count` moves and the clocks as they stood after the last of them.
    pub(super) fn rewind(&mut self, count: usize) {
        self.line.truncate(count);
        self.records.truncate(count);
        if let Some(clock) = &mut self.clock {
            let times = self.records.last().and_then(|record| record.times);
            clock.reset(times.unwrap_or_else(|| clock.control().initial()));
        }
        self.touched.clear();
        self.revision = self.revision.next();
    }

    pub(super) const fn revise(&mut self) {
        self.revision = self.revision.next();
    }

    pub(super) fn touch(&mut self, square: Square) {
        let occupied = self.line.position().board().occupied();
        if occupied.contains(square) && !self.touched.contains(&square) {
            self.touched.push(square);
        }
    }

    /// Counts an illegal move against the side to move, and returns how many it has made.
    pub(super) fn penalise(&mut self) -> u8 {
        let offender = self.turn();
        self.illegal_moves[offender] += 1;
        self.revision = self.revision.next();
        if let Some(clock) = &mut self.clock
            && self.illegal_moves[offender] == 1
        {
            clock.give(!offender, illegal_move_bonus(clock.control(), !offender));
        }
        self.illegal_moves[offender]
    }
}

/// Two minutes, or one in rapid and blitz: games of under an hour over sixty moves.
pub fn illegal_move_bonus(control: TimeControl, receiver: Color) -> Millis {
    let is_standard = control.0[receiver].over(60) >= Millis::from_secs(3600);
    Millis::from_secs(if is_standard { 120 } else { 60 })
}
