use std::num::ParseIntError;

use serde::{Deserialize, Serialize};

use super::{Choice, Filter, LibraryId, Order, Selection, Sort};

/// Some games in an order, to export, print or move.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Excerpt {
    pub selection: Selection,
    /// Only its sort, its order and, for a collection's own order, its collection count.
    pub view: Filter,
}

/// Oldest first, or in the order of the collection that the selection names.
impl From<Selection> for Excerpt {
    fn from(selection: Selection) -> Self {
        let collection = selection.filter().and_then(|filter| filter.collection);
        let (sort, order) = (Sort::Collection, Order::Ascending);
        Self { selection, view: Filter { collection, sort, order, ..Filter::default() } }
    }
}

impl Excerpt {
    /// The query of an address, not yet percent-encoded.
    pub fn to_pairs(&self) -> Vec<(&'static str, String)> {
        let list =
            |ids: &[LibraryId]| ids.iter().map(ToString::to_string).collect::<Vec<_>>().join(",");
        let within = Filter { collection: self.view.collection, ..Filter::default() };
        let mut pairs = self.selection.filter().unwrap_or(&within).to_pairs();
        pairs.retain(|(key, _)| !["sort", "order", "page"].contains(key));
        pairs.extend([
            ("sort", self.view.sort.key().into()),
            ("order", self.view.order.key().into()),
        ]);
        match &self.selection {
            Selection::Matching(_) => {}
            Selection::MatchingExcept { except, .. } => pairs.push(("except", list(except))),
            Selection::Games(ids) => pairs.push(("games", list(ids))),
        }
        pairs
    }

    pub fn from_pairs(pairs: &[(String, String)]) -> Result<Self, ParseIntError> {
        let value =
            |wanted: &str| pairs.iter().find(|(key, _)| key == wanted).map(|(_, value)| value);
        let ids = |key| value(key).map(|ids| ids.split(',').map(str::parse).collect()).transpose();
        let view = Filter::from_pairs(pairs.iter().map(|(key, value)| (key, value)));
        let selection = match (ids("games")?, ids("except")?) {
            (Some(ids), _) => Selection::Games(ids),
            (None, Some(except)) => {
                Selection::MatchingExcept { filter: view.clone().into(), except }
            }
            (None, None) => view.clone().into(),
        };
        Ok(match value("sort").or(value("order")) {
            Some(_) => Self { selection, view },
            None => selection.into(),
        })
    }
}
