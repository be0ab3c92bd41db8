//! Who is around a game between people, and what they have said.

use app::play::{ChatLine, Presence};
use app::{GameId, PersonId};
use rules::clock::{Millis, Moment};
use rules::game::Seat;
use serde::{Deserialize, Serialize};

/// The server's last word on who is there, and when it was heard.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Attendance {
    pub presence: Presence,
    pub heard_at: Moment,
}

impl Attendance {
    pub fn is_absent(&self, seat: Seat) -> bool {
        self.presence.absent.iter().any(|absence| absence.seat == seat)
    }

    /// The opponent of `own` against whom the game can be claimed soonest, and how soon.
    pub fn deserter(&self, own: Seat, now: Moment) -> Option<(Seat, Millis)> {
        let opponents = self.presence.absent.iter().filter(|gone| gone.seat.team() != own.team());
        opponents
            .filter_map(|gone| Some((gone.seat, gone.claim_in? - now.since(self.heard_at))))
            .min_by_key(|&(_, wait)| wait)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ChatLog(Vec<ChatLine>);

impl ChatLog {
    pub fn lines(&self) -> &[ChatLine] {
        &self.0
    }

    pub fn latest(&self) -> Option<i64> {
        self.0.last().map(|line| line.id)
    }

    /// Adds the lines that are new. After a reconnection the old ones come again.
    pub fn hear(&mut self, lines: Vec<ChatLine>) {
        let known = self.latest();
        self.0.extend(lines.into_iter().filter(|line| Some(line.id) > known));
        self.0.drain(..self.0.len().saturating_sub(ChatLine::KEPT as usize));
    }

    /// What others have said after the line `read`.
    pub fn since(&self, read: Option<i64>, viewer: PersonId) -> impl Iterator<Item = &ChatLine> {
        self.0.iter().filter(move |line| Some(line.id) > read && line.author.id != viewer)
    }
}

/// What a browser remembers about chat.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct ChatMemory {
    pub muted: bool,
    /// The last line read in each game, the latest game first.
    read: Vec<(GameId, i64)>,
}

impl ChatMemory {
    const GAMES: usize = 30;

    pub fn read_in(&self, game: GameId) -> Option<i64> {
        self.read.iter().find_map(|&(other, line)| (other == game).then_some(line))
    }

    pub fn mark_read(&mut self, game: GameId, line: i64) {
        self.read.retain(|&(other, _)| other != game);
        self.read.insert(0, (game, line));
        self.read.truncate(Self::GAMES);
    }
}

#[cfg(test)]
mod tests {
    use app::play::Absence;
    use rules::Color;

    use super::*;

    fn line(id: i64) -> ChatLine {
        let author = app::Person::guest(PersonId(id % 2));
        let text = "hello".to_owned().try_into().unwrap();
        ChatLine { id, author, text, said_at: app::play::Timestamp(0) }
    }

    #[test]
    fn a_line_heard_twice_is_kept_once_and_only_others_lines_are_unread() {
        let mut log = ChatLog::default();
        log.hear((1..=3).map(line).collect());
        log.hear((1..=5).map(line).collect());
        let unread: Vec<_> = log.since(Some(1), PersonId(0)).map(|line| line.id).collect();
        assert_eq!((log.lines().len(), unread), (5, vec![3, 5]));
        log.hear((6..=300).map(line).collect());
        assert_eq!((log.lines().len(), log.latest()), (200, Some(300)));
    }

    #[test]
    fn the_wait_for_a_claim_runs_down_and_is_never_against_a_partner() {
        let own = Seat::first_board(Color::White);
        let gone = |seat, seconds| Absence { seat, claim_in: Some(Millis::from_secs(seconds)) };
        let absent = vec![gone(own.partner(), 1), gone(own.opposite(), 10)];
        let attendance = Attendance {
            presence: Presence { absent, spectators: 0 },
            heard_at: Moment::default(),
        };
        let after =
            |seconds| attendance.deserter(own, Moment::default() + Millis::from_secs(seconds));
        assert_eq!(after(4), Some((own.opposite(), Millis::from_secs(6))));
        assert_eq!(after(11), Some((own.opposite(), Millis::ZERO)));
    }
}
