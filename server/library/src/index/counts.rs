//! What the games that reach one position come to. The explorer adds it up over the segments, and
//! each segment stores its share for the positions that many of its games reach.

use std::mem;

use app::library::LaxDate;

use super::columns::RatedOutcome;
use super::{Continuation, Segment, take};
use crate::moves::MoveCode;
use crate::record::{RESULTS, Record};

const TOP_GAMES: usize = 5;

/// A count for each of [`RESULTS`].
pub type ByResult = [u32; RESULTS.len()];

/// What is counted of a game.
#[derive(Clone, Copy)]
pub struct Facts {
    pub outcome: RatedOutcome,
    /// As [`LaxDate::number`].
    pub date: u32,
}

impl Facts {
    pub fn of(record: &Record) -> Self {
        let tags = record.tags.header();
        let outcome = RatedOutcome::new(tags.rating(), record.result);
        Self { outcome, date: tags.day().map_or(0, LaxDate::number) }
    }
}

/// The games that played one move.
#[derive(Clone, Copy)]
pub struct Played {
    pub results: ByResult,
    rating_sum: u64,
    rated: u32,
    /// As [`LaxDate::number`], the first less one so that an unknown date wraps round to the largest.
    before_first: u32,
    last: u32,
}

impl Played {
    const NEVER: Self =
        Self { results: [0; _], rating_sum: 0, rated: 0, before_first: u32::MAX, last: 0 };

    pub fn mean_rating(&self) -> Option<u16> {
        let rated = u64::from(self.rated);
        (self.rating_sum + rated / 2).checked_div(rated).map(|mean| mean as u16)
    }

    pub fn first(&self) -> Option<LaxDate> {
        LaxDate::from_number(self.before_first.wrapping_add(1))
    }

    pub fn last(&self) -> Option<LaxDate> {
        LaxDate::from_number(self.last)
    }

    fn note(&mut self, Facts { outcome, date }: Facts) {
        self.rating_sum += u64::from(outcome.rating());
        self.rated += u32::from(outcome.rating() > 0);
        self.before_first = self.before_first.min(date.wrapping_sub(1));
        self.last = self.last.max(date);
    }
}

#[derive(Default)]
pub struct Counts {
    /// A game that comes back to the position counts once.
    pub games: ByResult,
    /// In the order of their codes.
    pub moves: Vec<(MoveCode, Played)>,
    /// Rating and id, best first. No game has the id 0.
    best: [(u16, u32); TOP_GAMES],
}

impl Counts {
    /// The games with the highest ratings, best first.
    pub fn top_games(&self) -> impl Iterator<Item = u32> {
        self.best.into_iter().map(|(_, id)| id).filter(|&id| id != 0)
    }

    /// Counts the games of a segment for which `facts` has an answer.
    pub fn add(
        &mut self,
        segment: Segment,
        found: &[Continuation],
        facts: impl Fn(u16) -> Option<Facts>,
    ) {
        let mut is_counted = vec![false; segment.ids().len()];
        let mut in_segment = Lanes::default();
        for Continuation { next, games } in found {
            let (mut for_move, mut played) = (Lanes::default(), *self.played(*next));
            for (game, facts) in games.iter().filter_map(|&game| Some((game, facts(game)?))) {
                let is_new = !mem::replace(&mut is_counted[usize::from(game)], true);
                played.note(facts);
                for_move.count(facts.outcome.result_code(), true);
                in_segment.count(facts.outcome.result_code(), is_new);
                if facts.outcome.rating() >= self.best[TOP_GAMES - 1].0 && is_new {
                    self.nominate((facts.outcome.rating(), segment.id(game)));
                }
            }
            for_move.add_to(&mut played.results);
            *self.played(*next) = played;
        }
        in_segment.add_to(&mut self.games);
    }

    /// The counts of one segment, whose numbers all fit these widths.
    pub(super) fn encode(&self) -> Vec<u8> {
        let mut bytes = Lanes::of(self.games).0.to_le_bytes().to_vec();
        for (rating, id) in self.best {
            bytes.extend(rating.to_le_bytes());
            bytes.extend(id.to_le_bytes());
        }
        for (next, played) in &self.moves {
            bytes.extend(next.0.to_le_bytes());
            bytes.extend(Lanes::of(played.results).0.to_le_bytes());
            for number in [played.rating_sum as u32, played.rated, played.before_first, played.last]
            {
                bytes.extend(number.to_le_bytes());
            }
        }
        bytes
    }

    /// Adds what [`Self::encode`] wrote. `None` if it is malformed.
    pub(super) fn add_encoded(&mut self, mut bytes: &[u8]) -> Option<()> {
        Lanes(u64::from_le_bytes(take(&mut bytes)?)).add_to(&mut self.games);
        for _ in 0..TOP_GAMES {
            let rating = u16::from_le_bytes(take(&mut bytes)?);
            self.nominate((rating, u32::from_le_bytes(take(&mut bytes)?)));
        }
        while !bytes.is_empty() {
            let played = self.played(MoveCode(u16::from_le_bytes(take(&mut bytes)?)));
            Lanes(u64::from_le_bytes(take(&mut bytes)?)).add_to(&mut played.results);
            let mut number = || take(&mut bytes).map(u32::from_le_bytes);
            played.rating_sum += u64::from(number()?);
            played.rated = played.rated.checked_add(number()?)?;
            played.before_first = played.before_first.min(number()?);
            played.last = played.last.max(number()?);
        }
        Some(())
    }

    fn played(&mut self, next: MoveCode) -> &mut Played {
        let place =
            self.moves.binary_search_by_key(&next, |known| known.0).unwrap_or_else(|place| {
                self.moves.insert(place, (next, Played::NEVER));
                place
            });
        &mut self.moves[place].1
    }

    fn nominate(&mut self, game: (u16, u32)) {
        if let Some(place) = self.best.iter().position(|&other| other < game) {
            self.best[place..].rotate_right(1);
            self.best[place] = game;
        }
    }
}

/// One segment's [`ByResult`] in one register, sixteen bits to a result: with a filter, the
/// explorer counts half a million games for a popular position.
#[derive(Default, Clone, Copy)]
struct Lanes(u64);

impl Lanes {
    fn of(counts: ByResult) -> Self {
        Self(counts.iter().rev().fold(0, |lanes, &count| lanes << 16 | u64::from(count)))
    }

    fn count(&mut self, result_code: usize, counts: bool) {
        self.0 += u64::from(counts) << (16 * result_code);
    }

    fn add_to(self, totals: &mut ByResult) {
        for (result_code, total) in totals.iter_mut().enumerate() {
            *total += u32::from((self.0 >> (16 * result_code)) as u16);
        }
    }
}
