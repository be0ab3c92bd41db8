//! `user`: what the operator can do to accounts. A running server sees each change at once.

use std::process::ExitCode;

use app::people::SIGN_UP_PAGE;
use app::play::Timestamp;
use app::{Person, PersonId};
use jiff::tz::TimeZone;
use rusqlite::Connection;
use serde_json::{Value, json};

use super::Fatal;
use super::format::Format;
use crate::data::{CLUB, DataFolder};
use crate::database::{Abort, Database};
use crate::organiser::deeds;
use crate::people::{Passwords, accounts, persons};
use crate::time;

#[derive(Debug, clap::Args)]
pub struct UserArgs {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    format: Format,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// List the accounts
    List,
    /// Make an invitation, which signing up needs under --private
    Invite {
        /// How many people may sign up with it
        #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..))]
        uses: u16,
        /// How long it lasts
        #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u16).range(1..))]
        days: u16,
    },
    /// Withdraw every invitation that is still good
    Uninvite,
    /// Give an account a new random password, and sign it out everywhere
    Reset { name: String },
    /// Delete an account. Its opponents keep their games
    Remove { name: String },
}

/// What a command has to say: to people, and to programs.
type Report = (String, Value);

impl UserArgs {
    pub const fn adds_data(&self) -> bool {
        matches!(self.command, Command::Invite { .. })
    }

    pub fn run(self, data: &DataFolder) -> Result<ExitCode, Fatal> {
        // Opening would make a new file in place of a lost one.
        data.snapshot(CLUB)?;
        let database = Database::open(&data.database())?;
        let runtime = tokio::runtime::Builder::new_current_thread().build()?;
        let (words, json) = runtime.block_on(async {
            match self.command {
                Command::List => list(&database).await,
                Command::Invite { uses, days } => invite(&database, uses, days).await,
                Command::Uninvite => uninvite(&database).await,
                Command::Reset { name } => reset(&database, name).await,
                Command::Remove { name } => remove(&database, name).await,
            }
        })?;
        self.format.print(&json, |out, _| writeln!(out, "{words}"))?;
        Ok(ExitCode::SUCCESS)
    }
}

async fn list(database: &Database) -> Result<Report, Fatal> {
    let members = database.read(accounts::list).await?;
    let mut lines = vec![match members.len() {
        0 => "Nobody has signed up yet.".to_owned(),
        _ => "    ID  JOINED      GAMES  BROWSERS  NAME".to_owned(),
    }];
    let mut users = Vec::new();
    for accounts::Member { id: PersonId(id), name, joined_at, games, browsers } in members {
        let joined = date(joined_at)?;
        lines.push(format!("{id:>6}  {joined}  {games:>5}  {browsers:>8}  {name}"));
        users.push(
            json!({"id": id, "name": name, "joined": joined, "games": games, "browsers": browsers}),
        );
    }
    Ok((lines.join("\n"), json!({"users": users})))
}

async fn invite(database: &Database, uses: u16, days: u16) -> Result<Report, Fatal> {
    let (code, expires) = database.try_write(move |db| deeds::invite(db, None, uses, days)).await?;
    let (path, until) = (format!("{SIGN_UP_PAGE}?invitation={code}"), date(expires)?);
    let people = if uses == 1 { "one person".to_owned() } else { format!("{uses} people") };
    let words = format!(
        "Invitation: {code}\nIt admits {people} until {until}. They type it when they sign up, \
         or open the club's address followed by {path}"
    );
    Ok((words, json!({"invitation": code, "path": path, "uses": uses, "until": until})))
}

async fn uninvite(database: &Database) -> Result<Report, Fatal> {
    let count = database.write(|db| accounts::withdraw_invitations(db, time::timestamp())).await?;
    Ok((format!("Invitations withdrawn: {count}"), json!({"withdrawn": count})))
}

async fn reset(database: &Database, name: String) -> Result<Report, Fatal> {
    let (password, hash) = deeds::new_password(&Passwords::start()).await?;
    let name =
        change(database, name, move |db, id| deeds::reset_password(db, None, id, &hash)).await?;
    let words = format!(
        "New password: {password}\n{name} is signed out everywhere, and can change it under Account."
    );
    Ok((words, json!({"name": name, "password": password})))
}

async fn remove(database: &Database, name: String) -> Result<Report, Fatal> {
    let name = change(database, name, |db, id| deeds::remove(db, None, id)).await?;
    Ok((format!("Removed {name}. Their opponents keep their games."), json!({"removed": name})))
}

/// Changes the account of this name, and returns the name as its owner spells it.
async fn change(
    database: &Database,
    typed: String,
    change: impl FnOnce(&Connection, PersonId) -> Result<(), Abort> + Send + 'static,
) -> Result<String, Fatal> {
    let missing = format!("no account is named {typed:?}; `rookery user list` shows them all");
    let changed = database.try_write(move |db| {
        let Some((id, _)) = accounts::find(db, &typed)? else { return Ok(None) };
        let Person { name, .. } = persons::get(db, id)?;
        change(db, id).map(|()| name)
    });
    Ok(changed.await?.ok_or(missing)?.to_string())
}

fn date(at: Timestamp) -> Result<String, Fatal> {
    let at = jiff::Timestamp::from_millisecond(at.0).map_err(|cause| cause.to_string())?;
    Ok(at.to_zoned_datetime(TimeZone::system()).date().to_string())
}
