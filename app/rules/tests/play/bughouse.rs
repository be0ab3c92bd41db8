use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use rookery_rules::clock::{Millis, Moment, TimeControl};
use rookery_rules::game::{Action, Discipline, Game, GameBoard, Refusal, Seat, Status};
use rookery_rules::pgn::{self, Match, PgnGame, Tags};
use rookery_rules::{
    Color, Ending, GameResult, Illegal, Piece, Position, Reason, Role, Rules, Variant,
};

use crate::scenario::{START, even, uci};

const WHITE_A: Seat = Seat { board: 0, color: Color::White };
const BLACK_A: Seat = WHITE_A.opposite();
const BLACK_B: Seat = WHITE_A.partner();
const WHITE_B: Seat = BLACK_B.opposite();

const BACK_RANK_CHECK: &str = "R5k1/5ppp/8/8/8/8/8/4K3[] b";

fn position(fen: &str) -> Position {
    Position::from_fen(fen, Variant::Bughouse).expect("a valid FEN")
}

fn boards(fens: [&str; 2], control: Option<TimeControl>) -> Vec<GameBoard> {
    fens.map(|fen| GameBoard::new(position(fen), control)).into()
}

struct Scenario {
    game: Game,
    now: Moment,
}

impl Scenario {
    fn new(fens: [&str; 2], control: Option<TimeControl>) -> Self {
        let now = Moment::default();
        Self {
            game: Game::new(boards(fens, control), Discipline::Casual, &Status::default(), now),
            now,
        }
    }

    fn act(&mut self, seat: Seat, action: Action) -> Result<(), Refusal> {
        self.game.act(seat, self.game.board(seat)?.revision(), action, self.now)
    }

    fn try_move(&mut self, board: u8, text: &str) -> Result<(), Refusal> {
        let seat = Seat { board, color: self.position(board).turn() };
        self.act(seat, Action::plain_move(uci(text)))
    }

    fn play(&mut self, board: u8, moves: &str) -> &mut Self {
        for text in moves.split_whitespace() {
            assert_eq!(self.try_move(board, text), Ok(()), "{text}");
        }
        self
    }

    fn wait(&mut self, millis: u32) -> &mut Self {
        self.now = self.now + Millis(millis);
        self.game.check_flags(self.now);
        self
    }

    fn position(&self, board: u8) -> &Position {
        self.game.boards()[usize::from(board)].line().position()
    }

    fn pockets(&self) -> [String; 2] {
        [0, 1]
            .map(|board| self.position(board).fen().split(['[', ']']).nth(1).unwrap_or("?").into())
    }

    fn outcome(&self) -> Option<(GameResult, Reason, Option<Seat>)> {
        self.game.ending().map(|ending| (ending.result, ending.reason, ending.loser()))
    }
}

#[test]
fn only_a_check_that_no_drop_could_block_is_mate() {
    for (fen, verdict) in [
        (BACK_RANK_CHECK, "wait"),
        ("R5k1/5ppp/8/8/8/8/8/4K3[p] b", "wait"),
        ("R5k1/5ppp/8/8/8/8/8/4K3[n] b", "5 moves"),
        ("6rk/5Npp/8/8/8/8/8/4K3[q] b", "mate"),
        ("7k/6Q1/6K1/8/8/8/8/8[q] b", "mate"),
        ("R6k/7p/8/8/8/8/1B6/4K3[q] b", "mate"),
        ("7k/5Q2/6K1/8/8/8/8/8[] b", "wait"),
        ("4k3/8/8/8/8/8/8/4K3[] w", "5 moves"),
    ] {
        let scenario = Scenario::new([fen, START], None);
        let line = scenario.game.boards()[0].line();
        let found = match line.forced_ending() {
            Some(ending) if ending == Ending::win(Color::White, Reason::Checkmate) => "mate".into(),
            Some(other) => format!("{other:?}"),
            None if line.position().must_wait() => "wait".into(),
            None => format!("{} moves", line.position().legal_moves().len()),
        };
        assert_eq!(found, verdict, "{fen}");
        assert_eq!(line.position().is_game_over(), verdict == "mate", "{fen}");
    }
}

#[test]
fn a_check_that_must_be_waited_out_is_not_written_as_mate() {
    let before = position("6k1/5ppp/8/8/8/8/8/R3K3[] w");
    assert_eq!(before.san(before.judge(uci("a1a8")).unwrap()), "Ra8+");
}

