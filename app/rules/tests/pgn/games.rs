//! Random legal games for the property tests.

use std::time::Duration;

use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use rookery_rules::pgn::{PgnGame, Tags};
use rookery_rules::review::Score;
use rookery_rules::tree::{Brush, Eval, MoveTree, Nag, NodeId, Notes, Shape};
use rookery_rules::{GameResult, Line, Position, Rules, Square, Variant};

pub fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1851), failure_persistence: None, ..Config::default() }
}

pub fn result() -> impl Strategy<Value = GameResult> {
    use GameResult::{BlackWins, Draw, Unknown, WhiteWins};
    select(&[WhiteWins, BlackWins, Draw, Unknown][..])
}

/// A game from the usual start, long enough for every piece to have moved.
pub fn line() -> impl Strategy<Value = Line> {
    vec(any::<Index>(), 60..160).prop_map(|choices| {
        let mut line = Line::default();
        for choice in choices {
            let mut moves = line.position().legal_moves();
            // Chance alone would hardly ever castle or take en passant.
            if moves.iter().any(|m| m.is_castle() || m.is_en_passant()) {
                moves.retain(|m| m.is_castle() || m.is_en_passant());
            }
            if !moves.is_empty() {
                line.push(*choice.get(&moves));
            }
        }
        line
    })
}

pub fn any_start() -> impl Strategy<Value = Position> {
    let from = |fen, variant| Position::from_fen(fen, variant).expect("the FEN is legal");
    select(vec![
        Position::default(),
        Position::initial(Variant::Crazyhouse),
        from("r3k2r/1P4P1/8/8/3pP3/8/1p4p1/R3K2R b KQkq e3 0 37", Variant::Standard),
        from("1r2k1r1/pppppppp/8/8/8/8/PPPPPPPP/1R2K1R1 w KQkq - 0 1", Variant::Chess960),
        from("4k3/1P6/8/8/8/8/6p1/Q~3K3[NPbp] b - - 0 12", Variant::Crazyhouse),
    ])
}

/// Words that could be taken for something else.
fn text() -> impl Strategy<Value = String> {
    const WORDS: &str = "good 1-0 * 12. Nf3 (a ) ; % %x [#] [%foo [Event \"x\"] \\ $1 > &amp; <br> =3D = Ход 好 é -- …";
    let word = select(WORDS.split(' ').collect::<Vec<_>>());
    let paragraph = vec(word, 1..25).prop_map(|words| words.join(" "));
    vec(paragraph, 1..3).prop_map(|paragraphs| paragraphs.join("\n\n"))
}

fn notes() -> impl Strategy<Value = Notes> {
    let time = || weighted(0.3, (0..20_000_000_u64).prop_map(Duration::from_millis));
    let score = prop_oneof![
        (-5000..5000).prop_map(Score::Centipawns),
        (0..30_u32).prop_map(Score::Mates),
        (0..30_u32).prop_map(Score::Mated)
    ];
    let eval = (score, weighted(0.5, 0..99_u16)).prop_map(|(score, depth)| Eval { score, depth });
    let brush = || select(&[Brush::Green, Brush::Red, Brush::Yellow, Brush::Blue][..]);
    let square = || select(&Square::ALL[..]);
    let circle = (brush(), square()).prop_map(|(brush, square)| Shape::Circle { brush, square });
    let arrow = (brush(), square(), square()).prop_map(|(brush, from, to)| Shape::Arrow {
        brush,
        from,
        to,
    });
    let shapes = (vec(circle, 0..3), vec(arrow, 0..3)).prop_map(|(a, b)| [a, b].concat());
    let comment = || weighted(0.4, text()).prop_map(Option::unwrap_or_default);
    let glyphs = vec(any::<u8>().prop_map(Nag), 0..3);
    (comment(), comment(), glyphs, time(), time(), weighted(0.3, eval), shapes).prop_map(
        |(before, after, glyphs, clock, elapsed, eval, shapes)| Notes {
            before,
            after,
            glyphs,
            clock,
            elapsed,
            eval,
            shapes,
        },
    )
}

/// A game with variations, every kind of note and awkward tags.
pub fn annotated(
    start: impl Strategy<Value = Position>,
    null_moves: f64,
) -> impl Strategy<Value = PgnGame> {
    let is_null = proptest::bool::weighted(null_moves);
    let step = (weighted(0.2, any::<Index>()), any::<Index>(), is_null, weighted(0.3, notes()));
    let tags = vec(text().prop_map(|text| text.replace("\n\n", " ")), 7);
    (start, vec(step, 0..80), tags, result()).prop_map(|(start, steps, values, result)| {
        let mut tree = MoveTree::new(start);
        let mut last = NodeId::ROOT;
        for (jump, choice, is_null, notes) in steps {
            let ids: Vec<_> = tree.ids().collect();
            let parent = jump.map_or(last, |jump| *jump.get(&ids));
            let position = tree.position_at(parent);
            let moves = position.legal_moves();
            if moves.is_empty() {
                continue;
            }
            let is_variation = tree[parent].next().is_some();
            let played = (!is_null || position.is_check()).then(|| *choice.get(&moves));
            last = tree.append(parent, played);
            if let Some(mut notes) = notes {
                // Elsewhere PGN cannot tell it from a comment on the move before.
                if !is_variation {
                    notes.before.clear();
                }
                *tree.notes_mut(last) = notes;
            }
        }
        let names = ["Event", "Site", "Date", "Round", "White", "Black", "Annotator"];
        PgnGame::new(names.into_iter().zip(values).collect::<Tags>(), tree, result)
    })
}
