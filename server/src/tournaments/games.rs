//! The games of a tournament's boards. Each is stored together with its board's link to it, so a
//! crash leaves every board with one game or none, and the next round of chores makes the rest.

use app::club::News;
use app::play::Player;
use app::tournament::{BoardResult, Stage};
use app::{Error, Result};
use rules::GameResult;

use super::state::{Pairing, State};
use super::{Tournaments, store};
use crate::play::history;
use crate::play::setup::{Draft, new_id};

/// So that a large round holds up no move.
const AT_ONCE: usize = 8;

impl State {
    /// The game that a board still needs: one to play, or the record of a rated one that has been played.
    pub fn game_owed(&self, pairing: &Pairing) -> Option<(Draft, Option<GameResult>)> {
        let board = &pairing.board;
        let is_due = board.on_screen
            && board.result.is_none()
            && self.head.stage == Stage::Playing
            && board.round == self.head.round;
        let played = board.result.and_then(BoardResult::played).filter(|_| pairing.is_rated);
        if board.game.is_some() || !is_due && played.is_none() {
            return None;
        }
        let [white, black] = self.sides(board).ok()?.map(|one| one.who.player());
        let players = [white?, black?];
        let is_rated = pairing.is_rated && self.is_rated([board.white, board.black]);
        let creator = players.iter().find_map(Player::person).unwrap_or(self.owner);
        let draft = Draft::first_game(new_id(), creator, self.settings().terms(is_rated), players);
        (is_due || is_rated).then(|| {
            (
                Draft { fixture: Some(self.fixture(board)), berserk: pairing.berserk, ..draft },
                played,
            )
        })
    }
}

impl Tournaments {
    pub(super) async fn make_games(&self, state: &State) -> Result<()> {
        let owed: Vec<_> = state
            .pairings
            .iter()
            .filter_map(|one| Some((state.game_owed(one)?, one.clone())))
            .collect();
        for some in owed.chunks(AT_ONCE).map(<[_]>::to_vec) {
            let (id, starter) = (state.id, self.play.starter());
            let write = self.database.try_write(move |db| {
                let (mut begun, mut busy) = (Vec::new(), Vec::new());
                for ((draft, played), mut pairing) in some {
                    let game = match played {
                        Some(result) => draft.record(db, &starter, result),
                        None => draft.start(db, &starter),
                    };
                    match game.map_err(Error::from) {
                        Ok(game) => {
                            (pairing.board.game, pairing.board.result) = (Some(game.info.id), None);
                            for person in game.info.people() {
                                busy.extend(
                                    history::is_on_the_clock(db, person)?.then_some(person),
                                );
                            }
                            begun.extend(played.is_none().then_some(game));
                        }
                        // A bot has lost its engine. The director decides that board.
                        Err(Error::NeedsStockfish(_) | Error::AddOn(_)) => {
                            pairing.board.on_screen = false
                        }
                        Err(fault) => return Err(fault.into()),
                    }
                    store::save_pairing(db, id, &pairing)?;
                }
                Ok((begun, busy))
            });
            let (begun, busy) = write.await?;
            for game in begun {
                let (playing, free): (Vec<_>, Vec<_>) =
                    game.info.people().partition(|person| busy.contains(person));
                let id = game.info.id;
                self.play.begun(game);
                // Nobody is taken from a game whose clock is running.
                self.resources.notifier.tell(playing, News::Started(id));
                self.resources.notifier.tell(free, News::Seated(id));
            }
            self.changed();
        }
        Ok(())
    }
}
