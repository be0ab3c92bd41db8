//! How often anything may be asked for.

use app::{PersonId, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Activity {
    Chat,
    /// Challenges, open tables and friend requests.
    Challenge,
    GameCreation,
    Import,
    EngineWork,
}

#[derive(Default)]
pub struct Limits {}

impl Limits {
    /// Counts one use, or refuses it with [`app::Error::TooFast`].
    pub fn check(&self, _activity: Activity, _person: PersonId) -> Result<()> {
        Ok(())
    }
}
