use app::play::{
    BoardInfo, Change, Command, GameInfo, GameState, Player, Rematch, Snapshot, Timestamp,
};
use app::{GameId, Person, PersonId};
use rookery_model::live::LiveGame;
use rules::clock::{Moment, TimeControl};
use rules::game::{Action, Discipline, Game, GameBoard, Seat, Status};
use rules::{Color, Position, UciMove, Variant};

pub const NOW: Moment = Moment(std::time::Duration::ZERO);
pub const ADA: Seat = Seat::first_board(Color::White);
pub const BO: Seat = ADA.opposite();
pub const CY: Seat = BO.partner();
pub const DI: Seat = ADA.partner();

pub fn uci(text: &str) -> UciMove {
    text.parse().expect("a move")
}

pub fn holder(seat: Seat) -> PersonId {
    PersonId(i64::from(2 * seat.board + seat.color.fold_wb(1, 2)))
}

pub fn person(seat: Seat) -> Player {
    Player::Person(Person::guest(holder(seat)))
}

pub struct Server {
    game: Game,
    pub info: GameInfo,
    pub rematch: Option<Rematch>,
}

impl Server {
    /// A game with another person in each seat.
    pub fn new(variant: Variant) -> Self {
        Self::timed(variant, None)
    }

    pub fn timed(variant: Variant, time_control: Option<TimeControl>) -> Self {
        let start = Position::initial(variant);
        let seated = |board| BoardInfo {
            start_fen: start.fen(),
            white: person(Seat { board, color: Color::White }),
            black: person(Seat { board, color: Color::Black }),
        };
        let info = GameInfo {
            id: GameId::from_random([0; 8]),
            variant,
            creator: holder(ADA),
            boards: (0..).take(variant.boards()).map(seated).collect(),
            time_control,
            discipline: Discipline::Casual,
            blunder_guard: false,
            rated: false,
            game_number: 1,
            seat_stats: Vec::new(),
            started_at: Timestamp(0),
            names: [None, None],
            opening: None,
            fixture: None,
        };
        let boards = vec![GameBoard::new(start, time_control); variant.boards()];
        let game = Game::new(boards, info.discipline, &Status::default(), NOW);
        Self { game, info, rematch: None }
    }

    fn state(&self) -> GameState {
        let (status, rematch) = (self.game.status(NOW), self.rematch.clone());
        GameState { status, rematch, ..GameState::default() }
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot::of(self.info.clone(), &self.game, self.state())
    }

    pub fn seen_by(&self, viewer: PersonId) -> LiveGame {
        LiveGame::new(viewer, self.snapshot(), NOW).expect("a sound snapshot")
    }

    pub fn take(&mut self, command: Command) -> Change {
        let Command::Act { seat, revision, action } = command else { panic!("not an action") };
        let before = self.game.clone();
        self.game.act(seat, revision, action, NOW).expect("the rules agree");
        Change::between(&before, &self.game, self.state())
    }

    pub fn act(&mut self, seat: Seat, action: Action) -> Change {
        self.take(Command::Act { seat, revision: self.board(seat).revision(), action })
    }

    pub fn reply(&mut self, seat: Seat, text: &str) -> Change {
        self.act(seat, Action::plain_move(uci(text)))
    }

    /// Plays moves on one board, beginning with `first`.
    pub fn play(&mut self, first: Seat, moves: &str) {
        for (seat, text) in [first, first.opposite()].into_iter().cycle().zip(moves.split(' ')) {
            self.reply(seat, text);
        }
    }

    fn board(&self, seat: Seat) -> &GameBoard {
        self.game.board(seat).expect("a seat")
    }
}
