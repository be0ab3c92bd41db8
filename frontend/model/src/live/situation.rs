//! What a viewer most needs to be told or asked about a game.

use app::play::{Lineup, Rematch};
use app::{Error, GameId, PersonId};
use rules::clock::Millis;
use rules::game::Seat;
use rules::touch::Obligation;
use rules::{Color, Ending, Line, Reason, Role, Square};

use super::LiveGame;

/// In order of urgency. A seat is the one that may answer.
#[derive(Debug, Clone, PartialEq)]
pub enum Situation {
    Over(Ending),
    /// The server has not got the viewer's move.
    Undelivered,
    Offline,
    Trouble(Error),
    /// With the punishing reply.
    Warned(String, Seat),
    /// The guard holds back this move, which would draw at once.
    Held(String, Reason, Seat),
    /// The game can be claimed against someone who has left.
    Deserted {
        gone: Seat,
        seat: Seat,
    },
    DrawOffered {
        by: Seat,
        seat: Seat,
    },
    TakebackAsked(Seat),
    LookingBack,
    /// A match counts down to its start, with this long to go as of the last news.
    Starting(Millis),
    Paused,
    /// A draw stands on the board to be claimed.
    Claimable(Reason),
    Touched(Obligation),
    /// The viewer will drop this piece here as soon as their partner passes it.
    Awaiting(Role, Square),
    /// The viewer has no move until their partner passes a piece.
    Stuck,
    ToMove(Color),
}

/// What else is worth knowing, in order of interest.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Remark {
    Watching,
    DrawPending,
    TakebackPending,
    DrawDeclined,
    TakebackDeclined,
    Penalised(Color),
    ClocksWait,
    StrictRules,
}

/// Where the question of another game stands for one viewer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RematchTalk {
    Open { declined_by: Option<PersonId> },
    Waiting,
    Asked { by: PersonId, lineup: Lineup },
    Started(GameId),
}

impl LiveGame {
    /// `deserter` is an opponent who has been gone for long enough to lose.
    pub fn situation(&self, online: bool, looking_back: bool, deserter: Option<Seat>) -> Situation {
        let (status, position, seat) =
            (&self.state.status, self.line().position(), self.own_seat());
        let warning = self.state.warning.and_then(|reply| position.judge(reply).ok());
        let mut own =
            Color::ALL.into_iter().filter(|&color| self.holds(color)).map(|color| self.seat(color));
        let draw =
            status.draw_offer.and_then(|by| Some((by, own.find(|seat| seat.team() != by.team())?)));
        let takeback =
            status.takeback_offer.map(Seat::opposite).filter(|seat| self.holds(seat.color));
        let deserter = deserter.filter(|_| self.predicted.has_begun());
        None.or(status.ending.map(Situation::Over))
            .or(self.is_move_undelivered().then_some(Situation::Undelivered))
            .or((!online).then_some(Situation::Offline))
            .or(self.state.trouble.clone().map(Situation::Trouble))
            .or(warning.zip(seat).map(|(reply, seat)| Situation::Warned(position.san(reply), seat)))
            .or(self.held_move())
            .or(deserter.zip(seat).map(|(gone, seat)| Situation::Deserted { gone, seat }))
            .or(draw.map(|(by, seat)| Situation::DrawOffered { by, seat }))
            .or(takeback.map(Situation::TakebackAsked))
            .or(looking_back.then_some(Situation::LookingBack))
            .or(self.state.starts_in.map(Situation::Starting))
            .or(status.paused.then_some(Situation::Paused))
            .or(seat.and(self.line().claimable_draw()).map(Situation::Claimable))
            .or(self.board().obligation().map(Situation::Touched))
            .or(self.awaited_drop().map(|(role, to)| Situation::Awaiting(role, to)))
            .or((self.is_on_move() && position.must_wait()).then_some(Situation::Stuck))
            .unwrap_or(Situation::ToMove(self.board().turn()))
    }

    fn held_move(&self) -> Option<Situation> {
        let position = self.line().position();
        let (legal, mut after) =
            (position.judge(self.state.held_move?).ok()?, Line::new(position.clone()));
        after.push(legal);
        Some(Situation::Held(position.san(legal), after.forced_ending()?.reason, self.own_seat()?))
    }

    pub fn remark(&self) -> Option<Remark> {
        let (state, turn) = (&self.state, self.board().turn());
        let team = self.own_color().map(|own| self.seat(own).team());
        let is_own = |offer: Option<Seat>| team.is_some() && offer.map(Seat::team) == team;
        let illegal_moves = state.status.boards[usize::from(self.home)].illegal_moves;
        let offender = [turn, !turn].into_iter().find(|&color| illegal_moves[color] > 0);
        let is_onlooker = self.own_seat().is_none() && !self.info.is_run_by(self.viewer);
        let clocks_wait =
            self.info.time_control.is_some() && !self.is_match() && !self.predicted.has_begun();
        None.or(is_onlooker.then_some(Remark::Watching))
            .or(is_own(state.status.draw_offer).then_some(Remark::DrawPending))
            .or(is_own(state.status.takeback_offer).then_some(Remark::TakebackPending))
            .or(state.draw_declined.then_some(Remark::DrawDeclined))
            .or(state.takeback_declined.then_some(Remark::TakebackDeclined))
            .or(offender.map(Remark::Penalised))
            .or(clocks_wait.then_some(Remark::ClocksWait))
            .or(self.is_strict().then_some(Remark::StrictRules))
            .filter(|_| !self.is_over())
    }

    /// Whether another game is seated by the server, as opposed to being set up afresh.
    pub fn has_rematches(&self) -> bool {
        self.info.fixture.is_none() && (self.info.is_between_people() || self.is_match())
    }

    pub fn rematch_talk(&self) -> Option<RematchTalk> {
        self.state.status.ending.filter(|_| self.has_rematches())?;
        Some(match &self.state.rematch {
            Some(Rematch::Started(next)) => RematchTalk::Started(*next),
            _ if self.own_seat().is_none() || self.info.someone_has_left() => return None,
            Some(Rematch::Wanted { by, .. }) if by.contains(&self.viewer) => RematchTalk::Waiting,
            Some(Rematch::Wanted { by, lineup }) => {
                RematchTalk::Asked { by: *by.first()?, lineup: *lineup }
            }
            Some(Rematch::Declined { by }) if *by != self.viewer => {
                RematchTalk::Open { declined_by: Some(*by) }
            }
            Some(Rematch::Declined { .. }) | None => RematchTalk::Open { declined_by: None },
        })
    }

    /// A seat's score in a run of rematches, this game included once it is over.
    pub fn half_points(&self, seat: Seat) -> u16 {
        let earlier = self.info.stats(seat).map_or(0, |stats| stats.half_points);
        let now =
            self.state.status.ending.map_or(0, |ending| ending.result.half_points(seat.team()));
        earlier.saturating_add(now)
    }
}
