//! The club's settings, and what they and a person's standing allow.

use app::organiser::OrganiserFault;
use app::policy::{ChatMode, ClubSettings, Importers, PHRASES, Standing};
use app::training::TrainingFault;
use app::{PersonId, Result};
use rusqlite::Connection;
use tokio::sync::watch;

use crate::database::Database;
use crate::database::column::Text;

#[derive(Debug, Clone, Copy)]
pub enum Permission<'a> {
    Organise,
    /// To open a table, join one or ask for a friend.
    Meet,
    Say(&'a str),
    /// To choose a name, for oneself or for a seat.
    Name,
    Import,
    EngineHelp,
    RunTournament,
    /// To have games fetched from another site.
    Download,
}

#[derive(Clone)]
pub struct Policy {
    database: Database,
    settings: watch::Sender<ClubSettings>,
    /// By the operator's flag.
    is_private: bool,
}

impl Policy {
    pub async fn load(database: &Database, is_private: bool) -> Result<Self> {
        let settings = watch::Sender::new(database.read(stored).await?);
        Ok(Self { database: database.clone(), settings, is_private })
    }

    pub fn settings(&self) -> ClubSettings {
        self.settings.borrow().clone()
    }

    pub fn changes(&self) -> watch::Receiver<ClubSettings> {
        self.settings.subscribe()
    }

    /// Takes up what has been stored. Of several at once, the last has read last.
    pub fn reload(&self) -> Result<()> {
        let mut outcome = Ok(());
        self.settings.send_modify(|settings| {
            outcome = self.database.look_up(stored).map(|now| *settings = now)
        });
        outcome
    }

    pub const fn is_always_private(&self) -> bool {
        self.is_private
    }

    /// Whether it takes an account to come in, and an invitation to get one.
    pub fn is_private(&self) -> bool {
        self.is_private || !self.settings.borrow().strangers
    }

    pub fn require(&self, person: PersonId, permission: Permission) -> Result<()> {
        let (standing, has_name, has_account) = self.database.look_up(|db| {
            let mut query = db.prepare_cached(
                "SELECT name IS NOT NULL, password_hash IS NOT NULL FROM person WHERE id = ?",
            )?;
            let (has_name, has_account): (bool, bool) =
                query.query_row([person.0], |row| row.try_into())?;
            Ok((standing(db, person)?, has_name, has_account))
        })?;
        let club = self.settings.borrow();
        let may_say = |text| {
            club.chat == ChatMode::Free || club.chat == ChatMode::Phrases && PHRASES.contains(&text)
        };
        let may_import = club.importers == Importers::Everyone
            || club.importers == Importers::Members && has_account;
        let refusal = match permission {
            Permission::Say(_) if standing.is_muted => OrganiserFault::Muted,
            Permission::Say(text) if !may_say(text) => OrganiserFault::ChatRestricted,
            _ if standing.is_organiser => return Ok(()),
            Permission::RunTournament if club.members_run_tournaments && has_account => {
                return Ok(());
            }
            Permission::Download if !club.game_downloads => {
                return Err(TrainingFault::DownloadsOff.into());
            }
            Permission::Organise | Permission::RunTournament => OrganiserFault::NotOrganiser,
            Permission::Meet | Permission::Say(_) if club.names_required && !has_name => {
                OrganiserFault::NameRequired
            }
            Permission::Name if standing.is_name_locked => OrganiserFault::NameLocked,
            Permission::Import if !may_import => OrganiserFault::ImportsRestricted,
            Permission::EngineHelp if !club.engine_help => OrganiserFault::EngineOff,
            _ => return Ok(()),
        };
        Err(refusal.into())
    }
}

pub fn stored(db: &Connection) -> rusqlite::Result<ClubSettings> {
    db.query_row("SELECT settings FROM club", [], |row| Ok(row.get::<_, Text<_>>(0)?.0))
}

pub fn store(db: &Connection, settings: &ClubSettings) -> rusqlite::Result<()> {
    db.execute("UPDATE club SET settings = ?", [Text(settings)]).map(drop)
}

pub fn standing(db: &Connection, person: PersonId) -> rusqlite::Result<Standing> {
    let mut query = db
        .prepare_cached("SELECT is_organiser, is_muted, is_name_locked FROM person WHERE id = ?")?;
    let (is_organiser, is_muted, is_name_locked) =
        query.query_row([person.0], |row| row.try_into())?;
    Ok(Standing { is_organiser, is_muted, is_name_locked })
}
