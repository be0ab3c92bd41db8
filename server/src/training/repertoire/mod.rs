//! A person's repertoire for each colour.

mod drill;
mod games;
pub mod graph;
mod pgn;
mod replies;
pub mod store;

use std::collections::HashMap;
use std::io::Write;
use std::sync::Arc;

use app::calls::repertoire::{
    AddToRepertoire, GetDeparture, GetRepertoire, GetRepertoireMoves, GetRepertoirePgn,
    RemoveChapter, RemoveRepertoireMove,
};
use app::library::LibraryFault;
use app::play::Timestamp;
use app::review::GameRef;
use app::training::{
    AddedMoves, Addition, Chapter, Departure, GameDeparture, MAX_LINE_PLIES, MAX_REPERTOIRE_BYTES,
    Repertoire, Side, TrainingFault,
};
use app::{Error, PersonId, Result};
use rules::game::Refusal;
use rules::{Color, Line, UciMove};

use super::{Trainer, cards};
use crate::database::{blocking, failure};
use crate::insights::career::Appearance;
use crate::limits::Activity;
use crate::routes::Routes;
use crate::time;
use games::{LATEST, OwnGames};
use graph::{Graph, Link, key};
use replies::Opposition;
use store::Book;

const GAMES_SHOWN: usize = 20;

pub fn routes(routes: Routes<Trainer>) -> Routes<Trainer> {
    routes
        .call(Trainer::repertoire)
        .call(Trainer::repertoire_moves)
        .call(Trainer::add_to_repertoire)
        .call(Trainer::remove_repertoire_move)
        .call(Trainer::remove_chapter)
        .call(Trainer::repertoire_pgn)
        .call(Trainer::drill_line)
        .call(Trainer::answer_drill)
        .call(Trainer::departure)
}

/// From the usual start.
fn play(moves: &[UciMove]) -> Result<Line> {
    if moves.len() > MAX_LINE_PLIES {
        return Err(Error::BadRequest(format!("a line has at most {MAX_LINE_PLIES} plies")));
    }
    let mut line = Line::default();
    for &uci in moves {
        line.push(line.position().judge(uci).map_err(Refusal::from)?);
    }
    Ok(line)
}

/// A repertoire, with its owner's games and schedule.
pub struct Study {
    book: Book,
    graph: Graph,
    games: OwnGames,
    departures: Vec<GameDeparture>,
    due_dates: HashMap<String, Timestamp>,
    now: Timestamp,
}

impl Study {
    fn due_at(&self, node: usize) -> Option<Timestamp> {
        self.due_dates.get(&self.book.card(self.graph.nodes[node].key)).copied()
    }

    fn is_due(&self, node: usize) -> bool {
        self.due_at(node).is_some_and(|at| at <= self.now)
    }

    fn is_known(&self, node: usize) -> bool {
        self.due_at(node).is_some_and(|at| at > self.now)
    }

    /// Known, and not just because a miss is given a few minutes' rest.
    fn is_settled(&self, node: usize) -> bool {
        self.due_at(node).is_some_and(|at| at.0 > self.now.0 + cards::REST_MILLIS)
    }

    /// With the new.
    pub fn due(&self, chapter: Option<usize>) -> u32 {
        self.graph.questions(chapter).filter(|&node| !self.is_known(node)).count() as u32
    }
}

impl Trainer {
    pub(super) async fn study(&self, book: Book, games: &[Appearance]) -> Result<Study> {
        let graph = self.database().read(move |db| book.graph(db)).await?;
        let games =
            self.own_games(if graph.chapters.is_empty() { &[] } else { games }, book.1).await?;
        let departures = self.departures(book, &graph, &games).await?;
        let due_dates =
            self.database().read(move |db| cards::due_dates(db, book.0, &book.cards())).await?;
        Ok(Study { book, graph, games, departures, due_dates, now: time::timestamp() })
    }

    async fn opposition(&self, person: PersonId, study: &Study) -> Result<Opposition> {
        Ok(Opposition { counts: study.games.counts(), rating: self.strength_of(person).await? })
    }

    async fn repertoire(
        self: Arc<Self>,
        caller: PersonId,
        GetRepertoire { side: Side(side) }: GetRepertoire,
    ) -> Result<Repertoire> {
        let _turn = self.admit(caller).await?;
        let study =
            self.study(Book(caller, side), &self.insights.own_games(caller, LATEST).await?).await?;
        let graph = &study.graph;
        if graph.chapters.is_empty() {
            return Ok(Repertoire::default());
        }
        let chapter = |(place, name): (usize, &String)| Chapter {
            name: name.clone(),
            positions: graph.questions(Some(place)).count() as u32,
            due: study.due(Some(place)),
        };
        let opposition = self.opposition(caller, &study).await?;
        Ok(Repertoire {
            gaps: self.gaps(graph, &opposition).await?,
            chapters: graph.chapters.iter().enumerate().map(chapter).collect(),
            positions: graph.questions(None).count() as u32,
            due: study.due(None),
            games: study.departures.iter().take(GAMES_SHOWN).cloned().collect(),
        })
    }

