//! The games that are ticked in a list of many pages.

use app::library::{Filter, LibraryId, Selection};

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Picked {
    /// Whether the ticks began with all that the filter finds, on every page.
    all: bool,
    /// The games that have been ticked or unticked since.
    exceptions: Vec<LibraryId>,
}

impl Picked {
    pub const fn all_or_none(all: bool) -> Self {
        Self { all, exceptions: Vec::new() }
    }

    pub fn has(&self, id: LibraryId) -> bool {
        self.all != self.exceptions.contains(&id)
    }

    pub fn set(&mut self, id: LibraryId, ticked: bool) {
        self.exceptions.retain(|&other| other != id);
        self.exceptions.extend((ticked != self.all).then_some(id));
    }

    /// How many of a list of `total` are ticked.
    pub const fn count(&self, total: u32) -> u32 {
        let exceptions = self.exceptions.len() as u32;
        if self.all { total.saturating_sub(exceptions) } else { exceptions }
    }

    /// The ticked games, or the whole list if none is.
    pub fn selection(&self, filter: Filter, total: u32) -> Selection {
        match self.exceptions.clone() {
            ids if ids.is_empty() || self.count(total) == 0 => filter.into(),
            except if self.all => Selection::MatchingExcept { filter: Box::new(filter), except },
            ids => Selection::Games(ids),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unticking_one_of_all_leaves_the_others_on_every_page() {
        let (mut picked, one) = (Picked::all_or_none(true), LibraryId(7));
        picked.set(one, false);
        assert_eq!(
            (picked.count(307), picked.has(one), picked.has(LibraryId(300))),
            (306, false, true)
        );
        let rest = Selection::MatchingExcept { filter: Box::default(), except: vec![one] };
        assert_eq!(picked.selection(Filter::default(), 307), rest);
        picked.set(one, true);
        assert_eq!(picked, Picked::all_or_none(true));
    }
}
