//! What is due for a person, and what their reviews show most.

use std::collections::HashMap;
use std::sync::Arc;

use app::calls::training::GetProgress;
use app::training::{Progress, Theme, Weakness};
use app::{PersonId, Result};
use rules::Color;

use super::puzzles;
use super::repertoire::store::Book;
use super::{Trainer, homework};
use crate::insights::career::{Appearance, MAX_GAMES};

const LATEST_GAMES: usize = 30;
/// Once is no habit.
const LEAST_ERRORS: u32 = 2;

fn weakness(games: &[Appearance]) -> Option<Weakness> {
    let latest: Vec<_> =
        games.iter().rev().filter_map(|game| game.showing.as_ref()).take(LATEST_GAMES).collect();
    let mut counts = HashMap::<_, u32>::new();
    latest
        .iter()
        .flat_map(|showing| &showing.slips)
        .filter_map(|slip| slip.kind)
        .for_each(|kind| *counts.entry(kind).or_default() += 1);
    // Of equals, the motifs that come first are the plainest.
    let ((lapse, motif), errors) = counts.into_iter().max_by_key(|&((lapse, motif), errors)| {
        (errors, std::cmp::Reverse(motif), lapse.first_ply())
    })?;
    (errors >= LEAST_ERRORS).then_some(Weakness {
        lapse,
        motif,
        errors,
        games: latest.len() as u32,
        theme: Theme::of_motif(motif),
    })
}

impl Trainer {
    pub(super) async fn progress(
        self: Arc<Self>,
        caller: PersonId,
        _: GetProgress,
    ) -> Result<Progress> {
        let _turn = self.admit(caller).await?;
        let games = self.insights.own_games(caller, MAX_GAMES).await?;
        let mistakes = self.exercises(caller, &games).await?;
        let own = Progress {
            mistakes_due: (mistakes.due.len() + mistakes.new.len()) as u32,
            white_due: self.study(Book(caller, Color::White), &games).await?.due(None),
            black_due: self.study(Book(caller, Color::Black), &games).await?.due(None),
            weakness: weakness(&games),
            ..Progress::default()
        };
        let read = self.with_supply(move |db, supply| {
            let mut homework = homework::store::list(db, caller, false)?;
            homework.retain(|one| one.answered < Some(one.tasks));
            homework.sort_by_key(|one| one.due_at);
            let available = own
                .weakness
                .and_then(|it| it.theme)
                .map_or(Ok(0), |theme| supply.available(app::training::Source::All, Some(theme)))?;
            let weakness =
                own.weakness.map(|it| Weakness { theme: it.theme.filter(|_| available > 0), ..it });
            Ok(Progress {
                puzzles_due: puzzles::due(db, supply, caller)?.len() as u32,
                homework,
                weakness,
                ..own
            })
        });
        read.await
    }
}
