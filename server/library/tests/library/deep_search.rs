//! Searches by material, pattern, pawns and comment, against replaying every game.

use std::collections::BTreeMap;

use app::library::{Filter, Place};
use fastrand::Rng;
use rules::pgn::PgnGame;
use rules::shakmaty::Board;
use rules::tree::{MoveTree, NodeId};
use rules::{Color, Position, Role, Rules};

use crate::support::*;

/// A random game played on with many captures, so that it castles, promotes and reaches endings.
fn long_game(rng: &mut Rng, number: usize) -> PgnGame {
    let game = random_game(rng, number);
    let mut position = game.tree.start().clone();
    let (mut tree, mut last) = (MoveTree::new(position.clone()), NodeId::ROOT);
    for _ in 0..rng.usize(..160) {
        let legal = position.legal_moves();
        let rare = legal.iter().find(|it| it.is_castle() || it.is_en_passant());
        let capture = rng.choice(legal.iter().filter(|it| it.is_capture()).collect::<Vec<_>>());
        let Some(&played) = rare.or(capture.filter(|_| rng.bool())).or(rng.choice(&legal)) else {
            break;
        };
        position.advance(Some(played));
        last = tree.append(last, Some(played));
    }
    PgnGame { tree, ..game }
}

fn boards(game: &PgnGame) -> Vec<Board> {
    let mut position: Position = game.tree.start().clone();
    let mut boards = vec![position.board().clone()];
    for node in game.tree.main_line() {
        position.advance(game.tree[node].played());
        boards.push(position.board().clone());
    }
    boards
}

fn pieces(board: &Board, side: Color) -> String {
    let roles = [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight];
    roles
        .map(|role| role.upper_char().to_string().repeat(board.by_piece(role.of(side)).count()))
        .concat()
}

fn pawns(board: &Board, side: Color) -> usize {
    board.by_piece(side.pawn()).count()
}

fn has_opposite_bishops(board: &Board) -> bool {
    let bishops = Color::ALL.map(|side| board.by_piece(side.bishop()).single_square());
    matches!(bishops, [Some(one), Some(other)] if one.is_light() != other.is_light())
}

struct Library {
    club: Club,
    games: Vec<(PgnGame, Vec<Board>)>,
}

impl Library {
    fn random(rng: &mut Rng) -> Self {
        let (club, games): (_, Vec<_>) =
            (Club::new(), (0..200).map(|number| long_game(rng, number)).collect());
        add_in_pieces(&club, rng, ANN, &games);
        Self { club, games: games.into_iter().map(|game| (game.clone(), boards(&game))).collect() }
    }

    fn any_board(&self, rng: &mut Rng) -> Board {
        let (_, boards) = rng.choice(&self.games).unwrap();
        rng.choice(boards).unwrap().clone()
    }

    /// Expects the games that pass the test somewhere, each found at the first such ply.
    fn compare(&self, filter: Filter, test: impl Fn(&PgnGame, &Board) -> bool) -> usize {
        let first = |(id, (game, boards)): (u32, &(PgnGame, Vec<Board>))| {
            Some((id, boards.iter().position(|board| test(game, board))? as u32))
        };
        let expected: BTreeMap<_, _> = (1..).zip(&self.games).filter_map(first).collect();
        let pages = 0..self.club.page(&filter).unwrap().count();
        let rows =
            pages.flat_map(|page| self.club.page(&Filter { page, ..filter.clone() }).unwrap().rows);
        let found: BTreeMap<_, _> = rows.map(|row| (row.id.0, row.found.unwrap().ply)).collect();
        assert_eq!(found, expected, "{:?}", filter.to_pairs());
        assert_eq!(self.club.count(&filter).unwrap() as usize, expected.len());
        expected.len()
    }
}

#[test]
fn material_agrees_with_replay() {
    let mut rng = Rng::with_seed(3);
    let (library, mut found) = (Library::random(&mut rng), 0);
    for _ in 0..80 {
        let (asked, either_color, opposite_bishops) =
            (library.any_board(&mut rng), rng.bool(), rng.u8(..4) == 0);
        let slack = rng.usize(..3);
        let range = |side| pawns(&asked, side).saturating_sub(slack)..=pawns(&asked, side) + slack;
        let army = |side| {
            format!("{}P{}-{}", pieces(&asked, side), range(side).start(), range(side).end())
        };
        let material = format!("{} v {}", army(Color::White), army(Color::Black));
        let fits = |board: &Board, swapped: bool| {
            Color::ALL.into_iter().all(|side| {
                range(side).contains(&pawns(board, side ^ swapped))
                    && pieces(board, side ^ swapped) == pieces(&asked, side)
            })
        };
        found += library.compare(
            Filter { material, either_color, opposite_bishops, ..Filter::default() },
            |_, board| {
                (fits(board, false) || either_color && fits(board, true))
                    && (!opposite_bishops || has_opposite_bishops(board))
            },
        );
    }
    assert!(found > 200, "{found}");
    let bishops = Filter { opposite_bishops: true, ..Filter::default() };
    assert!(library.compare(bishops, |_, board| has_opposite_bishops(board)) > 10);
}

#[test]
fn patterns_and_pawn_structures_agree_with_replay_and_combine_with_other_filters() {
    let mut rng = Rng::with_seed(4);
    let library = Library::random(&mut rng);
    for _ in 0..60 {
        let whole = library.any_board(&mut rng);
        let men = rng.choose_multiple(whole.iter(), 3);
        let pattern: Board = men.iter().copied().collect();
        let has_men = |board: &Board| {
            men.iter().all(|&(square, piece)| board.piece_at(square) == Some(piece))
        };
        let has_pawns = |board: &Board| {
            Color::ALL
                .into_iter()
                .all(|side| board.by_piece(side.pawn()) == whole.by_piece(side.pawn()))
        };
        let by_men = Filter { pattern: pattern.to_string(), ..Filter::default() };
        assert!(library.compare(by_men.clone(), |_, board| has_men(board)) > 0);
        library.compare(Filter { pawns: whole.to_string(), ..Filter::default() }, |_, board| {
            has_pawns(board)
        });
        let all = Filter { pawns: whole.to_string(), event: "\"Hastings\"".into(), ..by_men };
        library.compare(all, |game, board| {
            has_men(board) && has_pawns(board) && game.tags.get("Event") == Some("Hastings")
        });
    }
}

#[test]
fn words_are_found_in_one_comment_and_lead_to_it() {
    let club = Club::new();
    club.add(
        ANN,
        "Notes",
        game("Zugzwang", "1. e4 {A quiet start [%clk 0:05:00]} e5 {Réti's idea} *"),
    );
    club.add(ANN, "Notes", game("Bob", "1. d4 d5 (1... Nf6 {Quiet zugzwang, 等着}) *"));
    let found = |comment: &str| {
        let rows =
            club.page(&Filter { comment: comment.into(), ..Filter::default() }).unwrap().rows;
        rows.into_iter().map(|row| (row.id.0, row.found.unwrap())).collect::<Vec<_>>()
    };
    let fen = Some("rnbqkb1r/pppppppp/5n2/8/3P4/8/PPP1PPPP/RNBQKBNR w KQkq - 1 2".into());
    assert_eq!(found("RETI"), [(1, Place { ply: 2, fen: None })]);
    assert_eq!(found("zug quiet"), [(2, Place { ply: 1, fen })]);
    assert_eq!(
        [found("quiet").len(), found("等着").len(), found("\"quiet start\"").len()],
        [2, 1, 1]
    );
    assert_eq!([found("quiet idea"), found("clk"), found("\"start quiet\"")], [[], [], []]);
}
