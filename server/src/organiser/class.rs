//! A class, and the cards that sign its pupils in.

use std::sync::Arc;

use app::calls::organiser::{AddClass, IssueCards, ReadClass, WithdrawCard};
use app::organiser::{CARD_PAGE, Card, Deed, MAX_CLASS, OrganiserFault, Pupil};
use app::people::AccountFault;
use app::{DisplayName, Error, Person, PersonId, Result};
use rusqlite::{Connection, params};

use super::{Organisers, deeds};
use crate::database::Abort;
use crate::people::{cards, changes, log, persons, sessions};
use crate::routes::Routes;
use crate::time;

pub fn calls() -> Routes<Organisers> {
    Routes::new()
        .call(Organisers::read_class)
        .call(Organisers::add_class)
        .call(Organisers::issue_cards)
        .call(Organisers::withdraw_card)
}

impl Organisers {
    async fn read_class(
        self: Arc<Self>,
        _: PersonId,
        ReadClass { file }: ReadClass,
    ) -> Result<Vec<String>> {
        crate::name_list::names(&file)
    }

    /// All of them are added, or none.
    async fn add_class(
        self: Arc<Self>,
        caller: PersonId,
        AddClass { pupils, origin }: AddClass,
    ) -> Result<Vec<Card>> {
        self.check_cards(pupils.len(), &origin)?;
        let write = self.resources.database.try_write(move |db| {
            log::note(db, Some(caller), None, &Deed::AddedClass(pupils.len() as u32))?;
            let (mut issued, mut renamed) = (Vec::new(), Vec::new());
            for pupil in pupils {
                let (id, displaced) = enrol(db, &pupil).map_err(|fault| match fault.into() {
                    Error::Account(_) | Error::BadName { .. } => {
                        OrganiserFault::PupilName(pupil.name).into()
                    }
                    other => other,
                })?;
                issued.push((persons::get(db, id)?, cards::issue(db, id)?));
                renamed.extend(displaced.into_iter().filter(|&guest| guest != id));
            }
            Ok((issued, renamed))
        });
        let (issued, renamed) = write.await?;
        self.people.announce(renamed).await;
        self.print(issued, &origin)
    }

    async fn issue_cards(
        self: Arc<Self>,
        caller: PersonId,
        IssueCards { people, origin }: IssueCards,
    ) -> Result<Vec<Card>> {
        self.check_cards(people.len(), &origin)?;
        let write = self.resources.database.try_write(move |db| {
            let issue = |id| {
                deeds::spare_organisers(db, Some(caller), id)?;
                let person = deeds::begin(db, Some(caller), id, &Deed::IssuedCard)?;
                if person.has_account {
                    Ok((person, cards::issue(db, id)?))
                } else {
                    Err(AccountFault::NoAccount.into())
                }
            };
            people.into_iter().map(issue).collect()
        });
        self.print(write.await?, &origin)
    }

    async fn withdraw_card(
        self: Arc<Self>,
        caller: PersonId,
        WithdrawCard { person }: WithdrawCard,
    ) -> Result<()> {
        let withdraw = move |db: &Connection| {
            deeds::spare_organisers(db, Some(caller), person)?;
            deeds::begin(db, Some(caller), person, &Deed::WithdrewCard)?;
            cards::withdraw(db, person)?;
            Ok(sessions::end_all(db, person)?)
        };
        self.change_person(person, withdraw).await
    }

    /// Before anything is stored, since a code cannot be shown later.
    fn check_cards(&self, count: usize, origin: &str) -> Result<()> {
        self.resources.network.share(origin, &format!("{CARD_PAGE}#0000-0000-0000"))?;
        if (1..=MAX_CLASS).contains(&count) { Ok(()) } else { Err(OrganiserFault::BadClass.into()) }
    }

    fn print(&self, issued: Vec<(Person, String)>, origin: &str) -> Result<Vec<Card>> {
        let card = |(person, code)| {
            Ok(Card {
                share: self.resources.network.share(origin, &format!("{CARD_PAGE}#{code}"))?,
                person,
                code,
            })
        };
        issued.into_iter().map(card).collect()
    }
}

/// Returns the pupil, and everyone whose name has changed.
fn enrol(
    db: &Connection,
    Pupil { name, real_name }: &Pupil,
) -> Result<(PersonId, Vec<PersonId>), Abort> {
    let (id, renamed) =
        changes::enrol(db, &DisplayName::try_from(name.clone())?, time::timestamp())?;
    let real_name: String = real_name.chars().take(DisplayName::MAX_CHARS).collect();
    let real_name =
        DisplayName::try_from(real_name).ok().filter(|real| real.as_str() != name.trim());
    let noted = params![real_name.as_ref().map(DisplayName::as_str), id.0];
    db.execute("UPDATE person SET is_name_locked = TRUE, real_name = ? WHERE id = ?", noted)?;
    Ok((id, renamed))
}
