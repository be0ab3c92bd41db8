use super::*;
use crate::Square::{A1, B1, C1, D2, D4, D5, D6, D7, E2, E4, E7, F3, G1, H1};
use crate::{Color, Move, Position, Role, Rules, Variant, pgn};

fn journeys(text: &str) -> Journeys {
    let tree = pgn::read(text).next().unwrap().unwrap().tree;
    let moves: Vec<_> = tree.main_line().map(|node| tree[node].played()).collect();
    Journeys::of(tree.start(), &moves)
}

/// The squares of the piece that is on `square` after `ply`, and the ply of its capture.
fn path(journeys: &Journeys, square: Square, ply: usize) -> (String, Option<usize>) {
    let journey = &journeys.all()[journeys.on(square, ply).unwrap()];
    let stops = journey.stays.iter().map(|stay| format!("{}{}", stay.piece.char(), stay.square));
    (stops.collect::<Vec<_>>().join(" "), journey.captured)
}

#[test]
fn control_counts_defenders_and_pinned_pieces_but_not_pieces_behind_others() {
    let start = control(Position::default().board());
    let counts = [F3, D2, E4].map(|square| start[square as usize].white);
    assert_eq!(counts, [3, 4, 0]);
    let pinned = Position::from_fen("3rk3/3r4/8/8/1b6/8/3N4/4K3 w - - 0 1", Variant::Standard);
    let control = control(pinned.unwrap().board());
    assert_eq!((control[E4 as usize].white, control[D4 as usize].black), (1, 1));
}

#[test]
fn a_pawn_is_followed_through_en_passant_and_promotion() {
    let game = journeys("1. e4 a6 2. e5 d5 3. exd6 a5 4. dxc7 a4 5. cxb8=N Rxb8 *");
    assert_eq!(path(&game, E2, 0), ("Pe2 Pe4 Pe5 Pd6 Pc7 Nb8".into(), Some(10)));
    assert_eq!(path(&game, D7, 0), ("pd7 pd5".into(), Some(5)));
    let captures = game.captures(Color::White, None);
    assert_eq!((captures[D6 as usize], captures[D5 as usize], captures.iter().sum()), (1, 0, 3));
    assert_eq!(game.presence(Color::White, Some(Role::Pawn))[E4 as usize], 2);
}

#[test]
fn castling_moves_both_pieces_even_when_they_swap_or_one_stays() {
    let usual = journeys("1. Nf3 Nf6 2. g3 g6 3. Bg2 Bg7 4. O-O *");
    assert_eq!(
        (path(&usual, H1, 0).0, path(&usual, G1, 7).0),
        ("Rh1 Rf1".into(), "Ke1 Kg1".into())
    );
    let shuffled = |rank, castles| {
        journeys(&format!(
            "[Variant \"Chess960\"]\n[FEN \"4k3/8/8/8/8/8/8/{rank} - 0 1\"]\n\n{castles} *"
        ))
    };
    let swap = shuffled("5KR1 w G", "1. O-O");
    assert_eq!(path(&swap, G1, 1).0, "Kf1 Kg1");
    let still = shuffled("R1K5 w A", "1. O-O-O");
    assert_eq!((path(&still, C1, 1).0, path(&still, A1, 0).0), ("Kc1".into(), "Ra1 Rd1".into()));
}

#[test]
fn a_drop_starts_a_journey_and_a_null_move_passes_the_turn() {
    let game = journeys("[Variant \"Crazyhouse\"]\n\n1. e4 d5 2. exd5 Qxd5 3. P@e4 Qxe4+ *");
    assert_eq!((game.all().len(), path(&game, E4, 5)), (33, ("Pe4".into(), Some(6))));
    let passed = journeys("1. e4 -- 2. Nc3 e5 *");
    assert_eq!(
        (path(&passed, B1, 0).0, path(&passed, E7, 0).0),
        ("Nb1 Nc3".into(), "pe7 pe5".into())
    );
}

#[test]
fn journeys_agree_with_the_board_throughout_random_games() {
    let mut dice = 5_usize;
    let mut choose = |position: &Position| {
        dice = (dice * 75 + 74) % 65_537;
        let legal = position.legal_moves();
        dice.checked_rem(legal.len()).map(|index| legal[index])
    };
    let starts = [
        Position::default(),
        Position::initial(Variant::Crazyhouse),
        Position::from_fen(
            "1rk3r1/pppppppp/8/8/8/8/PPPPPPPP/1RK3R1 w GBgb - 0 1",
            Variant::Chess960,
        )
        .unwrap(),
    ];
    for start in starts.iter().cycle().take(30) {
        let (mut positions, mut moves) = (vec![start.clone()], Vec::<Option<Move>>::new());
        while moves.len() < 150
            && let Some(played) = choose(&positions[moves.len()])
        {
            positions.push(positions[moves.len()].after(played));
            moves.push(Some(played));
        }
        let journeys = Journeys::of(start, &moves);
        for piece in Color::ALL.into_iter().flat_map(|side| Role::ALL.map(|role| role.of(side))) {
            let expected = Square::ALL.map(|square| {
                positions.iter().filter(|at| at.board().piece_at(square) == Some(piece)).count()
                    as u32
            });
            assert_eq!(journeys.presence(piece.color, Some(piece.role)), expected);
        }
    }
}
