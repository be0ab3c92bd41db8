//! Finding the reason for a mistake, and asking the engine until it is certain.
//!
//! One line of an engine proves little, since the defender may have other replies. So a [`Case`]
//! takes the best reason that its lines suggest, and asks about each of the defender's turns in it.
//! An answer can shrink that reason or sink it, and then the next best has its turn.

mod claims;
mod story;

use std::iter;

use self::claims::Claim;
use self::story::Story;
use super::{Lapse, Outlook, Reason};
use crate::{Line, Move, Position, Rules};

/// Everything that is known about one move and the better one.
#[derive(Debug, Clone)]
pub struct Case {
    /// The game up to the move.
    game: Line,
    played: Move,
    /// What follows the move played, for the opponent.
    actual: Story,
    /// What follows the better move, for the player.
    better: Story,
    /// Whether a reason may rest on less than mate, material or a right that is lost.
    is_serious: bool,
    /// What the opponent would do if the player passed, once that has been asked.
    threat: Option<Outlook>,
}

/// A search that a case needs.
#[derive(Debug, Clone)]
pub struct Question {
    /// Its last position is the one to search.
    pub line: Line,
    pub topic: Topic,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Topic {
    /// The defender's best few replies, after so many plies of a story.
    Defences { lapse: Lapse, plies: usize },
    /// The opponent's best move, had the player passed.
    Threat,
}

impl Topic {
    /// Whether it is about the reply to the winner's first move, on which most depends.
    pub const fn is_first_defence(self) -> bool {
        matches!(self, Self::Defences { lapse, plies } if plies == lapse.first_ply() + 1)
    }
}

impl Case {
    /// `before` is the engine's view at the end of `game`, and `after` its view after `played`.
    pub fn new(
        game: Line,
        played: Move,
        before: &Outlook,
        after: &Outlook,
        is_serious: bool,
    ) -> Self {
        let actual = iter::once(played).chain(after.line.iter().copied());
        Self {
            actual: Story::new(game.position(), Lapse::Allowed, actual, after.score),
            better: Story::new(
                game.position(),
                Lapse::Missed,
                before.line.iter().copied(),
                before.score,
            ),
            game,
            played,
            is_serious,
            threat: None,
        }
    }

    /// Proves how long each mate is, where that can be done in some tens of milliseconds. Without
    /// this, none is given a count.
    pub fn count_mates(&mut self) {
        self.actual.count_mate(&self.game);
        self.better.count_mate(&self.game);
    }

    /// What must be searched before the best reason can be given, if anything.
    pub fn question(&self) -> Option<Question> {
        let claim = self.claims().next()?;
        match self.open_turn(&claim) {
            Some(plies) => {
                let mut line = self.game.clone();
                let moves = self.story(claim.lapse).main().line.moves().take(plies);
                moves.for_each(|(_, legal)| line.push(legal));
                Some(Question { line, topic: Topic::Defences { lapse: claim.lapse, plies } })
            }
            None => {
                let passed = self.passed(&claim).filter(|_| self.threat.is_none())?;
                Some(Question { line: Line::new(passed), topic: Topic::Threat })
            }
        }
    }

    /// `found` has the engine's best moves in the question's position, best first and at least one.
    pub fn answer(&mut self, topic: Topic, found: Vec<Outlook>) {
        match topic {
            Topic::Defences { lapse: Lapse::Allowed, plies } => self.actual.learn(plies, &found),
            Topic::Defences { lapse: Lapse::Missed, plies } => self.better.learn(plies, &found),
            Topic::Threat => self.threat = found.into_iter().next(),
        }
    }

    /// The best reason that needs no more searches.
    pub fn reason(&self) -> Option<Reason> {
        let claim = self.claims().find(|claim| self.open_turn(claim).is_none())?;
        let (first, line) = (claim.lapse.first_ply(), claim.line);
        let named = line.moves().take(claim.named).skip(first);
        Some(Reason {
            lapse: claim.lapse,
            prize: claim.prize,
            tactic: claim.tactic,
            key_moves: named.map(|(position, legal)| position.san(legal)).collect(),
            line: line.uci_moves().take(claim.shown).collect(),
            was_threatened: self.was_threatened(&claim),
        })
    }

    const fn story(&self, lapse: Lapse) -> &Story {
        match lapse {
            Lapse::Allowed => &self.actual,
            Lapse::Missed => &self.better,
        }
    }

    fn open_turn(&self, claim: &Claim) -> Option<usize> {
        self.story(claim.lapse).open_turn(claim.forced)
    }

    /// The position if the player had passed, provided that the winner's move could be played there.
    fn passed(&self, claim: &Claim) -> Option<Position> {
        let key = claim.line.plies().get(1).filter(|_| claim.may_have_been_threatened())?.played;
        let passed = self.game.position().after_null_move()?;
        (passed.is_reachable() && passed.is_legal(key)).then_some(passed)
    }

    /// Had the player passed, the opponent would have won as much with the same move.
    fn was_threatened(&self, claim: &Claim) -> bool {
        let Some((passed, threat)) = self.passed(claim).zip(self.threat.as_ref()) else {
            return false;
        };
        let story = Story::new(&passed, Lapse::Missed, threat.line.iter().copied(), threat.score);
        threat.line.first() == Some(&claim.line.plies()[1].played)
            && story.gain().is_some_and(|gain| gain.pawns >= claim.pawns.saturating_sub(1))
    }
}
