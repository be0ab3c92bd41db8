//! What each viewer of a game between people is shown, against a stand-in server.

use app::play::{BoardInfo, GameInfo, GameState, Lineup, Player, Rematch, Snapshot, Timestamp};
use app::{GameId, Person, PersonId};
use rookery_model::live::{LiveGame, Remark, RematchTalk, Situation};
use rules::clock::Moment;
use rules::game::{Action, Discipline, Game, GameBoard, Seat, Status};
use rules::{Color, Position, Rules, Square, Variant};

const NOW: Moment = Moment(std::time::Duration::ZERO);
const ADA: Seat = Seat::first_board(Color::White);
const BO: Seat = ADA.opposite();
const CY: Seat = BO.partner();
const DI: Seat = ADA.partner();
const ONLOOKER: PersonId = PersonId(9);

fn holder(seat: Seat) -> PersonId {
    PersonId(i64::from(2 * seat.board + seat.color.fold_wb(1, 2)))
}

struct Server {
    game: Game,
    variant: Variant,
    rematch: Option<Rematch>,
}

impl Server {
    fn new(variant: Variant) -> Self {
        let boards = vec![GameBoard::new(Position::initial(variant), None); variant.boards()];
        let game = Game::new(boards, Discipline::Casual, &Status::default(), NOW);
        Self { game, variant, rematch: None }
    }

    fn act(&mut self, seat: Seat, action: Action) {
        let revision = self.game.board(seat).expect("a seat").revision();
        self.game.act(seat, revision, action, NOW).expect("the rules agree");
    }

    fn play(&mut self, first: Seat, moves: &str) {
        for (seat, uci) in [first, first.opposite()].into_iter().cycle().zip(moves.split(' ')) {
            self.act(seat, Action::Move { uci: uci.parse().expect("a move"), thought: None });
        }
    }

    fn seen_by(&self, viewer: PersonId) -> LiveGame {
        let player = |board, color| {
            Player::Person(Person {
                id: holder(Seat { board, color }),
                name: None,
                has_account: false,
            })
        };
        let boards = (0..).zip(self.game.boards()).map(|(number, board)| BoardInfo {
            start_fen: Position::initial(board.line().start().variant()).fen(),
            white: player(number, Color::White),
            black: player(number, Color::Black),
        });
        let info = GameInfo {
            id: GameId::from_random([0; 8]),
            variant: self.variant,
            host: holder(ADA),
            boards: boards.collect(),
            time_control: None,
            discipline: Discipline::Casual,
            blunder_guard: false,
            rated: false,
            round: 1,
            standings: Vec::new(),
            started_at: Timestamp(0),
        };
        let moves = self.game.boards().iter().map(|board| board.records().to_vec()).collect();
        let state = GameState {
            status: self.game.status(NOW),
            rematch: self.rematch.clone(),
            ..GameState::default()
        };
        LiveGame::new(viewer, Snapshot { info, moves, state }, NOW).expect("a sound snapshot")
    }

    fn told(&self, viewer: PersonId) -> (Situation, Option<Remark>) {
        let live = self.seen_by(viewer);
        (live.situation(true, false, None), live.remark())
    }
}

#[test]
fn an_offer_is_a_question_for_the_opponent_alone() {
    let mut server = Server::new(Variant::Standard);
    server.play(ADA, "e2e4 e7e5");
    server.act(BO, Action::OfferTakeBack);
    let routine = Situation::ToMove(Color::White);
    assert_eq!(server.told(holder(ADA)), (Situation::TakebackAsked(ADA), None));
    assert_eq!(server.told(holder(BO)), (routine.clone(), Some(Remark::TakebackPending)));
    assert_eq!(server.told(ONLOOKER), (routine, Some(Remark::Watching)));
}

#[test]
fn in_a_match_either_opponent_may_answer_a_draw_offer() {
    let mut server = Server::new(Variant::Bughouse);
    server.play(ADA, "e2e4 e7e5");
    server.act(ADA, Action::OfferDraw);
    for seat in [BO, CY] {
        assert_eq!(server.told(holder(seat)).0, Situation::DrawOffered { by: ADA, seat });
    }
    assert_eq!(server.told(holder(DI)).1, Some(Remark::DrawPending));
}

#[test]
fn a_wish_for_a_rematch_is_a_question_for_the_other_player_alone() {
    let mut server = Server::new(Variant::Standard);
    let (by, lineup) = (holder(ADA), Lineup::SwapColors);
    assert_eq!(server.seen_by(by).rematch_talk(), None);
    server.act(ADA, Action::Resign);
    server.rematch = Some(Rematch::Wanted { lineup, by: vec![by] });
    let talks = [by, holder(BO), ONLOOKER].map(|viewer| server.seen_by(viewer).rematch_talk());
    assert_eq!(talks, [Some(RematchTalk::Waiting), Some(RematchTalk::Asked { by, lineup }), None]);
    assert_eq!([ADA, BO].map(|seat| server.seen_by(by).half_points(seat)), [0, 2]);
}

#[test]
fn a_match_is_stepped_through_on_one_timeline_from_either_board() {
    let mut server = Server::new(Variant::Bughouse);
    server.play(ADA, "e2e4 d7d5");
    server.play(CY, "g1f3");
    server.play(ADA, "e4d5");
    let live = server.seen_by(holder(DI));
    assert_eq!((live.own_seat(), live.played(), live.moment_of(1)), (Some(DI), 4, 3));
    let pawns = |moment| live.position_at(DI.board, moment).pockets().map(|held| held.black.pawn);
    assert_eq!([Some(3), None].map(pawns), [Some(0), Some(1)]);
    assert_eq!([Some(2), Some(3)].map(|moment| live.plies_at(moment)), [0, 1]);
    assert!(live.picture(ADA.board, Some(3)).last_move.contains(Square::D7));
}

#[test]
fn a_pre_drop_needs_the_piece_and_takes_it_out_of_the_pocket() {
    let mut server = Server::new(Variant::Crazyhouse);
    server.play(ADA, "e2e4 d7d5 e4d5");
    let mut live = server.seen_by(holder(ADA));
    assert!(live.premove("P@e6".parse().unwrap()));
    let scene = live.scene(None);
    assert_eq!(scene.board.piece_at(Square::E6), Some(Color::White.pawn()));
    assert_eq!(scene.pockets.map(|held| held.white.pawn), Some(0));
    assert!(!live.premove("P@c6".parse().unwrap()));
}
