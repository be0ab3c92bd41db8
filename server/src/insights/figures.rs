//! Adding up a player's games, and finding those behind a figure. Both take the games oldest first.

use std::cmp::Reverse;
use std::collections::HashMap;

use app::Person;
use app::review::{
    Finding, Findings, Group, Insights, KindCount, Moment, Period, PhaseRecord, Record, Slice,
};
use rookery_library::Library;
use rules::review::{Label, Lapse, Phase};
use rules::{Color, GameResult, Line, Square};

use super::career::Appearance;
use crate::reviews::digest::Slip;

const MAX_OPENINGS: usize = 40;
const MAX_PERIODS: usize = 24;

pub fn summary(person: Option<Person>, games: &[Appearance]) -> Insights {
    let count =
        |test: fn(&Appearance) -> bool| games.iter().filter(|game| test(game)).count() as u32;
    let mut sides = groups(games, |game| Some(Slice::Side(game.side)));
    sides.sort_by_key(|group| group.slice != Slice::Side(Color::White));
    let mut speeds = groups(games, |game| Some(Slice::Speed(game.speed)));
    speeds.sort_by_key(|group| match group.slice {
        Slice::Speed(Some(speed)) => Ok(speed),
        _ => Err(()),
    });
    let mut openings = groups(games, |game| {
        Some(Slice::Opening { family: game.family.clone()?, side: game.side })
    });
    openings.sort_by_key(|group| Reverse(group.record.games));
    openings.truncate(MAX_OPENINGS);
    Insights {
        person,
        overall: record(games.iter()),
        reviewed: count(|game| game.showing.is_some()),
        unreviewed: count(Appearance::lacks_review),
        sides,
        speeds,
        openings,
        periods: periods(games),
        phases: phases(games),
        kinds: kinds(games),
        losses: by_square(games.iter().flat_map(|game| &game.losses).map(|loss| loss.square)),
        errors: by_square(games.iter().flat_map(slips).map(|slip| slip.square)),
    }
}

fn accuracy(game: &Appearance) -> Option<f64> {
    game.showing.as_ref()?.accuracy
}

fn slips(game: &Appearance) -> impl Iterator<Item = &Slip> {
    game.showing.iter().flat_map(|showing| &showing.slips)
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0), |(sum, count), value| (sum + value, count + 1));
    (count > 0).then(|| sum / f64::from(count))
}

fn record<'a>(games: impl Iterator<Item = &'a Appearance> + Clone) -> Record {
    let with = |result: fn(Color) -> GameResult| {
        games.clone().filter(|game| game.result == result(game.side)).count() as u32
    };
    Record {
        games: games.clone().count() as u32,
        wins: with(GameResult::win_for),
        draws: with(|_| GameResult::Draw),
        losses: with(|side| GameResult::win_for(!side)),
        accuracy: mean(games.clone().filter_map(accuracy)),
    }
}

/// The group played most recently comes first.
fn groups(games: &[Appearance], slice_of: impl Fn(&Appearance) -> Option<Slice>) -> Vec<Group> {
    let mut members: HashMap<Slice, Vec<usize>> = HashMap::new();
    for (index, game) in games.iter().enumerate() {
        if let Some(slice) = slice_of(game) {
            members.entry(slice).or_default().push(index);
        }
    }
    let mut members: Vec<_> = members.into_iter().collect();
    members.sort_by_key(|(_, indices)| Reverse(indices.last().copied()));
    let group = |(slice, indices): (Slice, Vec<usize>)| Group {
        slice,
        record: record(indices.iter().map(|&index| &games[index])),
    };
    members.into_iter().map(group).collect()
}

