//! The games before and after one in a list of many pages.

use app::library::{GameRow, LibraryId, Page};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Neighbours {
    /// Counted from 0.
    pub rank: u32,
    pub total: u32,
    /// Each with the page that it is on.
    pub previous: Option<(GameRow, u32)>,
    pub next: Option<(GameRow, u32)>,
}

impl Neighbours {
    /// Those on the game's own page. `None` if it is no longer there.
    pub fn on(page: &Page, game: LibraryId) -> Option<Self> {
        let place = page.rows.iter().position(|row| row.id == game)?;
        let at = |place: usize| Some((page.rows.get(place)?.clone(), page.index));
        Some(Self {
            rank: page.index * Page::ROWS + place as u32,
            total: page.total,
            previous: place.checked_sub(1).and_then(at),
            next: at(place + 1),
        })
    }

    /// The page that has a neighbour which is still missing.
    pub const fn wanted_page(&self) -> Option<u32> {
        if self.previous.is_none() && self.rank > 0 {
            Some((self.rank - 1) / Page::ROWS)
        } else if self.next.is_none() && self.rank + 1 < self.total {
            Some((self.rank + 1) / Page::ROWS)
        } else {
            None
        }
    }

    pub fn complete(&mut self, page: &Page) {
        let with_page = |row: &GameRow| (row.clone(), page.index);
        if page.index < self.rank / Page::ROWS {
            self.previous = page.rows.last().map(with_page);
        } else {
            self.next = page.rows.first().map(with_page);
        }
    }
}
