//! A browser's view against a stand-in server that runs the same rules.

use app::play::{
    BoardInfo, Change, Command, GameInfo, GameState, MovesChange, Player, Snapshot, Timestamp,
};
use app::{Error, GameId, Level, Person, PersonId};
use rookery_model::live::LiveGame;
use rules::clock::{Millis, Moment};
use rules::game::{Action, Discipline, Game, GameBoard, Refusal, Revision, Seat, Status};
use rules::{Color, Illegal, Position, UciMove, Variant};

const ME: PersonId = PersonId(1);
const NOW: Moment = Moment(std::time::Duration::ZERO);

fn uci(text: &str) -> UciMove {
    text.parse().expect("a move")
}

struct Server(Game, GameInfo);

impl Server {
    fn with_black(black: Player) -> (Self, LiveGame) {
        let info = GameInfo {
            id: GameId::from_random([0; 8]),
            variant: Variant::Standard,
            host: ME,
            boards: vec![BoardInfo { start_fen: Position::default().fen(), white: me(), black }],
            time_control: None,
            discipline: Discipline::Casual,
            blunder_guard: false,
            rated: false,
            round: 1,
            standings: Vec::new(),
            started_at: Timestamp(0),
        };
        let boards = vec![GameBoard::new(Position::default(), None)];
        let server = Self(Game::new(boards, info.discipline, &Status::default(), NOW), info);
        let live = LiveGame::new(ME, server.snapshot(), NOW).expect("a sound snapshot");
        (server, live)
    }

    fn state(&self) -> GameState {
        GameState { status: self.0.status(NOW), ..GameState::default() }
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot {
            info: self.1.clone(),
            moves: vec![self.0.boards()[0].records().to_vec()],
            state: self.state(),
        }
    }

    fn take(&mut self, command: Command) -> Change {
        let Command::Act { seat, revision, action } = command else { panic!("not an action") };
        let before = self.0.boards()[0].records().len();
        self.0.act(seat, revision, action, NOW).expect("the server agrees");
        let records = self.0.boards()[0].records();
        let kept = before.min(records.len());
        Change {
            moves: Some(MovesChange { board: 0, kept, added: records[kept..].to_vec() }),
            state: self.state(),
        }
    }

    fn reply(&mut self, text: &str) -> Change {
        let (seat, revision) = (Seat::first_board(Color::Black), self.0.boards()[0].revision());
        self.take(Command::Act {
            seat,
            revision,
            action: Action::Move { uci: uci(text), thought: None },
        })
    }
}

fn me() -> Player {
    Player::Person(Person { id: ME, name: None, has_account: false })
}

fn moves(live: &LiveGame) -> String {
    live.line().uci_moves().map(|m| m.to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn moves_show_at_once_and_only_once() {
    let (mut server, mut live) = Server::with_black(me());
    let sent = ["e2e4", "e7e5"].map(|text| live.play(uci(text), NOW).unwrap());
    for command in sent {
        assert_eq!(moves(&live), "e2e4 e7e5");
        live.apply(server.take(command), NOW).unwrap();
    }
    live.roll_back();
    assert_eq!((moves(&live).as_str(), live.board().revision()), ("e2e4 e7e5", Revision(2)));
}

#[test]
fn an_illegal_move_makes_no_command_and_a_refused_one_rolls_back() {
    let (_, mut live) = Server::with_black(me());
    assert_eq!(
        live.play(uci("f1c4"), NOW),
        Err(Error::Refused(Refusal::Illegal(Illegal::PathBlocked)))
    );
    live.play(uci("e2e4"), NOW).unwrap();
    live.roll_back();
    assert_eq!(moves(&live), "");
}

#[test]
fn a_resync_keeps_an_unsent_move_unless_another_tab_has_moved() {
    let (mut server, mut live) = Server::with_black(me());
    let mut other_tab = live.clone();
    live.play(uci("e2e4"), NOW).unwrap();
    live.resync(server.snapshot(), NOW).unwrap();
    assert_eq!(moves(&live), "e2e4");
    server.take(other_tab.play(uci("d2d4"), NOW).unwrap());
    live.resync(server.snapshot(), NOW).unwrap();
    assert_eq!(moves(&live), "d2d4");
}

#[test]
fn premoves_play_in_turn_and_an_illegal_one_drops_the_rest() {
    let (mut server, mut live) = Server::with_black(Player::Bot(Level::WEAKEST));
    let first = live.play(uci("e2e4"), NOW).unwrap();
    assert!(["g1f3", "e4e5", "f3g5"].into_iter().all(|text| live.premove(uci(text))));
    live.apply(server.take(first), NOW).unwrap();
    assert_eq!(live.play_premove(NOW), None);

    live.apply(server.reply("e7e5"), NOW).unwrap();
    let second = live.play_premove(NOW).unwrap().unwrap();
    assert!(matches!(
        second,
        Command::Act { action: Action::Move { thought: Some(Millis::ZERO), .. }, .. }
    ));
    live.apply(server.take(second), NOW).unwrap();
    live.apply(server.reply("b8c6"), NOW).unwrap();
    assert!(live.play_premove(NOW).unwrap().is_err());
    assert_eq!((live.has_premoves(), moves(&live).as_str()), (false, "e2e4 e7e5 g1f3 b8c6"));
}

#[test]
fn a_takeback_clears_premoves() {
    let (mut server, mut live) = Server::with_black(Player::Bot(Level::WEAKEST));
    let first = live.play(uci("e2e4"), NOW).unwrap();
    live.apply(server.take(first), NOW).unwrap();
    live.premove(uci("g1f3"));
    let back = live.act(Seat::first_board(Color::White), Action::TakeBack, NOW).unwrap();
    live.apply(server.take(back), NOW).unwrap();
    assert_eq!((live.play_premove(NOW), moves(&live).as_str()), (None, ""));
}
