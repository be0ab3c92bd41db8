//! A round, from its draft to its start.

use app::play::Timestamp;
use app::tournament::{
    BoardId, BoardResult, Bye, EntrantId, Format, MAX_ROUNDS, Stage, TournamentFault as Fault,
    Warning,
};
use app::{Error, Result};
use pairing::dutch::{self, Referee};
use pairing::{Entry, Unpairable, berger};
use rules::Color;

use super::state::{State, Verdict, stage_before};

impl State {
    pub fn require_results(&self) -> Result<()> {
        let open = self.pairings.iter().find(|one| one.result().is_none());
        open.map_or(Ok(()), |open| Err(Fault::Unfinished(open.board.round).into()))
    }

    /// For a large Swiss this takes seconds.
    pub fn pair(&mut self, round: u8, anyhow: bool, now: Timestamp) -> Result<()> {
        if self.head.stage == Stage::Draft {
            self.discard(round, now)?;
        }
        let (settings, system) =
            (self.settings().clone(), self.settings().format.system().ok_or(Error::NotInThisMode)?);
        if !matches!(self.head.stage, Stage::Open | Stage::Playing) || round != self.head.round + 1
        {
            return Err(Fault::MovedOn.into());
        }
        self.require_results()?;
        // Nobody can be added to the tables later.
        if round == 1
            && settings.format.is_round_robin()
            && self.entrants.iter().any(|one| !one.is_in(&settings))
        {
            return Err(Fault::NotCheckedIn.into());
        }
        if self.rounds() > MAX_ROUNDS {
            return Err(Fault::BadSettings.into());
        }
        let mut event = self.event_before(round);
        let made = match system {
            pairing::System::RoundRobin { cycles } => {
                berger::round(self.entrants.len(), cycles, self.head.round.into())
            }
            _ if usize::from(round) > self.rounds() => return Err(Fault::MovedOn.into()),
            _ if anyhow => dutch::pair_anyhow(&event),
            _ => pairing::next_round(&event),
        };
        let made = made.map_err(|cause| match cause {
            Unpairable::TooFew => Fault::TooFew,
            Unpairable::NoLegalPairing => Fault::NoLegalPairing,
            Unpairable::Over(_) | Unpairable::Unfinished(_) => Fault::MovedOn,
        })?;

        let (done, ids): (usize, Vec<_>) =
            (self.head.round.into(), self.entrants.iter().map(|one| one.id).collect());
        self.head.paired_on = ids
            .iter()
            .copied()
            .zip(event.players.iter().map(|one| one.points_after(done)))
            .collect();
        self.head.round = round;
        self.go_to(Stage::Draft, now);
        made.pairs.iter().for_each(|&pair| event.record(done, pair, None));
        if let Some(odd) = made.bye.filter(|_| settings.format == Format::Swiss) {
            event.players[odd].set(done, Entry::Bye(Bye::Paired));
            self.entrants[odd].set_bye(round, Some(Bye::Paired));
        }
        // Someone who has left keeps no bye that they had asked for.
        self.entrants
            .iter_mut()
            .filter(|one| !one.is_in(&settings))
            .for_each(|one| one.set_bye(round, None));
        let referee =
            (settings.format == Format::Swiss && !anyhow).then(|| Referee::of(&event, done));
        for (white, black) in made.pairs {
            let reasons = referee
                .as_ref()
                .and_then(|referee| referee.reasons((white, black), |place| ids[place]));
            self.seat([ids[white], ids[black]], now).reasons = reasons;
        }
        Ok(())
    }

    pub fn discard(&mut self, round: u8, now: Timestamp) -> Result<()> {
        self.require(round, &[Stage::Draft, Stage::Published])?;
        self.pairings.retain(|one| one.board.round != round);
        self.entrants
            .iter_mut()
            .for_each(|one| one.byes.retain(|&bye| bye != (round, Bye::Paired)));
        self.head.round -= 1;
        self.go_to(stage_before(round), now);
        Ok(())
    }

    fn require(&self, round: u8, stages: &[Stage]) -> Result<()> {
        if round == self.head.round && stages.contains(&self.head.stage) {
            Ok(())
        } else {
            Err(Fault::MovedOn.into())
        }
    }

    /// The tables of a round robin fix who meets whom.
    fn require_swiss(&self, round: u8, stages: &[Stage]) -> Result<()> {
        if self.settings().format == Format::Swiss {
            self.require(round, stages)
        } else {
            Err(Error::NotInThisMode)
        }
    }

    pub fn swap(&mut self, round: u8, [one, other]: [EntrantId; 2]) -> Result<()> {
        self.require_swiss(round, &[Stage::Draft, Stage::Published])?;
        let traded = |id| {
            if id == one {
                other
            } else if id == other {
                one
            } else {
                id
            }
        };
        let had_bye =
            [self.entrant(one)?, self.entrant(other)?].map(|it| it.bye(round) == Some(Bye::Paired));
        let touched: Vec<_> = [one, other]
            .into_iter()
            .filter_map(|id| self.board_of(id, round))
            .map(|board| (board.id, [board.white, board.black].map(traded)))
            .collect();
        for (id, pair) in touched {
            let on_screen = self.is_on_screen(pair);
            let pairing = self.pairing_mut(id)?;
            (pairing.board.white, pairing.board.black, pairing.board.on_screen, pairing.reasons) =
                (pair[0], pair[1], on_screen, None);
        }
        for (id, gets_bye) in [(one, had_bye[1]), (other, had_bye[0])] {
            let asked = self
                .entrant(id)?
                .bye(round)
                .filter(|&bye| bye != Bye::Paired && self.board_of(id, round).is_none());
            self.entrant_mut(id)?.set_bye(round, gets_bye.then_some(Bye::Paired).or(asked));
        }
        Ok(())
    }

