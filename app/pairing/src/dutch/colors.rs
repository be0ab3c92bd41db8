//! Who wants which colour, and who gets it.

use rules::Color;
use serde::{Deserialize, Serialize};

use super::field::Competitor;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    Mild,
    Strong,
    Absolute,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Preference {
    pub color: Color,
    pub strength: Strength,
}

/// What has decided the colours of a pair.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ColorRule {
    /// Nobody is denied the colour that they are due.
    Due,
    /// Both are due one colour, and it goes to whoever is more so.
    MoreDue,
    /// Each gets what the other had when they last differed.
    History,
    /// It goes to the higher of the two.
    Rank,
    /// Neither has played: colours alternate down the start list.
    Lot,
}

/// Whites less Blacks.
pub fn difference(colors: &[Color]) -> i32 {
    colors.iter().map(|color| color.fold_wb(1, -1)).sum()
}

impl Preference {
    pub fn after(colors: &[Color]) -> Option<Self> {
        let (&last, difference) = (colors.last()?, difference(colors));
        let rarer = Color::from_white(difference < 0);
        let (color, strength) = match difference.abs() {
            2.. => (rarer, Strength::Absolute),
            _ if colors.ends_with(&[last, last]) => (!last, Strength::Absolute),
            1 => (rarer, Strength::Strong),
            _ => (!last, Strength::Mild),
        };
        Some(Self { color, strength })
    }
}

/// The colour of `higher`.
pub fn allot(higher: &Competitor, lower: &Competitor) -> (Color, ColorRule) {
    let (own, theirs) = match (higher.preference, lower.preference) {
        (None, None) => return (higher.first_color, ColorRule::Lot),
        (None, Some(theirs)) => return (!theirs.color, ColorRule::Due),
        (Some(own), Some(theirs)) if own.color == theirs.color => (own, theirs),
        (Some(own), _) => return (own.color, ColorRule::Due),
    };
    let urgency = |wish: Preference, colors| {
        (wish.strength, (wish.strength == Strength::Absolute).then(|| difference(colors).abs()))
    };
    let (own_urgency, their_urgency) =
        (urgency(own, &higher.colors), urgency(theirs, &lower.colors));
    let mut histories = higher.colors.iter().rev().zip(lower.colors.iter().rev());
    if own_urgency != their_urgency {
        (own.color ^ (own_urgency < their_urgency), ColorRule::MoreDue)
    } else if let Some((_, &theirs)) = histories.find(|(own, theirs)| own != theirs) {
        (theirs, ColorRule::History)
    } else {
        (own.color, ColorRule::Rank)
    }
}
