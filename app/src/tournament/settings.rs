use pairing::{Bye, MAX_ROUNDS, System, TieBreak};
use rules::Variant;
use rules::clock::{Allowance, TimeControl};
use serde::{Deserialize, Serialize};

use super::TournamentFault;
use crate::play::Terms;
use crate::{DisplayName, Error, Result};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    #[default]
    Swiss,
    RoundRobin,
    DoubleRoundRobin,
    Arena,
}

impl Format {
    pub const ALL: [Self; 4] = [Self::Swiss, Self::RoundRobin, Self::DoubleRoundRobin, Self::Arena];

    /// An arena has none.
    pub const fn system(self) -> Option<System> {
        match self {
            Self::Swiss => Some(System::Swiss),
            Self::RoundRobin => Some(System::RoundRobin { cycles: 1 }),
            Self::DoubleRoundRobin => Some(System::RoundRobin { cycles: 2 }),
            Self::Arena => None,
        }
    }

    pub const fn is_round_robin(self) -> bool {
        matches!(self, Self::RoundRobin | Self::DoubleRoundRobin)
    }
}

/// This JSON is also stored, so a new field's default must be right for the tournaments before it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    pub name: DisplayName,
    pub format: Format,
    /// Of a Swiss.
    pub rounds: u8,
    /// Of an arena.
    pub minutes: u16,
    pub berserk: bool,
    pub variant: Variant,
    pub time_control: Option<TimeControl>,
    /// Only games between two accounts count.
    pub rated: bool,
    /// Where games are played when both players could use a screen.
    pub on_screens: bool,
    /// Whether each round after the first is paired and started when the last has ended.
    pub automatic: bool,
    /// Whether people may enter themselves.
    pub open_entry: bool,
    /// Whether only those who have checked in are paired.
    pub check_in: bool,
    /// What a bye is worth that a player asks for.
    pub bye: Bye,
    /// How long a game on a screen waits for each player's first move.
    pub wait_minutes: u8,
    /// After points. With none, the usual ones for the format.
    pub tie_breaks: Vec<TieBreak>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: DisplayName::try_from("Tournament".to_owned()).expect("it is a name"),
            format: Format::Swiss,
            rounds: 5,
            minutes: 45,
            berserk: false,
            variant: Variant::Standard,
            time_control: Some(TimeControl::even(Allowance { base: 600, increment: 0 })),
            rated: false,
            on_screens: true,
            automatic: false,
            open_entry: true,
            check_in: false,
            bye: Bye::Half,
            wait_minutes: 5,
            tie_breaks: Vec::new(),
        }
    }
}

impl Settings {
    pub const MAX_MINUTES: u16 = 720;

    /// What suits this many players: all play all up to six, and else enough rounds for one winner.
    pub fn for_field(players: usize) -> Self {
        let format = if (3..=6).contains(&players) { Format::RoundRobin } else { Format::Swiss };
        let rounds = if players < 3 { 5 } else { players.next_power_of_two().ilog2().max(3) + 1 };
        Self { format, rounds: rounds as u8, ..Self::default() }
    }

    /// Points, and then the tie-breaks that apply to the format.
    pub fn order(&self) -> Vec<TieBreak> {
        let Some(system) = self.format.system() else { return vec![TieBreak::Points] };
        let mut order = vec![TieBreak::Points];
        for &one in self.tie_breaks.iter().filter(|one| one.suits(system)) {
            order.extend((!order.contains(&one)).then_some(one));
        }
        if self.tie_breaks.is_empty() { TieBreak::usual(system) } else { order }
    }

    pub fn terms(&self, rated: bool) -> Terms {
        Terms { variant: self.variant, time_control: self.time_control, rated, ..Terms::default() }
    }

    pub fn check(&self) -> Result<()> {
        self.terms(self.rated).check()?;
        let is_in_range = (1..=MAX_ROUNDS).contains(&self.rounds.into())
            && (1..=Self::MAX_MINUTES).contains(&self.minutes)
            && self.wait_minutes > 0
            && self.bye != Bye::Paired
            && self.tie_breaks.len() <= TieBreak::all().count();
        if self.variant.is_match() {
            Err(Error::NotInThisMode)
        } else if self.format == Format::Arena && self.time_control.is_none() {
            Err(TournamentFault::ArenaNeedsClock.into())
        } else if is_in_range {
            Ok(())
        } else {
            Err(TournamentFault::BadSettings.into())
        }
    }
}