/// Runs of games of nearly equal length. Equal spans of time would leave most of them empty.
fn periods(games: &[Appearance]) -> Vec<Period> {
    let rated: Vec<_> = games.iter().filter(|game| accuracy(game).is_some()).collect();
    let count = rated.len().min(MAX_PERIODS);
    let period = |number: usize| {
        let run = &rated[number * rated.len() / count..(number + 1) * rated.len() / count];
        let (first, last) = (run.first()?, run.last()?);
        Some(Period {
            slice: Slice::Period { first: first.id, last: last.id },
            from: first.date,
            to: last.date,
            games: run.len() as u32,
            accuracy: mean(run.iter().copied().filter_map(accuracy))?,
        })
    };
    (0..count).filter_map(period).collect()
}

fn phases(games: &[Appearance]) -> Vec<PhaseRecord> {
    let phase = |(index, phase): (usize, Phase)| {
        let accuracies = games.iter().filter_map(|game| game.showing.as_ref()?.phases[index]);
        let errors = games.iter().flat_map(slips).filter(|slip| slip.phase == phase);
        Some(PhaseRecord { phase, accuracy: mean(accuracies)?, errors: errors.count() as u32 })
    };
    Phase::ALL.into_iter().enumerate().filter_map(phase).collect()
}

fn kinds(games: &[Appearance]) -> Vec<KindCount> {
    let mut counts = HashMap::new();
    games.iter().flat_map(slips).for_each(|slip| *counts.entry(slip.kind).or_insert(0) += 1);
    let mut kinds: Vec<_> =
        counts.into_iter().map(|(kind, errors)| KindCount { kind, errors }).collect();
    kinds.sort_by_key(|&KindCount { kind, errors }| {
        let tie = kind.map(|(lapse, motif)| (motif, lapse == Lapse::Missed));
        (kind.is_none(), Reverse(errors), tie)
    });
    kinds
}

fn by_square(squares: impl Iterator<Item = Square>) -> Vec<u32> {
    let mut counts = vec![0; Square::ALL.len()];
    squares.for_each(|square| counts[usize::from(square)] += 1);
    counts
}

/// A game, or one move of it with any label that it has.
struct Hit<'a> {
    game: &'a Appearance,
    ply: Option<usize>,
    label: Option<Label>,
}

fn hits<'a>(games: &'a [Appearance], slice: &Slice) -> Vec<Hit<'a>> {
    let whole = |games: &'a [Appearance], test: &dyn Fn(&Appearance) -> bool| -> Vec<Hit<'a>> {
        let found = games.iter().rev().filter(|game| test(game));
        found.map(|game| Hit { game, ply: None, label: None }).collect()
    };
    let errors = |test: &dyn Fn(&Slip) -> bool| -> Vec<Hit<'a>> {
        let all = games.iter().rev().flat_map(|game| slips(game).map(move |slip| (game, slip)));
        let found = all.filter(|(_, slip)| test(slip));
        found
            .map(|(game, slip)| Hit { game, ply: Some(slip.ply), label: Some(slip.label) })
            .collect()
    };
    match *slice {
        Slice::All => whole(games, &|_| true),
        Slice::Side(side) => whole(games, &|game| game.side == side),
        Slice::Speed(speed) => whole(games, &|game| game.speed == speed),
        Slice::Opening { ref family, side } => {
            whole(games, &|game| game.side == side && game.family.as_ref() == Some(family))
        }
        Slice::Period { first, last } => {
            let place = |id| games.iter().position(|game| game.id == id);
            let run = place(first).zip(place(last)).and_then(|(from, to)| games.get(from..=to));
            whole(run.unwrap_or_default(), &|game| accuracy(game).is_some())
        }
        Slice::Phase(phase) => errors(&|slip| slip.phase == phase),
        Slice::Kind(kind) => errors(&|slip| slip.kind == kind),
        Slice::Errors(square) => errors(&|slip| slip.square == square),
        Slice::Losses(square) => {
            let all = games
                .iter()
                .rev()
                .flat_map(|game| game.losses.iter().map(move |loss| (game, loss)));
            let found = all.filter(|(_, loss)| loss.square == square);
            found.map(|(game, loss)| Hit { game, ply: Some(loss.ply), label: None }).collect()
        }
    }
}

