//! Questions about a position that are answered as well as possible, whatever the level.

use app::Bot;
use rules::{Color, Line, Move, Rules};

use super::{AHEAD, Bots};
use crate::builtin::{Faults, Verdict};
use crate::{EngineError, Job, Limits, Priority, Series};

const HINT_NODES: u64 = 100_000;
/// For the guard and for draw offers, which hold up the game.
const QUICK_NODES: u64 = 30_000;
/// The built-in engine's nodes are this much cheaper than Stockfish's.
const BUILT_IN_NODES_FACTOR: u64 = 5;

/// The loss in win percent that makes a move a blunder.
const BLUNDER: f64 = 15.0;
/// Under this win percent a game is as good as lost, and as far over 50 as good as won.
const HOPELESS: f64 = 20.0;

/// The deficit, in centipawns, at which a bot is glad of a draw at any stage.
const BEHIND: i32 = -120;
/// With no more men than this on the board, a level position has been played out.
const FEW_MEN: usize = 10;

impl Bots {
    /// A good move for the side to move.
    pub async fn hint(&self, line: &Line) -> Result<Move, EngineError> {
        Ok(self.consult(line, HINT_NODES, Series::begin()).await?.best)
    }

    /// The reply that punishes the line's last move, if that was a blunder. A move that leaves a
    /// lost game lost or a won game won is not one, and a move that ends the game has no reply.
    pub async fn punishment(&self, line: &Line) -> Result<Option<Move>, EngineError> {
        let Some(last) = line.plies().last().filter(|_| line.forced_ending().is_none()) else {
            return Ok(None);
        };
        let series = Series::begin();
        let reply = self.consult(line, QUICK_NODES, series).await?;
        let after = (-reply.score).win_percent();
        if after > 100.0 - HOPELESS {
            return Ok(None);
        }
        // Second, so that what the first search left in the engine's hash informs this one.
        let mut earlier = line.clone();
        earlier.truncate(line.plies().len() - 1);
        let choice = self.consult(&earlier, QUICK_NODES, series).await?;
        let before = choice.score.win_percent();
        let is_blunder =
            choice.best != last.played && before >= HOPELESS && before - after >= BLUNDER;
        Ok(is_blunder.then_some(reply.best))
    }

    /// Whether the bot playing `side` takes a draw, on either side's turn. It does when it is worse
    /// or cannot win, and in a level position that has been played out, which for a stronger bot
    /// takes longer. If no engine answers, it plays on.
    pub async fn accepts_draw(&self, bot: impl Into<Bot>, line: &Line, side: Color) -> bool {
        let position = line.position();
        let patience = match bot.into() {
            Bot::Level(level) => u32::from(level.number()),
            Bot::Persona(persona) => u32::from(persona.rating() / 250),
        };
        if position.has_insufficient_material(side) {
            return true;
        }
        let Ok(Verdict { score, .. }) = self.consult(line, QUICK_NODES, Series::begin()).await
        else {
            return false;
        };
        let advantage = if position.turn() == side { score } else { -score }.capped();
        let is_played_out = position.board().occupied().count() <= FEW_MEN
            || position.fullmoves().get() > 10 + 3 * patience;
        advantage <= if is_played_out { AHEAD } else { BEHIND }
    }

    /// Stockfish's view where it can give one, and otherwise the built-in engine's.
    async fn consult(
        &self,
        line: &Line,
        nodes: u64,
        series: Series,
    ) -> Result<Verdict, EngineError> {
        let job =
            Job { series, ..Job::new(line.clone(), Priority::GameMove, Limits::nodes(nodes)) };
        if let Ok(analysis) = self.pool.search(job).await {
            return Ok(Verdict { best: analysis.best, score: analysis.score() });
        }
        let limits = Limits::nodes(nodes * BUILT_IN_NODES_FACTOR);
        self.built_in.search(line, limits, Faults::NONE.seeded(0)).await
    }
}