#[test]
fn a_capture_goes_to_the_partner_and_leaves_that_boards_revision_alone() {
    let mut scenario = Scenario::new([START; 2], None);
    scenario.play(1, "g1f3").play(0, "e2e4 d7d5");
    let seen = scenario.game.boards()[1].revision();
    assert_eq!(scenario.try_move(1, "P@e4"), Err(Illegal::Drop.into()));
    assert_eq!(scenario.play(0, "e4d5").pockets(), ["", "p"]);
    assert!(scenario.game.current(BLACK_B, seen).is_ok());
    assert_eq!(scenario.play(1, "P@e4 f3e5").play(0, "d8d5").pockets(), ["", "P"]);
}

#[test]
fn a_promoted_piece_arrives_as_a_pawn() {
    let mut scenario = Scenario::new([START, "r3k3/1P6/8/8/8/8/8/4K3[] w"], None);
    assert_eq!(scenario.play(1, "b7b8q a8b8").pockets(), ["P", ""]);
}

#[test]
fn a_dropped_pawn_may_step_twice_and_be_taken_en_passant_after_a_piece_has_arrived() {
    let mut scenario = Scenario::new(["4k3/8/8/8/3p4/8/8/4K3[P] w", START], None);
    scenario.play(0, "P@e2 e8e7 e2e4").play(1, "e2e4 d7d5 e4d5");
    assert_eq!(scenario.play(0, "d4e3").pockets(), ["p", "P"]);
}

#[test]
fn a_waiting_player_is_saved_by_the_partners_capture_or_loses_on_time() {
    let fens = [BACK_RANK_CHECK, "4k3/8/8/8/8/8/3n4/4K3[] w"];
    let mut scenario = Scenario::new(fens, even(60, 0));
    assert_eq!(scenario.wait(5_000).play(1, "e1d2").play(0, "N@f8").outcome(), None);

    let mut scenario = Scenario::new(fens, even(60, 0));
    scenario.wait(1_000).play(1, "e1f2").wait(70_000);
    assert_eq!(scenario.outcome(), Some((GameResult::WhiteWins, Reason::Timeout, Some(BLACK_A))));
}

#[test]
fn two_boards_that_wait_without_clocks_are_drawn() {
    for (control, ending) in [(None, Some(Ending::draw(Reason::Stalemate))), (even(60, 0), None)] {
        let mut scenario = Scenario::new([BACK_RANK_CHECK, "6k1/5ppp/8/8/8/8/8/R3K3[] w"], control);
        assert_eq!(scenario.play(1, "a1a8").game.ending(), ending);
    }
}

#[test]
fn the_second_board_decides_the_match_for_the_team() {
    let mut scenario = Scenario::new([START, "6rk/6pp/8/8/8/8/8/4K3[N] w"], None);
    let lost_by_black_b = |reason| Some((GameResult::BlackWins, reason, Some(BLACK_B)));
    assert_eq!(scenario.play(1, "N@f7").outcome(), lost_by_black_b(Reason::Checkmate));
    assert_eq!(scenario.try_move(0, "e2e4"), Err(Refusal::Over));

    // A bare king can still win: its partner may send it anything.
    let mut scenario = Scenario::new([START, "4k3/8/8/8/8/8/8/4K3[] w"], None);
    scenario.act(BLACK_B, Action::Resign).unwrap();
    assert_eq!(scenario.outcome(), lost_by_black_b(Reason::Resignation));
}

#[test]
fn all_clocks_run_from_the_start_and_the_first_flag_ends_the_match() {
    let mut scenario = Scenario::new([START; 2], even(60, 2));
    scenario.wait(5_000).play(0, "e2e4").wait(10_000);
    let leads = [WHITE_A, WHITE_B, BLACK_A].map(|seat| scenario.game.time_lead(seat, scenario.now));
    assert_eq!(leads, [Some(12_000), Some(-12_000), Some(-10_000)]);
    let flagged = Some((GameResult::WhiteWins, Reason::Timeout, Some(WHITE_B)));
    assert_eq!(scenario.wait(100_000).outcome(), flagged);

    let nobody_moves = Scenario::new([START; 2], even(60, 0)).wait(100_000).outcome();
    assert_eq!(nobody_moves, Some((GameResult::Draw, Reason::Timeout, None)));
}

#[test]
fn a_draw_needs_a_player_of_each_team() {
    let mut scenario = Scenario::new([START; 2], None);
    scenario.play(0, "e2e4 e7e5").act(WHITE_A, Action::OfferDraw).unwrap();
    assert_eq!(scenario.act(BLACK_B, Action::DeclineDraw), Err(Refusal::NoOffer));
    scenario.act(BLACK_B, Action::OfferDraw).unwrap();
    assert_eq!(scenario.outcome(), None);
    scenario.act(BLACK_A, Action::OfferDraw).unwrap();
    assert_eq!(scenario.outcome(), Some((GameResult::Draw, Reason::Agreement, None)));
}

