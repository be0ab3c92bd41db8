use std::collections::HashSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rookery_rules::{Illegal, Role, Rules, Square, UciMove, promotes};

use crate::scenario::{START, position, uci};

#[test]
fn an_illegal_move_is_told_its_reason() {
    for (fen, attempt, reason) in [
        (START, "e4e5", Illegal::NoPiece),
        (START, "0000", Illegal::NoPiece),
        (START, "N@e4", Illegal::Drop),
        (START, "e7e5", Illegal::NotYourTurn),
        (START, "g1e2", Illegal::OwnPiece),
        (START, "g1g3", Illegal::Geometry(Role::Knight)),
        (START, "e2d3", Illegal::Geometry(Role::Pawn)),
        (START, "e2e4q", Illegal::Promotion),
        (START, "f1c4", Illegal::PathBlocked),
        (START, "e1g1", Illegal::CastlingBlocked),
        ("4k3/8/8/4p3/4P3/8/8/4K3 w", "e4e5", Illegal::PathBlocked),
        ("4k3/8/8/8/8/4n3/4P3/4K3 w", "e2e4", Illegal::PathBlocked),
        ("4k3/P7/8/8/8/8/8/4K3 w", "a7a8", Illegal::Promotion),
        ("4k3/P7/8/8/8/8/8/4K3 w", "a7a8k", Illegal::Promotion),
        ("4k3/4r3/8/8/8/8/4N3/4K3 w", "e2c3", Illegal::Pinned),
        ("8/8/8/K2pP2r/8/8/8/4k3 w - d6", "e5d6", Illegal::Pinned),
        ("4k3/4r3/8/8/8/8/2n1R3/4K3 w", "e2c2", Illegal::Pinned),
        ("4k3/3r4/8/8/8/8/8/4K3 w", "e1d1", Illegal::IntoCheck),
        ("4k3/4r3/8/8/8/8/P7/4K3 w", "a2a3", Illegal::StillInCheck),
        ("4k3/8/8/8/8/8/8/4K2R w -", "e1g1", Illegal::CastlingRightLost),
        ("4k3/4r3/8/8/8/8/8/4K2R w K", "e1h1", Illegal::CastlingOutOfCheck),
        ("4k3/5r2/8/8/8/8/8/4K2R w K", "e1g1", Illegal::CastlingThroughCheck),
    ] {
        assert_eq!(position(fen).judge(uci(attempt)), Err(reason), "{attempt} in {fen}");
    }
}

#[test]
fn the_king_castles_by_two_squares_or_onto_its_rook() {
    let open = position("4k3/8/8/8/8/8/8/R3K2R w KQ");
    for (attempt, san) in [("e1g1", "O-O"), ("e1h1", "O-O"), ("e1c1", "O-O-O"), ("e1a1", "O-O-O")] {
        assert_eq!(open.san(open.judge(uci(attempt)).unwrap()), san);
    }
    let shuffled = position("5k1r/5p2/8/8/8/8/8/5K1R w Hh");
    assert_eq!(shuffled.san(shuffled.judge(uci("f1g1")).unwrap()), "Kg1");
    assert_eq!(shuffled.san(shuffled.judge(uci("f1h1")).unwrap()), "O-O");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn gestures_reach_exactly_the_legal_moves(choices in prop::collection::vec(any::<usize>(), 0..120)) {
        let mut now = position("r3k2r/pP3ppp/2n5/3pP3/8/2N5/PpP2PPP/R3K2R w KQkq d6");
        for choice in choices {
            let legal = now.legal_moves();
            let mut reached = HashSet::new();
            for (from, piece) in now.board().iter() {
                for to in now.targets(from) {
                    let promotion = promotes(piece, to).then_some(Role::Queen);
                    reached.insert(now.judge(UciMove::Normal { from, to, promotion }).unwrap());
                }
                let to = Square::ALL[choice % 64];
                let refused = now.judge(UciMove::Normal { from, to, promotion: None }).is_err();
                prop_assert!(refused || now.targets(from).contains(to));
            }
            let queening = |role| role == Role::Queen;
            let expected = legal.iter().copied().filter(|m| m.promotion().is_none_or(queening));
            prop_assert_eq!(reached, expected.collect());
            let Some(&next) = legal.get(choice % legal.len().max(1)) else { break };
            now = now.after(next);
        }
    }
}
