//! The calls about people.

use std::sync::Arc;

use app::calls::organiser::{
    Appoint, GetRoll, Invite, LockName, Merge, Mute, NoteRealName, RemovePerson, RenamePerson,
    ResetPassword,
};
use app::organiser::RollEntry;
use app::play::Timestamp;
use app::{DisplayName, PersonId, Result};
use rusqlite::{Connection, params};

use super::games::tonight;
use super::{Organisers, deeds};
use crate::database::Abort;
use crate::database::column::Text;
use crate::people::persons;
use crate::play::history;
use crate::policy;
use crate::routes::Routes;

const LISTED: usize = 600;
const INVITATION_DAYS: u16 = 7;

pub fn calls() -> Routes<Organisers> {
    Routes::new()
        .call(Organisers::roll)
        .call(Organisers::rename)
        .call(Organisers::note_real_name)
        .call(Organisers::lock_name)
        .call(Organisers::mute)
        .call(Organisers::appoint)
        .call(Organisers::remove)
        .call(Organisers::reset_password)
        .call(Organisers::merge)
        .call(Organisers::invite)
}

impl Organisers {
    async fn roll(
        self: Arc<Self>,
        _: PersonId,
        GetRoll { search }: GetRoll,
    ) -> Result<Vec<RollEntry>> {
        let (mut present, search) =
            (self.resources.notifier.present(), search.trim().to_lowercase());
        self.wall.projectors().iter().for_each(|projector| _ = present.remove(projector));
        let read = self.resources.database.read(move |db| {
            let mut query = db.prepare_cached(
                "SELECT id, coalesce(name, '') || ' ' || coalesce(real_name, '')
                 FROM person WHERE left_at IS NULL
                 ORDER BY id IN (SELECT value FROM json_each(?)) DESC,
                          password_hash IS NULL, name IS NULL, id DESC",
            )?;
            let mut found = Vec::new();
            for row in
                query.query_map([Text(Vec::from_iter(present.keys()))], |row| row.try_into())?
            {
                let (id, names): (i64, String) = row?;
                if found.len() < LISTED
                    && (names.to_lowercase().contains(&search) || id.to_string() == search)
                {
                    found.push(entry(db, PersonId(id), present.contains_key(&PersonId(id)))?);
                }
            }
            Ok(found)
        });
        read.await
    }

    /// Does a deed, and has every page follow.
    pub(super) async fn change_person<T: Send + 'static>(
        &self,
        person: PersonId,
        deed: impl FnOnce(&Connection) -> Result<T, Abort> + Send + 'static,
    ) -> Result<T> {
        let outcome = self.resources.database.try_write(deed).await?;
        self.people.catch_up().await;
        self.people.announce(vec![person]).await;
        Ok(outcome)
    }

    async fn rename(
        self: Arc<Self>,
        caller: PersonId,
        RenamePerson { person, name }: RenamePerson,
    ) -> Result<()> {
        let name = DisplayName::try_from(name)?;
        let renamed = self
            .resources
            .database
            .try_write(move |db| deeds::rename(db, Some(caller), person, &name));
        self.people.announce(renamed.await?).await;
        Ok(())
    }

    async fn note_real_name(
        self: Arc<Self>,
        caller: PersonId,
        NoteRealName { person, real_name }: NoteRealName,
    ) -> Result<()> {
        let name =
            (!real_name.trim().is_empty()).then(|| DisplayName::try_from(real_name)).transpose()?;
        self.resources
            .database
            .try_write(move |db| deeds::note_real_name(db, Some(caller), person, name.as_ref()))
            .await
    }

    async fn lock_name(
        self: Arc<Self>,
        caller: PersonId,
        LockName { person, locked }: LockName,
    ) -> Result<()> {
        self.change_person(person, move |db| deeds::lock_name(db, Some(caller), person, locked))
            .await
    }

    async fn mute(self: Arc<Self>, caller: PersonId, Mute { person, muted }: Mute) -> Result<()> {
        self.change_person(person, move |db| deeds::mute(db, Some(caller), person, muted)).await
    }

    async fn appoint(
        self: Arc<Self>,
        caller: PersonId,
        Appoint { person, organiser }: Appoint,
    ) -> Result<()> {
        self.change_person(person, move |db| deeds::appoint(db, Some(caller), person, organiser))
            .await?;
        // A guest who has lost the role may no longer be let in.
        self.resources.policy.reload()
    }

    async fn remove(
        self: Arc<Self>,
        caller: PersonId,
        RemovePerson { person }: RemovePerson,
    ) -> Result<()> {
        self.change_person(person, move |db| deeds::remove(db, Some(caller), person)).await
    }

    async fn merge(self: Arc<Self>, caller: PersonId, Merge { person, into }: Merge) -> Result<()> {
        self.change_person(into, move |db| deeds::merge(db, Some(caller), person, into)).await
    }

    async fn reset_password(
        self: Arc<Self>,
        caller: PersonId,
        ResetPassword { person }: ResetPassword,
    ) -> Result<String> {
        let (password, hash) = deeds::new_password(&self.people.passwords).await?;
        self.change_person(person, move |db| {
            deeds::reset_password(db, Some(caller), person, &hash)
        })
        .await?;
        Ok(password)
    }

    async fn invite(self: Arc<Self>, caller: PersonId, _: Invite) -> Result<String> {
        Ok(self
            .resources
            .database
            .try_write(move |db| deeds::invite(db, Some(caller), 1, INVITATION_DAYS))
            .await?
            .0)
    }
}

fn entry(db: &Connection, id: PersonId, is_here: bool) -> rusqlite::Result<RollEntry> {
    let mut query = db.prepare_cached(
        "SELECT real_name, created_at, EXISTS (SELECT 1 FROM card WHERE person_id = ?1),
                (SELECT count(DISTINCT game_id) FROM seat WHERE person_id = ?1)
         FROM person WHERE id = ?1",
    )?;
    let (real_name, joined_at, has_card, games): (Option<Text<_>>, _, _, _) =
        query.query_row(params![id.0], |row| row.try_into())?;
    Ok(RollEntry {
        person: persons::get(db, id)?,
        standing: policy::standing(db, id)?,
        real_name: real_name.map(|name| name.0),
        has_card,
        joined_at: Timestamp(joined_at),
        games,
        is_here,
        is_playing: history::is_playing(db, id, tonight())?,
    })
}