    async fn repertoire_moves(
        self: Arc<Self>,
        caller: PersonId,
        GetRepertoireMoves { side: Side(side), moves }: GetRepertoireMoves,
    ) -> Result<Vec<UciMove>> {
        let position = key(play(&moves)?.position());
        self.database().read(move |db| Book(caller, side).moves_at(db, position)).await
    }

    async fn add_to_repertoire(
        self: Arc<Self>,
        caller: PersonId,
        AddToRepertoire { side: Side(side), chapter, addition }: AddToRepertoire,
    ) -> Result<AddedMoves> {
        self.resources.limits.check(Activity::Import, caller)?;
        let _place = self.uploads.try_take(caller).ok_or(LibraryFault::TooManyImports)?;
        let _turn = self.admit(caller).await?;
        let (book, chapter) = (Book(caller, side), pgn::title(&chapter));
        let nothing = if addition == Addition::OwnGames {
            TrainingFault::NoGames
        } else {
            TrainingFault::NoMoves
        };
        let (links, unconnected) = match addition {
            Addition::Line(moves) => (Link::along(&play(&moves)?, &chapter), Vec::new()),
            Addition::OwnGames => (
                self.own_games(&self.insights.own_games(caller, LATEST).await?, side)
                    .await?
                    .proposal(side, &chapter),
                Vec::new(),
            ),
            Addition::Pgn(file) if file.len() > MAX_REPERTOIRE_BYTES => {
                return Err(Error::TooLarge { limit: MAX_REPERTOIRE_BYTES as u64 });
            }
            Addition::Pgn(bytes) => {
                let (known, data) = (
                    self.database().read(move |db| book.links(db)).await?,
                    self.resources.data.clone(),
                );
                let read = blocking(move || {
                    let file = data
                        .spool()
                        .and_then(|mut file| file.write_all(&bytes).map(|()| file))
                        .map_err(failure)?;
                    pgn::connect(side, &known, pgn::read(file.path(), &chapter)?)
                });
                read.await?
            }
        };
        if links.is_empty() && unconnected.is_empty() {
            return Err(nothing.into());
        }
        Ok(AddedMoves { added: self.add_links(book, links).await?, unconnected })
    }

    pub(super) async fn add_links(&self, book: Book, links: Vec<Link>) -> Result<u32> {
        if self.resources.library.spare_bytes() == 0 {
            return Err(LibraryFault::DiskNearlyFull.into());
        }
        self.mark_trainees(vec![book.0]).await?;
        self.database().try_write(move |db| book.add(db, &links)).await
    }

    async fn remove_repertoire_move(
        self: Arc<Self>,
        caller: PersonId,
        RemoveRepertoireMove { side: Side(side), moves }: RemoveRepertoireMove,
    ) -> Result<()> {
        self.resources.limits.check(Activity::Import, caller)?;
        let last = Link::along(&play(&moves)?, "").pop().ok_or(TrainingFault::NoMoves)?;
        self.database()
            .write(move |db| {
                Book(caller, side).remove(db, |link| (link.from, link.uci) == (last.from, last.uci))
            })
            .await
    }

    async fn remove_chapter(
        self: Arc<Self>,
        caller: PersonId,
        RemoveChapter { side: Side(side), chapter }: RemoveChapter,
    ) -> Result<()> {
        self.resources.limits.check(Activity::Import, caller)?;
        self.database()
            .write(move |db| Book(caller, side).remove(db, |link| link.chapter == chapter))
            .await
    }

    async fn repertoire_pgn(
        self: Arc<Self>,
        caller: PersonId,
        GetRepertoirePgn { side: Side(side) }: GetRepertoirePgn,
    ) -> Result<String> {
        self.resources.limits.check(Activity::Import, caller)?;
        self.database().read(move |db| Ok(pgn::write(&Book(caller, side).graph(db)?))).await
    }

    async fn departure(
        self: Arc<Self>,
        caller: PersonId,
        GetDeparture { game }: GetDeparture,
    ) -> Result<Option<Departure>> {
        let _turn = self.admit(caller).await?;
        let read = move |db: &_| {
            Color::ALL
                .into_iter()
                .map(|side| Book(caller, side).graph(db))
                .collect::<rusqlite::Result<Vec<_>>>()
        };
        let mut graphs = self.database().read(read).await?;
        graphs.retain(|graph| !graph.chapters.is_empty());
        let id = match game {
            _ if graphs.is_empty() => None,
            GameRef::Library(id) => Some(id),
            GameRef::Played(id) => self
                .reviews
                .scans
                .run(move |library| library.copies_of([id].into_iter()))
                .await?
                .pop(),
        };
        let Some(id) = id else { return Ok(None) };
        let Some(game) = self.outline(id).await? else { return Ok(None) };
        let sides = self.sides_under(caller, game.row, None).await?;
        Ok(graphs
            .iter()
            .filter(|graph| sides[graph.side])
            .find_map(|graph| graph.departure(&game.line))
            .map(|(_, departure)| departure))
    }
}
