mod plain;

use rookery_maia::{BadNet, Net, Tiles, sample};
use rules::{Line, Position, Rules, Variant};

fn line(fen: &str, moves: &str) -> Line {
    let mut line = Line::new(Position::from_fen(fen, Variant::Standard).expect("a position"));
    for uci in moves.split_whitespace() {
        line.push(line.position().judge(uci.parse().expect("UCI")).expect("legal"));
    }
    line
}

fn chances(line: &Line) -> Vec<f32> {
    let net = Net::<Tiles>::read(&sample::net(1)).expect("a net");
    net.predict(line).into_iter().map(|(_, chance)| chance).collect()
}

#[test]
fn the_vector_instructions_give_what_plain_loops_give() {
    let (file, mut line) = (sample::net(7), Line::default());
    let (fast, plain) =
        (Net::<Tiles>::read(&file).unwrap(), Net::<plain::Plain>::read(&file).unwrap());
    for _ in 0..8 {
        let (found, expected) = (fast.predict(&line), plain.predict(&line));
        assert_eq!(found.len(), line.position().legal_moves().len());
        assert!((found.iter().map(|(_, chance)| chance).sum::<f32>() - 1.0).abs() < 1e-4);
        assert!(found[0].1 > 2.0 * found[found.len() - 1].1, "the sample tells moves apart");
        for (legal, chance) in &found {
            assert!(
                expected.iter().any(|(other, its)| other == legal && (its - chance).abs() < 1e-4)
            );
        }
        line.push(found[0].0);
    }
}

#[test]
fn the_moves_that_led_to_a_position_matter_and_a_named_double_step_is_taken_back() {
    let start = Position::default().fen();
    assert_ne!(chances(&line(&start, "g1f3 g8f6 b1c3")), chances(&line(&start, "b1c3 g8f6 g1f3")));
    let [named, unnamed] =
        ["e3", "-"].map(|passed| format!("4k3/8/8/8/4P3/8/8/4K3 b - {passed} 0 1"));
    assert_eq!(chances(&line(&named, "")), chances(&line("4k3/8/8/8/8/8/4P3/4K3 w", "e2e4")));
    assert_ne!(chances(&line(&named, "")), chances(&line(&unnamed, "")));
}

#[test]
fn a_file_that_is_cut_or_is_something_else_is_refused() {
    let file = sample::net(1);
    for bytes in [&file[..file.len() / 2], &file[..5], b"<html>", b""] {
        assert_eq!(Net::<Tiles>::read(bytes).err(), Some(BadNet));
    }
}