    pub fn seat_by_hand(&mut self, round: u8, pair: [EntrantId; 2], now: Timestamp) -> Result<()> {
        self.require_swiss(round, &[Stage::Draft, Stage::Published, Stage::Playing])?;
        if pair[0] == pair[1] || pair.iter().any(|&id| self.board_of(id, round).is_some()) {
            return Err(Fault::MovedOn.into());
        }
        for id in pair {
            let entrant = self.entrant_mut(id)?;
            (entrant.is_checked_in, entrant.has_withdrawn) = (true, false);
            entrant.set_bye(round, None);
        }
        self.head.expelled.retain(|one| !pair.contains(one));
        self.seat(pair, now);
        Ok(())
    }

    pub fn unseat(&mut self, board: BoardId) -> Result<()> {
        self.require_swiss(self.pairing(board)?.board.round, &[Stage::Draft, Stage::Published])?;
        self.pairings.retain(|one| one.board.id != board);
        Ok(())
    }

    pub fn publish(&mut self, round: u8, now: Timestamp) -> Result<()> {
        if round == self.head.round && self.head.stage == Stage::Draft {
            if self.round(round).next().is_none() {
                return Err(Fault::TooFew.into());
            }
            self.go_to(Stage::Published, now);
        }
        if round <= self.head.round { Ok(()) } else { Err(Fault::MovedOn.into()) }
    }

    /// Whoever has withdrawn since the pairing, or from a round robin, forfeits at once.
    pub fn start(&mut self, round: u8, now: Timestamp) -> Result<()> {
        if self.is_arena() {
            return self.start_arena(now);
        }
        self.publish(round, now)?;
        if self.has_started(round) {
            return Ok(());
        } else if self.round(round).next().is_none() {
            return Err(Fault::TooFew.into());
        }
        self.go_to(Stage::Playing, now);
        let first = self.pairings.partition_point(|one| one.board.round < round);
        for place in first..self.pairings.len() {
            let board = &self.pairings[place].board;
            self.pairings[place].is_rated = self.is_rated([board.white, board.black]);
        }
        let gone: Vec<_> =
            self.entrants.iter().filter(|one| one.has_withdrawn).map(|one| one.id).collect();
        for board in
            self.pairings.iter_mut().map(|one| &mut one.board).filter(|board| board.round == round)
        {
            board.result =
                BoardResult::forfeit([board.white, board.black].map(|id| gone.contains(&id)));
        }
        for id in
            self.round(round).flat_map(|one| [one.board.white, one.board.black]).collect::<Vec<_>>()
        {
            self.entrant_mut(id)?.set_bye(round, None);
        }
        Ok(())
    }

    pub fn end(&mut self, now: Timestamp) -> Result<()> {
        match self.head.stage {
            Stage::Draft | Stage::Published => self.discard(self.head.round, now)?,
            Stage::Ended => return Ok(()),
            _ => {}
        }
        if self.head.stage == Stage::Open {
            return Err(Fault::MovedOn.into());
        } else if !self.is_arena() {
            self.require_results()?;
        }
        let unbegun: Vec<_> =
            self.unbegun().map(|game| (game, Verdict::AnnulUnlessBegun)).collect();
        self.head.verdicts.extend(unbegun);
        if self.settings().format == Format::Swiss {
            self.head.settings.rounds = self.head.round;
        }
        self.head.ends_at = self.head.ends_at.map(|end| end.min(now));
        self.go_to(Stage::Ended, now);
        Ok(())
    }

    /// About a Swiss round that has not started.
    pub fn warnings(&self) -> Vec<Warning> {
        let round = self.head.round;
        if self.require_swiss(round, &[Stage::Draft, Stage::Published]).is_err() {
            return Vec::new();
        }
        let (event, places, done) = (self.event(round), self.places(), usize::from(round) - 1);
        let (referee, mut warnings) = (Referee::of(&event, done), Vec::new());
        let has_changed = |(id, points): &(EntrantId, u32)| {
            places.get(id).is_some_and(|&place| event.players[place].points_after(done) != *points)
        };
        warnings.extend(self.head.paired_on.iter().any(has_changed).then_some(Warning::Outdated));
        for pairing in self.round(round).filter(|one| one.reasons.is_none()) {
            let board = &pairing.board;
            warnings.extend(
                referee
                    .obstacle(places[&board.white], places[&board.black])
                    .map(|why| Warning::Pair(board.id, why)),
            );
            let again = Color::ALL
                .into_iter()
                .filter(|&side| referee.is_too_often(places[&board.entrant(side)], side));
            warnings.extend(again.map(|side| Warning::SameColorAgain(board.entrant(side))));
        }
        for pairing in self.round(round).filter(|one| one.reasons.is_some()) {
            let mut pair = [pairing.board.white, pairing.board.black];
            pair.sort_unstable();
            warnings.extend(
                self.head
                    .apart
                    .contains(&pair)
                    .then_some(Warning::Pair(pairing.board.id, dutch::Obstacle::KeptApart)),
            );
        }
        for (place, one) in self.entrants.iter().enumerate() {
            let (bye, is_paired) = (one.bye(round), event.players[place].entry(done).is_paired());
            let is_expected =
                one.is_in(self.settings()) && bye.is_none_or(|bye| bye == Bye::Paired);
            warnings.extend(match (is_expected, is_paired) {
                (true, false) => Some(Warning::LeftOut(one.id)),
                (false, true) => Some(Warning::Absent(one.id)),
                _ => (bye == Some(Bye::Paired) && !referee.may_get_bye(place))
                    .then_some(Warning::SecondBye(one.id)),
            });
        }
        warnings
    }
}
