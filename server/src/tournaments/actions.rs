//! Who may do what in a tournament, and what each action comes to.

use app::play::Timestamp;
use app::tournament::{Action, EntrantId, Settings, Stage, TournamentFault as Fault, Who};
use app::{Error, PersonId, Result};

use super::state::State;

#[derive(Debug, Clone, Copy)]
pub struct Actor {
    pub person: PersonId,
    pub is_organiser: bool,
}

impl Actor {
    /// An owner who is no longer an organiser must not go on changing ratings.
    pub fn directs(self, owner: PersonId, settings: &Settings) -> bool {
        self.is_organiser || self.person == owner && !settings.rated
    }
}

/// Those whom an action enters, with their ratings.
pub type Newcomers = Vec<(Who, Option<u16>)>;

impl State {
    pub fn is_directed_by(&self, actor: Actor) -> bool {
        actor.directs(self.owner, self.settings())
    }

    pub fn permit(&self, actor: Actor, action: &Action) -> Result<()> {
        let own = self.entry_of(actor.person);
        let is_allowed = match *action {
            _ if self.is_directed_by(actor) => true,
            Action::Join if !self.settings().open_entry && own.is_none() => {
                return Err(Fault::EntriesClosed.into());
            }
            Action::Join | Action::Withdraw { .. }
                if own.is_some_and(|own| self.head.expelled.contains(&own)) =>
            {
                false
            }
            Action::Join | Action::Claim { .. } => true,
            Action::CheckIn { entrant, .. }
            | Action::Withdraw { entrant, .. }
            | Action::Bye { entrant, .. }
            | Action::Berserk { entrant, .. } => own == Some(entrant),
            Action::Sheet { board, .. } => {
                let board = &self.pairing(board)?.board;
                !board.has_sheet && own.and_then(|own| board.side_of(own)).is_some()
            }
            _ => false,
        };
        if is_allowed { Ok(()) } else { Err(Fault::NotDirector.into()) }
    }

    /// The action has been permitted.
    pub fn apply(
        &mut self,
        actor: Actor,
        action: Action,
        newcomers: Newcomers,
        now: Timestamp,
    ) -> Result<()> {
        match action {
            Action::Score { board, result } => self.score(board, result)?,
            Action::Move { board, on_screen } => self.move_board(board, on_screen)?,
            Action::Claim { board, result } => {
                let player: EntrantId = self.entry_of(actor.person).ok_or(Error::NotYourSeat)?;
                self.claim(board, player, result)?
            }
            Action::Join | Action::Enter(_) => {
                newcomers.into_iter().try_for_each(|(who, rating)| self.enter(who, rating))?
            }
            Action::CheckIn { entrant, is_here } => {
                self.entrant_mut(entrant)?.is_checked_in = is_here
            }
            Action::Withdraw { entrant, has_withdrawn } => {
                let is_expelled = has_withdrawn && self.entry_of(actor.person) != Some(entrant);
                self.withdraw(entrant, has_withdrawn)?;
                self.head.expelled.retain(|&other| other != entrant);
                self.head.expelled.extend(is_expelled.then_some(entrant));
            }
            Action::Bye { entrant, round, bye } => {
                self.set_bye(entrant, round, bye, self.is_directed_by(actor))?
            }
            Action::Berserk { entrant, is_berserk } => {
                self.entrant_mut(entrant)?.is_berserk = is_berserk
            }
            Action::Sheet { board, pgn } => self.set_sheet(board, &pgn)?,
            Action::Change(settings) => self.change(settings)?,
            Action::Rate { entrant, rating } => self.rate(entrant, rating)?,
            Action::Rename { entrant, name } => self.rename(entrant, name)?,
            Action::KeepApart { pair, are_apart } => self.keep_apart(pair, are_apart)?,
            Action::Pair { round, anyhow } => self.pair(round, anyhow, now)?,
            Action::Discard { round } => {
                // Or it would be paired again at once.
                self.head.settings.automatic &= self.head.stage == Stage::Draft;
                self.discard(round, now)?
            }
            Action::Swap { round, pair } => self.swap(round, pair)?,
            Action::Seat { round, pair } => self.seat_by_hand(round, pair, now)?,
            Action::Unseat { board } => self.unseat(board)?,
            Action::Publish { round } => self.publish(round, now)?,
            Action::Start { round } => self.start(round, now)?,
            Action::End => self.end(now)?,
            Action::Delete => {}
        }
        Ok(())
    }

    /// Once it has begun, what kind of chess it is stays as it was.
    fn change(&mut self, new: Settings) -> Result<()> {
        let kind = |settings: &Settings| {
            (settings.format, settings.variant, settings.rated, settings.minutes)
        };
        let has_begun = self.head.stage != Stage::Open;
        if has_begun && kind(&new) != kind(self.settings())
            || usize::from(self.head.round) > new.rounds_for(self.entrants.len())
        {
            return Err(Fault::MovedOn.into());
        }
        let is_other_format = new.format != self.settings().format;
        self.head.settings = new;
        if is_other_format {
            self.head.apart.clear();
            self.entrants.iter_mut().for_each(|one| one.byes.clear());
        }
        let has_no_screen = self.entrants.iter().any(|one| matches!(one.who, Who::Name(_)));
        if self.is_arena() && has_no_screen { Err(Fault::NeedsScreen.into()) } else { Ok(()) }
    }
}
