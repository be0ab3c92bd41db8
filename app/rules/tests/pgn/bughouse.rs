use std::time::Duration;

use rookery_rules::notation::MoveTextError;
use rookery_rules::pgn::{self, Cause, Doubt, PgnError, PgnGame};
use rookery_rules::tree::Nag;
use rookery_rules::{GameResult, Position};

const TAGS: &str = "[Event \"Club night\"]\n[WhiteA \"Ann\"][WhiteAElo \"1500\"]\n[BlackA \"Bob\"]\n\
                    [WhiteB \"Cy\"]\n[BlackB \"Di\"]\n";
const MOVES: &str = "{C: the decider}\n1A. e4{179.2} 1a. d5{178} 1B. f3?!{170.025} \
                     2A. exd5{177.9} {R: Bob wants a break} 1b. P@g4{160.0}\n{Cy resigns} 1-0";

fn read(text: &str) -> Result<PgnGame, PgnError> {
    let readings: Vec<_> = pgn::read(text).collect();
    let [only] = readings.try_into().expect("one match");
    only
}

fn fens(game: &PgnGame) -> [String; 2] {
    game.bughouse.as_ref().expect("a match").timeline().positions().each_ref().map(Position::fen)
}

#[test]
fn a_match_is_read_with_its_drops_clocks_and_comments() {
    let game = read(&format!("{TAGS}{MOVES}")).unwrap();
    let expected = [
        "rnbqkbnr/ppp1pppp/8/3P4/8/8/PPPP1PPP/RNBQKBNR[] b KQkq - 0 2",
        "rnbqkbnr/pppppppp/8/8/6p1/5P2/PPPPP1PP/RNBQKBNR[] w KQkq - 0 2",
    ];
    assert_eq!(fens(&game), expected);
    assert_eq!((game.result, game.tags.get("WhiteAElo")), (GameResult::WhiteWins, Some("1500")));
    assert_eq!(game.warnings, []);
    let played = game.bughouse.unwrap();
    assert_eq!(played.notes(0).after, "C: the decider");
    assert_eq!(played.notes(3).clock, Some(Duration::from_millis(170_025)));
    assert_eq!(played.notes(3).glyphs, [Nag::DUBIOUS]);
    assert_eq!(played.notes(5).after, "Cy resigns");
}

#[test]
fn export_keeps_everything_and_matches_join_with_other_games() {
    let set_up = "[Variant \"Bughouse\"]\n[FEN \"4k3/8/8/8/8/8/8/R3K3[q] w - - 0 7 | \
                  4k3/8/8/8/8/8/8/4K3[N] b - - 0 1\"]\n\n7A. Ra8+{3} {7} 1b. Kd8 {[%eval 1.50] a} *";
    let file = format!("{TAGS}{MOVES}\n\n{set_up}\n\n[Event \"?\"]\n\n1. e4 *\n\n{TAGS}\n*");
    let games: Vec<_> = pgn::read(&file).map(Result::unwrap).collect();
    let export: String = games.iter().map(PgnGame::to_pgn).collect();
    assert!(export.contains("{C: the decider} 1A. e4{179.2} 1a. d5{178.0} 1B. f3{170.025} $6"));
    let again: Vec<_> = pgn::read(&export).map(Result::unwrap).collect();
    assert_eq!((games.len(), again.len()), (4, 4));
    for (game, again) in games.iter().zip(&again) {
        assert_eq!((&game.bughouse, game.result), (&again.bughouse, again.result));
        assert!(game.tags.iter().all(|(name, value)| again.tags.get(name) == Some(value)));
    }
}

#[test]
fn loose_layout_reads_the_same() {
    let usual = fens(&read(&format!("{TAGS}{MOVES}")).unwrap());
    for moves in [
        "1A.e4 1a.d5 1B.f3 2A.exd5 1b.@g4",
        "1A. e4 {179.2}\r\n1a. d5\r\n1B. f3 ; slow\r\n2A. e4xd5\r\n1b. p@g4 *",
    ] {
        assert_eq!(fens(&read(&format!("{TAGS}\n{moves}")).unwrap()), usual, "{moves}");
    }
    let misnumbered = read(&format!("{TAGS}\n1A. e4 2B. d4 *")).unwrap();
    assert_eq!(misnumbered.warnings[0].doubt, Doubt::MoveNumber);
}

#[test]
fn a_broken_match_is_reported_with_its_legal_part() {
    let not_a_move = Cause::Move(MoveTextError::NotAMove);
    for (rest, token, cause) in [
        ("2A. d4", "2A.", Cause::MissingMoves),
        ("e5", "e5", not_a_move.clone()),
        ("1a. Xe9", "Xe9", not_a_move.clone()),
        ("(1A. d4)", "(", not_a_move.clone()),
        ("1a.", "1a.", not_a_move),
    ] {
        let error = read(&format!("{TAGS}\n1A. e4\n{rest}")).unwrap_err();
        assert_eq!((error.line, &error.cause), (8, &cause), "{rest}");
        assert!(error.token.starts_with(token), "{error}");
        assert_eq!(error.legal_part.unwrap().bughouse.unwrap().timeline().steps().len(), 1);
    }
}

#[test]
fn a_piece_cannot_be_dropped_before_it_is_captured_or_by_its_captor() {
    for moves in
        ["1A. e4 1a. d5 1B. f3 1b. P@g4 2A. exd5", "1A. e4 1a. d5 2A. exd5 2a. a6 3A. P@e4"]
    {
        let cause = read(&format!("{TAGS}\n{moves}")).unwrap_err().cause;
        assert!(matches!(cause, Cause::Move(MoveTextError::Illegal { .. })), "{moves}");
    }
}

#[test]
fn a_set_up_with_more_than_two_sets_is_refused() {
    let fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR[Q] w KQkq - 0 1";
    assert!(matches!(read(&format!("{TAGS}[FEN \"{fen}\"]\n*")).unwrap_err().cause, Cause::Fen(_)));
}