#[test]
fn a_draw_offer_lapses_when_both_opponents_have_moved() {
    let mut scenario = Scenario::new([START; 2], None);
    scenario.play(0, "e2e4 e7e5").act(WHITE_A, Action::OfferDraw).unwrap();
    assert_eq!(scenario.play(0, "g1f3 b8c6 f1b5 a7a6").game.draw_offer(), Some(WHITE_A));
    scenario.game =
        scenario.game.updated(None, &scenario.game.status(scenario.now), scenario.now).unwrap();
    assert_eq!(scenario.play(1, "d2d4").game.draw_offer(), None);

    scenario.act(WHITE_A, Action::OfferDraw).unwrap();
    assert_eq!(scenario.play(1, "d7d5 c2c4").game.draw_offer(), Some(WHITE_A));
}

#[test]
fn a_match_has_no_takebacks_no_draws_by_repetition_and_no_abort_once_a_board_has_begun() {
    let mut scenario = Scenario::new([START; 2], None);
    assert_eq!(scenario.play(0, &"g1f3 g8f6 f3g1 f6g8 ".repeat(6)).outcome(), None);
    assert_eq!(scenario.act(WHITE_A, Action::ClaimDraw), Err(Refusal::NothingToClaim));
    assert_eq!(scenario.act(WHITE_A, Action::TakeBack), Err(Refusal::NothingToTakeBack));
    assert_eq!(scenario.act(WHITE_A, Action::OfferTakeback), Err(Refusal::NothingToTakeBack));
    assert_eq!(scenario.act(WHITE_B, Action::Abort), Err(Refusal::TooLateToAbort));
}

/// Every man on the boards and in the pockets, with promoted pieces as pawns.
fn men(game: &Game) -> Vec<(Color, Role)> {
    let mut men = Vec::new();
    for position in game.boards().iter().map(|board| board.line().position()) {
        for (square, Piece { color, role }) in position.board().clone() {
            men.push((color, if position.promoted().contains(square) { Role::Pawn } else { role }));
        }
        for (color, role) in
            Color::ALL.into_iter().flat_map(|color| Role::ALL.map(|role| (color, role)))
        {
            let in_hand = position.pockets().map_or(0, |pockets| pockets[color][role]);
            men.extend(std::iter::repeat_n((color, role), in_hand.into()));
        }
    }
    men.sort_by_key(|&(color, role)| (color.is_white(), role));
    men
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 24,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn random_matches_conserve_material_and_replay_to_the_same_state(
        turns in prop::collection::vec((0..2_u8, any::<Index>(), any::<bool>(), 0..900_u32), 300),
    ) {
        let control = even(120, 1);
        let mut scenario = Scenario::new([START; 2], control);
        let (mut viewer, two_sets) = (scenario.game.clone(), men(&scenario.game));
        for (board, pick, is_greedy, millis) in turns {
            let position = scenario.wait(millis).position(board).clone();
            let mut legal = position.legal_moves();
            if is_greedy && legal.iter().any(|played| played.is_capture()) {
                legal.retain(|played| played.is_capture());
            }
            if legal.is_empty() || scenario.outcome().is_some() {
                continue;
            }
            scenario.play(board, &position.uci(*pick.get(&legal)).to_string());
            prop_assert_eq!(&men(&scenario.game), &two_sets);
            let records = scenario.game.boards()[usize::from(board)].records();
            let change = (board, records.len() - 1, &records[records.len() - 1..]);
            viewer = viewer.updated(Some(change), &scenario.game.status(scenario.now), scenario.now).unwrap();
        }

        let Scenario { game, now } = scenario;
        let (status, timeline) = (game.status(now), game.timeline().unwrap());
        let moves: Vec<_> = game.boards().iter().map(|board| board.records().to_vec()).collect();
        let (moves, stored): (Vec<_>, Status) =
            serde_json::from_str(&serde_json::to_string(&(moves, &status)).unwrap()).unwrap();
        let restored = Game::restore(boards([START; 2], control), &moves, Discipline::Casual, &stored, now);
        for copy in [restored.unwrap(), viewer.updated(None, &status, now).unwrap()] {
            prop_assert_eq!(&copy.status(now), &status);
            prop_assert!(copy.timeline() == Some(timeline));
            for ((theirs, ours), last) in copy.boards().iter().zip(game.boards()).zip(timeline.positions()) {
                prop_assert!(theirs.line() == ours.line() && ours.line().position() == last);
            }
        }
        let bpgn = PgnGame::of_match(Tags::new(), Match::new(timeline.clone()), GameResult::Unknown).to_pgn();
        let read = pgn::read(&bpgn).next().unwrap().unwrap();
        prop_assert!(read.bughouse.unwrap().timeline() == timeline, "{}", bpgn);
    }
}
