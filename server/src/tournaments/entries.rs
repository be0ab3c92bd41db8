//! Who is in a tournament.

use std::cmp::Reverse;

use app::tournament::{
    Bye, Entrant, EntrantId, Format, MAX_OWN_BYES, MAX_PLAYERS, Stage, TournamentFault as Fault,
    Who,
};
use app::{DisplayName, Error, Person, PersonId, Result};

use super::state::State;

impl State {
    /// Entering someone again only brings them back.
    pub fn enter(&mut self, who: Who, rating: Option<u16>) -> Result<()> {
        let is_late = self.head.stage != Stage::Open;
        let is_same = |one: &&mut Entrant| {
            match who {
                Who::Person(ref person) => one.who.person() == Some(person.id),
                Who::Bot(_) => one.who == who,
                // Namesakes are told apart by their ratings.
                Who::Name(_) => one.who == who && (one.rating == rating || rating.is_none()),
            }
        };
        if self.head.stage == Stage::Ended {
            return Err(Fault::EntriesClosed.into());
        } else if let Some(known) = self.entrants.iter_mut().find(is_same) {
            known.has_withdrawn = false;
            self.head.expelled.retain(|&other| other != known.id);
            return Ok(());
        } else if is_late && self.settings().format.is_round_robin() {
            return Err(Fault::EntriesClosed.into());
        } else if self.is_arena() && who.player().is_none() {
            return Err(Fault::NeedsScreen.into());
        } else if self.entrants.len() >= MAX_PLAYERS {
            return Err(Fault::BadSettings.into());
        }
        let (id, is_checked_in) = (EntrantId(self.new_id()), is_late || matches!(who, Who::Bot(_)));
        self.seed(Entrant {
            id,
            who,
            rating,
            is_checked_in,
            has_withdrawn: false,
            is_berserk: false,
            byes: Vec::new(),
        });
        Ok(())
    }

    /// By rating, and then by name. The others keep their order.
    fn seed(&mut self, entrant: Entrant) {
        let key = |one: &Entrant| (Reverse(one.rating), self.name_of(one).to_lowercase());
        let own = key(&entrant);
        let place = self
            .entrants
            .iter()
            .position(|other| other.rating <= entrant.rating && key(other) > own);
        self.entrants.insert(place.unwrap_or(self.entrants.len()), entrant);
    }

    pub fn rate(&mut self, id: EntrantId, rating: Option<u16>) -> Result<()> {
        if rating.is_some_and(|rating| !(1..=9999).contains(&rating)) {
            return Err(Error::BadRequest("a rating is from 1 to 9999".into()));
        }
        self.entrant_mut(id)?.rating = rating;
        if self.head.stage == Stage::Open {
            let entrant = self.entrants.remove(self.places()[&id]);
            self.seed(entrant);
        }
        Ok(())
    }

    /// Their games are filed again, under the new name.
    pub fn rename(&mut self, id: EntrantId, name: DisplayName) -> Result<()> {
        let Who::Name(own) = &mut self.entrant_mut(id)?.who else {
            return Err(Error::NotInThisMode);
        };
        *own = name;
        Ok(())
    }

    pub fn withdraw(&mut self, id: EntrantId, has_withdrawn: bool) -> Result<()> {
        self.entrant_mut(id)?.has_withdrawn = has_withdrawn;
        match self.head.stage {
            Stage::Open => self.remove(|one| one.has_withdrawn),
            Stage::Ended => return Err(Fault::MovedOn.into()),
            _ => {}
        }
        Ok(())
    }

    /// Where both have entered, the heir keeps the entry with more games, and the other is withdrawn.
    pub fn hand_over(&mut self, from: PersonId, heir: Option<Person>) -> Result<()> {
        let Some(mut left) = self.entry_of(from) else { return Ok(()) };
        if let Some(heir) = heir {
            let games = |id| {
                self.pairings
                    .iter()
                    .filter(|one| {
                        one.board.side_of(id).is_some()
                            && one.result().is_none_or(|result| result.played().is_some())
                    })
                    .count()
            };
            match self.entry_of(heir.id) {
                None => {
                    return self.entrant_mut(left).map(|entrant| entrant.who = Who::Person(heir));
                }
                Some(other) if games(other) < games(left) => {
                    self.entrant_mut(other)?.who =
                        std::mem::replace(&mut self.entrant_mut(left)?.who, Who::Person(heir));
                    left = other;
                }
                Some(_) => {}
            }
        }
        let is_unseated = self.pairings.iter().all(|one| one.board.side_of(left).is_none());
        if is_unseated && !self.settings().format.is_round_robin() {
            self.remove(|one| one.id == left);
        } else if self.head.stage != Stage::Ended {
            self.withdraw(left, true)?;
        }
        Ok(())
    }

    /// Only for those who have no board.
    pub fn remove(&mut self, is_gone: impl Fn(&Entrant) -> bool) {
        for gone in self.entrants.extract_if(.., |one| is_gone(one)) {
            self.head.apart.retain(|pair| !pair.contains(&gone.id));
        }
    }

    /// A director may give any bye for any round without a board, such as one before a late entry.
    pub fn set_bye(
        &mut self,
        id: EntrantId,
        round: u8,
        bye: Option<Bye>,
        is_director: bool,
    ) -> Result<()> {
        let is_public =
            round < self.head.round || round == self.head.round && self.head.stage != Stage::Draft;
        // A draft may have a board for them, of which a player knows nothing.
        let is_too_late = if is_director {
            is_public && self.board_of(id, round).is_some()
        } else {
            round <= self.head.round
        };
        let others = self
            .entrant(id)?
            .byes
            .iter()
            .filter(|&&(of, bye)| of != round && bye != Bye::Paired)
            .count();
        let (is_last, worth) = (usize::from(round) == self.rounds(), self.settings().bye);
        if self.settings().format != Format::Swiss
            || !(1..=self.rounds()).contains(&round.into())
            || bye == Some(Bye::Paired) && round > self.head.round
        {
            return Err(Error::NotInThisMode);
        } else if is_too_late {
            return Err(Fault::MovedOn.into());
        } else if !is_director && self.entrant(id)?.bye(round).is_some_and(|given| given != worth) {
            return Err(Fault::NotDirector.into());
        } else if !is_director && bye.is_some() && (others >= MAX_OWN_BYES || is_last) {
            return Err(Fault::NoMoreByes.into());
        }

        let bye = if is_director { bye } else { bye.map(|_| worth) };
        self.entrant_mut(id).map(|entrant| entrant.set_bye(round, bye))
    }

    pub fn keep_apart(&mut self, mut pair: [EntrantId; 2], are_apart: bool) -> Result<()> {
        if self.entrant(pair[0])?.id == self.entrant(pair[1])?.id
            || self.settings().format != Format::Swiss
        {
            return Err(Error::NotInThisMode);
        } else if are_apart && self.head.apart.len() >= MAX_PLAYERS {
            return Err(Fault::BadSettings.into());
        }
        pair.sort_unstable();
        self.head.apart.retain(|other| *other != pair);
        self.head.apart.extend(are_apart.then_some(pair));
        Ok(())
    }
}
