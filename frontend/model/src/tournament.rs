//! What a tournament means for one entrant: what is next for them, and their line of the cross table.

use app::tournament::{Board, BoardResult, Bye, Entrant, EntrantId, Format, Stage, Tournament};
use rules::Color;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Next {
    CheckIn,
    Withdrawn,
    /// The first round, or the arena, has not begun.
    Start,
    /// Their board in a round that is published or going on.
    Board(Board, Color),
    /// They sit this round out.
    Bye(u8, Option<Bye>),
    /// They have finished, and so many boards have not.
    Others(usize),
    Opponent,
    Finished(Option<u32>),
}

/// The latest round that everyone can see.
pub fn public_round(tournament: &Tournament) -> u8 {
    tournament.round - u8::from(tournament.stage == Stage::Draft)
}

pub fn open_boards(tournament: &Tournament) -> usize {
    let round = public_round(tournament);
    tournament.boards.iter().filter(|board| board.round <= round && board.result.is_none()).count()
}

pub fn next(tournament: &Tournament, entrant: &Entrant) -> Next {
    let (round, is_arena) = (public_round(tournament), tournament.settings.format == Format::Arena);
    let board = tournament
        .boards_of(round)
        .filter_map(|board| Some((board, board.side_of(entrant.id)?)))
        .last();
    match board {
        _ if tournament.stage == Stage::Ended => Next::Finished(
            tournament.standings.iter().find(|row| row.entrant == entrant.id).map(|row| row.rank),
        ),
        Some((board, side)) if board.result.is_none() => Next::Board(board.clone(), side),
        _ if entrant.has_withdrawn => Next::Withdrawn,
        _ if !entrant.is_in(&tournament.settings) => Next::CheckIn,
        _ if is_arena && tournament.stage == Stage::Playing => Next::Opponent,
        _ if round == 0 => Next::Start,
        Some(_) => Next::Others(open_boards(tournament)),
        None => Next::Bye(round, entrant.bye(round)),
    }
}

/// The sign for one side's share of a result.
pub fn sign(result: BoardResult, side: Color) -> &'static str {
    match (result.played().is_some(), result.outcome(side) as u8) {
        (true, 2) => "1",
        (true, 1) => "½",
        (true, _) => "0",
        (false, 2) => "+",
        (false, _) => "−",
    }
}

pub fn score(result: BoardResult) -> String {
    let separator = if result.played().is_some() { "–" } else { " " };
    Color::ALL.map(|side| sign(result, side)).join(separator)
}

/// Each of an entrant's games that has started: its round, the opponent, their own colour and the result.
pub fn games_of(
    tournament: &Tournament,
    entrant: EntrantId,
) -> impl Iterator<Item = (u8, EntrantId, Color, Option<BoardResult>)> {
    let boards = tournament.boards.iter().filter(|board| board.round <= public_round(tournament));
    boards.filter_map(move |board| {
        board.side_of(entrant).map(|side| (board.round, board.entrant(!side), side, board.result))
    })
}

#[cfg(test)]
mod tests {
    use app::PersonId;
    use app::tournament::{BoardId, Settings, TournamentId, Who};

    use super::*;

    #[test]
    fn a_player_always_has_something_next_and_never_sees_a_draft_as_theirs() {
        let entrant = |id| Entrant {
            id: EntrantId(id),
            who: Who::Bot(app::Level::WEAKEST.into()),
            rating: None,
            is_checked_in: false,
            has_withdrawn: false,
            is_berserk: false,
            byes: vec![(1, Bye::Half)],
        };
        let (white, black) = (EntrantId(1), EntrantId(2));
        let board = Board {
            id: BoardId(4),
            round: 1,
            number: 1,
            white,
            black,
            on_screen: false,
            game: None,
            result: None,
            claims: [None; 2],
            has_sheet: false,
        };
        let mut all = Tournament {
            id: TournamentId(1),
            owner: PersonId(1),
            settings: Settings::default(),
            stage: Stage::Draft,
            round: 1,
            entrants: Vec::new(),
            boards: vec![board.clone()],
            standings: Vec::new(),
            apart: Vec::new(),
            warnings: Vec::new(),
            time_left: None,
            collection: None,
        };
        assert_eq!(next(&all, &entrant(2)), Next::Start);
        all.stage = Stage::Published;
        assert_eq!(
            [2, 3].map(|id| next(&all, &entrant(id))),
            [Next::Board(board, Color::Black), Next::Bye(1, Some(Bye::Half))]
        );
        all.boards[0].result = Some(BoardResult::WhiteAbsent);
        assert_eq!(next(&all, &entrant(2)), Next::Others(0));
        all.settings.check_in = true;
        assert_eq!(next(&all, &entrant(2)), Next::CheckIn);
        assert_eq!([BoardResult::WhiteAbsent, BoardResult::Draw].map(score), ["− +", "½–½"]);
    }
}
