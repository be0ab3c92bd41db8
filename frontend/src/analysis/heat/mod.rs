//! Heatmaps of the position on the board, and of the line that is being followed.

mod grid;
mod layer;
mod panel;

use leptos::prelude::*;
use rules::heat::{self, Counts, Journey, Journeys};
use rules::tree::{Brush, Shape};
use rules::{Color, Role, Rules, Square};

pub use grid::{HeatGrid, HeatLegend};
pub use layer::HeatLayer;
pub use panel::HeatPanel;

use super::study::Study;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Map {
    Control,
    Presence,
    Captures,
    Path,
}

#[derive(Clone, Copy)]
pub struct Heat {
    study: Study,
    map: RwSignal<Map>,
    side: RwSignal<Color>,
    role: RwSignal<Option<Role>>,
    square: RwSignal<Option<Square>>,
    /// The piece whose path is drawn, by its place among the journeys.
    chosen: RwSignal<Option<usize>>,
    journeys: Memo<Journeys>,
}

impl Heat {
    pub fn new(study: Study) -> Self {
        let moves = Memo::new(move |_| {
            let replay = study.replay.read();
            replay
                .followed()
                .into_iter()
                .map(|node| replay.tree()[node].played())
                .collect::<Vec<_>>()
        });
        Self {
            study,
            map: RwSignal::new(Map::Control),
            side: RwSignal::new(study.orientation.get_untracked()),
            role: RwSignal::new(None),
            square: RwSignal::new(None),
            chosen: RwSignal::new(None),
            journeys: Memo::new(move |_| {
                Journeys::of(study.game.read_value().tree.start(), &moves.read())
            }),
        }
    }

    fn counts(self) -> Counts {
        let count =
            if self.map.get() == Map::Captures { Journeys::captures } else { Journeys::presence };
        count(&self.journeys.read(), self.side.get(), self.role.get())
    }

    /// Until one is chosen, the piece that travelled most.
    fn piece(self) -> usize {
        let journeys = self.journeys.read();
        let places = 0..journeys.all().len();
        let busiest =
            || places.clone().rev().max_by_key(|&place| journeys.all()[place].stays.len());
        self.chosen.get().filter(|place| places.contains(place)).or_else(busiest).unwrap_or(0)
    }

    fn journey(self) -> Journey {
        self.journeys.read().all()[self.piece()].clone()
    }

    /// Arrows from the pieces that bear on the chosen square.
    pub fn marks(self) -> Vec<Shape> {
        let Some(to) = self.square.get().filter(|_| self.map.get() == Map::Control) else {
            return Vec::new();
        };
        let attackers = heat::attackers(self.study.position.read().board(), to);
        let arrows = |side, brush| {
            attackers[side].into_iter().map(move |from| Shape::Arrow { brush, from, to })
        };
        arrows(Color::White, Brush::Blue).chain(arrows(Color::Black, Brush::Red)).collect()
    }

    /// On a path, a press chooses the piece there, or else goes to where the path came there.
    pub fn press(self, square: Square) {
        if self.map.get_untracked() != Map::Path {
            return self
                .square
                .update(|chosen| *chosen = (*chosen != Some(square)).then_some(square));
        }
        let depth = self.study.replay.read_untracked().depth();
        let piece = self.journeys.read_untracked().on(square, depth);
        let stay = untrack(|| self.journey()).stays.into_iter().find(|stay| stay.square == square);
        match (piece, stay) {
            (Some(piece), _) => self.chosen.set(Some(piece)),
            (None, Some(stay)) => self.go_to(stay.plies.start),
            (None, None) => {}
        }
    }

    /// Goes to a ply of the line that is being followed.
    fn go_to(self, ply: usize) {
        self.study.change(|replay| replay.go_to_depth(ply));
    }
}