pub fn findings(
    library: &Library,
    games: &[Appearance],
    slice: &Slice,
    page: u32,
) -> rookery_library::Result<Findings> {
    let hits = hits(games, slice);
    let skipped = page.saturating_mul(Findings::PER_PAGE) as usize;
    let mut found = Vec::new();
    for &Hit { game, ply, label } in hits.iter().skip(skipped).take(Findings::PER_PAGE as usize) {
        library.outline(&[game.id], |outline| {
            let moment = ply.and_then(|ply| moment(&outline.line, ply));
            let (side, accuracy) = (game.side, accuracy(game));
            found.push(Finding { game: outline.row, side, accuracy, moment, label });
        })?;
    }
    Ok(Findings { found, total: hits.len() as u32 })
}

pub fn moment(line: &Line, ply: usize) -> Option<Moment> {
    let (before, played) = line.moves().nth(ply.checked_sub(1)?)?;
    Some(Moment { ply, fen: before.fen(), played: before.uci(played) })
}

#[cfg(test)]
mod tests {
    use app::library::LibraryId;
    use rules::review::Motif;

    use super::super::losses::Loss;
    use super::*;
    use crate::reviews::digest::Showing;

    /// Games whose every field cycles with a period of its own.
    fn career(count: u32) -> Vec<Appearance> {
        let results =
            [GameResult::WhiteWins, GameResult::Draw, GameResult::BlackWins, GameResult::Unknown];
        let game = |number: u32| {
            let nth = |period: usize| number as usize % period;
            let slip = Slip {
                ply: 9,
                label: Label::Blunder,
                phase: Phase::ALL[nth(3)],
                kind: (nth(7) > 0).then_some((Lapse::Allowed, Motif::ALL[nth(7)])),
                square: Square::ALL[nth(13)],
                exercise: None,
            };
            Appearance {
                id: LibraryId(number),
                variant: rules::Variant::Standard,
                side: Color::from_white(nth(3) > 0),
                result: results[nth(4)],
                date: None,
                family: ["Italian Game", "Sicilian Defense"].get(nth(5)).map(|&name| name.into()),
                speed: None,
                losses: vec![Loss { ply: 4, square: Square::ALL[nth(11)] }; nth(3)],
                key: None,
                showing: (nth(5) != 1).then(|| Showing {
                    accuracy: Some(f64::from(number)),
                    phases: [Some(50.0); 3],
                    slips: vec![slip; nth(4)],
                }),
            }
        };
        (0..count).map(game).collect()
    }

    #[test]
    fn results_are_the_players_own() {
        // Black loses, White draws, White loses, Black has no result, White wins.
        let Record { games, wins, draws, losses, accuracy } = summary(None, &career(5)).overall;
        assert_eq!((games, wins, draws, losses), (5, 1, 1, 2));
        assert_eq!(accuracy, Some((0.0 + 2.0 + 3.0 + 4.0) / 4.0));
    }

    #[test]
    fn every_figure_leads_to_as_many_games_or_moves_as_it_counts() {
        let games = career(97);
        let insights = summary(None, &games);
        let groups = [insights.sides, insights.speeds, insights.openings].concat();
        let mut figures: Vec<_> =
            groups.into_iter().map(|one| (one.slice, one.record.games)).collect();
        figures.extend(insights.periods.iter().map(|one| (one.slice.clone(), one.games)));
        figures.extend(insights.phases.iter().map(|one| (Slice::Phase(one.phase), one.errors)));
        figures.extend(insights.kinds.iter().map(|one| (Slice::Kind(one.kind), one.errors)));
        figures.extend(Square::ALL.map(Slice::Losses).into_iter().zip(insights.losses));
        figures.extend(Square::ALL.map(Slice::Errors).into_iter().zip(insights.errors));
        for (slice, count) in figures {
            assert_eq!(hits(&games, &slice).len() as u32, count, "{slice:?}");
        }
        assert_eq!(insights.periods.len(), MAX_PERIODS);
        assert_eq!(insights.periods.iter().map(|one| one.games).sum::<u32>(), insights.reviewed);
    }
}
