//! What happens at a board: where it is played, its result and its score sheet.

use app::tournament::{
    BoardId, BoardResult, EntrantId, MAX_SHEET_BYTES, Stage, TournamentFault as Fault,
};
use app::{Error, Result};
use rules::pgn::{self, PgnGame, Tags};
use rules::tree::MoveTree;
use rules::{GameResult, Line, Variant};

use super::state::{Pairing, State, Verdict};

impl State {
    /// Takes a board's game from it, and annuls that.
    fn drop_game(&mut self, id: BoardId) -> Result<()> {
        let pairing = self.pairing_mut(id)?;
        (pairing.progress, pairing.overdue) = (None, None);
        let game = pairing.board.game.take();
        self.head.verdicts.extend(game.map(|game| (game, Verdict::Result(GameResult::Unknown))));
        Ok(())
    }

    fn started_board(&mut self, id: BoardId) -> Result<&mut Pairing> {
        if self.has_started(self.pairing(id)?.board.round) {
            self.pairing_mut(id)
        } else {
            Err(Fault::MovedOn.into())
        }
    }

    /// A game that was played takes the result itself, so its rating and its record follow.
    pub fn score(&mut self, id: BoardId, result: Option<BoardResult>) -> Result<()> {
        let pairing = self.started_board(id)?;
        let sheet = pairing.sheet.as_deref().and_then(|sheet| pgn::read_exported(sheet).ok());
        // A sheet that ends in mate, say, is set aside for as long as the board has another result.
        pairing.board.has_sheet = sheet.is_some_and(|sheet| {
            let results =
                main_line(&sheet).forced_ending().zip(result.and_then(BoardResult::played));
            results.is_none_or(|(ending, new)| ending.result == new)
        });
        let counts = pairing.has_moves()
            || pairing.progress.is_some_and(|game| game.result != Some(GameResult::Unknown));
        let (game, board) = (pairing.board.game.filter(|_| counts), &mut pairing.board);
        board.claims = [None; 2];
        let verdict = match game.zip(result.and_then(BoardResult::played)) {
            Some(verdict) => {
                board.result = None;
                Some(verdict)
            }
            None => {
                // Or a new game would open in its place.
                board.on_screen &= result.is_some();
                board.result = result;
                if pairing.progress.is_none_or(|game| game.plies < 2) {
                    return self.drop_game(id);
                }
                pairing.board.game.map(|game| (game, GameResult::Unknown))
            }
        };
        self.head.verdicts.extend(verdict.map(|(game, result)| (game, Verdict::Result(result))));
        Ok(())
    }

    pub fn claim(&mut self, id: BoardId, player: EntrantId, result: BoardResult) -> Result<()> {
        let pairing = self.started_board(id)?;
        let side = pairing.board.side_of(player).ok_or(Error::NotYourSeat)?;
        if pairing.result() == Some(result) {
            return Ok(());
        } else if pairing.board.on_screen || pairing.result().is_some() || result.played().is_none()
        {
            return Err(Fault::MovedOn.into());
        }
        pairing.board.claims[usize::from(side.is_black())] = Some(result);
        if pairing.board.claims == [Some(result); 2] {
            self.score(id, Some(result))
        } else {
            Ok(())
        }
    }

    pub fn move_board(&mut self, id: BoardId, on_screen: bool) -> Result<()> {
        let pairing = self.pairing(id)?;
        let players = self.sides(&pairing.board)?.map(|one| one.who.player());
        if pairing.result().is_some()
            || pairing.board.round != self.head.round
            || self.head.stage == Stage::Ended
        {
            return Err(Fault::MovedOn.into());
        } else if self.is_arena() || on_screen && players.contains(&None) {
            return Err(Fault::NeedsScreen.into());
        }
        let pairing = self.pairing_mut(id)?;
        // A game that an organiser has annulled is begun again.
        let is_there = pairing.board.on_screen == on_screen && pairing.is_in_play();
        (pairing.board.on_screen, pairing.board.claims) = (on_screen, [None; 2]);
        if is_there { Ok(()) } else { self.drop_game(id) }
    }

    /// With no text, the sheet is taken away.
    pub fn set_sheet(&mut self, id: BoardId, text: &str) -> Result<()> {
        let variant = self.settings().variant;
        let pairing = self.started_board(id)?;
        let result = pairing
            .result()
            .and_then(BoardResult::played)
            .filter(|_| !pairing.has_moves())
            .ok_or(Fault::MovedOn)?;
        let mut sheet = None;
        if !text.trim().is_empty() {
            let game = read_sheet(text, variant)?;
            let line = main_line(&game);
            let stated = line.forced_ending().map_or(game.result, |ending| ending.result);
            if stated != GameResult::Unknown && stated != result {
                return Err(Fault::OtherResult.into());
            }
            // Only the moves, since comments would be a way round the rules for chat.
            sheet = Some(PgnGame::new(Tags::new(), MoveTree::from(&line), result).to_pgn());
        }
        (pairing.board.has_sheet, pairing.sheet) = (sheet.is_some(), sheet);
        Ok(())
    }
}

fn main_line(PgnGame { tree, .. }: &PgnGame) -> Line {
    let mut line = Line::new(tree.start().clone());
    tree.main_line().map_while(|node| tree[node].played()).for_each(|played| line.push(played));
    line
}

fn read_sheet(text: &str, variant: Variant) -> Result<PgnGame> {
    if text.len() > MAX_SHEET_BYTES {
        return Err(Error::TooLarge { limit: MAX_SHEET_BYTES as u64 });
    }
    let tag = (variant != Variant::Standard && !text.contains("[Variant"))
        .then(|| format!("[Variant \"{}\"] ", variant.pgn_name()));
    let text = tag.unwrap_or_default() + text;
    let mut games = pgn::read(&text);
    match (games.next(), games.next()) {
        (Some(Err(fault)), _) => Err(Fault::BadSheet(fault.to_string()).into()),
        (Some(Ok(game)), None) if game.tree.start().variant() != variant => {
            Err(Error::OtherVariant(game.tree.start().variant()))
        }
        (Some(Ok(game)), None) => Ok(game),
        _ => Err(app::analysis::AnalysisFault::NotOneGame.into()),
    }
}
