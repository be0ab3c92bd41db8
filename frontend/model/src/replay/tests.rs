use rules::pgn::Tags;
use rules::tree::Nag;

use super::*;

fn replay() -> Replay {
    of("1. e4 {[%clk 0:01:00]} e5 (1... c5 2. Nf3) (1... e6) 2. Nf3 {[%clk 0:00:50]} Nc6 *")
}

fn of(pgn: &str) -> Replay {
    Replay::new(&rules::pgn::read(pgn).next().unwrap().unwrap())
}

fn moves(text: &str) -> Vec<UciMove> {
    text.split(' ').map(|uci| uci.parse().unwrap()).collect()
}

/// The movetext, which must read back as the same tree.
fn written(replay: &Replay) -> String {
    let pgn = PgnGame::new(Tags::new(), replay.tree().clone(), replay.result()).to_pgn();
    assert_eq!(of(&pgn).tree(), replay.tree());
    pgn.split_once("\n\n").unwrap().1.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn after(replay: &mut Replay, steps: &[Step]) -> String {
    steps.iter().for_each(|&step| replay.step(step));
    replay.moves().map(|(before, played)| before.san(played)).collect::<Vec<_>>().join(" ")
}

#[test]
fn steps_follow_the_line_and_switch_at_forks() {
    let (mut replay, down) = (replay(), Step::Aside { down: true });
    assert_eq!(after(&mut replay, &[Step::Back, Step::Last, Step::Forward, down]), "e4 e5 Nf3 Nc6");
    assert_eq!(after(&mut replay, &[Step::Back, Step::Back, down, Step::Last]), "e4 c5 Nf3");
    assert_eq!(after(&mut replay, &[down]), "e4 e6");
    assert!(!replay.is_on_main_line());
    replay.leave_variation();
    assert_eq!(after(&mut replay, &[]), "e4 e5");
}

#[test]
fn a_new_move_becomes_a_variation_and_a_known_one_does_not() {
    let mut replay = replay();
    let nodes = replay.tree().node_count();
    replay.play("e2e4".parse().unwrap()).unwrap();
    assert_eq!(replay.play("e7e4".parse().unwrap()), Err(Illegal::Geometry(rules::Role::Pawn)));
    replay.play("d7d5".parse().unwrap()).unwrap();
    assert_eq!((replay.tree().node_count(), replay.is_on_main_line()), (nodes + 1, false));
    let added = replay.node().index();
    replay.step(Step::First);
    replay.pick(added);
    assert_eq!(after(&mut replay, &[]), "e4 d5");
}

#[test]
fn clocks_are_those_of_each_sides_latest_move() {
    let mut replay = replay();
    replay.step(Step::Last);
    assert_eq!(
        (replay.clock(Color::White), replay.clock(Color::Black)),
        (Some(Duration::from_secs(50)), None)
    );
    let wanted = replay.path[2].1.clone();
    replay.seek(&wanted);
    assert_eq!(replay.clock(Color::White), Some(Duration::from_secs(60)));
}

#[test]
fn a_side_that_has_not_moved_has_all_its_time() {
    let mut replay = of("[TimeControl \"180+2\"]\n\n1. e4 {[%clk 0:02:58]} *");
    replay.step(Step::Last);
    let seconds = [Color::White, Color::Black].map(|side| replay.clock(side).unwrap().as_secs());
    assert_eq!(seconds, [178, 180]);
}

#[test]
fn a_variation_is_promoted_one_fork_at_a_time() {
    let mut replay = of("1. e4 e5 (1... c5 2. Nf3 (2. c3 d5)) (1... e6) 2. Nf3 1-0");
    replay.play_line(1, &moves("c7c5 c2c3 d7d5"), 3);
    assert_eq!((replay.edits(), replay.ply(), replay.is_on_game()), (0, 1, false));
    replay.promote();
    assert_eq!(written(&replay), "1. e4 e5 (1... c5 2. c3 (2. Nf3) 2... d5) (1... e6) 2. Nf3 1-0");
    replay.promote();
    assert_eq!(written(&replay), "1. e4 c5 (1... e5 2. Nf3) (1... e6) 2. c3 (2. Nf3) 2... d5 *");
    replay.go_to_ply(3);
    assert_eq!((after(&mut replay, &[]).as_str(), replay.is_on_game()), ("e4 e5 Nf3", true));
}

#[test]
fn a_deletion_takes_what_follows_and_can_be_undone_until_the_next_edit() {
    let original = "1. e4 e5 (1... c5 {Sharp} 2. Nf3) (1... e6) 2. Nf3 *";
    let mut replay = of(original);
    let before = written(&replay);
    replay.play_line(1, &moves("c7c5"), 1);
    replay.delete();
    assert_eq!(written(&replay), "1. e4 e5 (1... e6) 2. Nf3 *");
    replay.undo_deletion();
    assert_eq!((written(&replay), after(&mut replay, &[])), (before, "e4 c5".into()));
    replay.go_to_ply(2);
    replay.delete();
    replay.play_line(1, &moves("d7d5"), 0);
    assert!(!replay.can_undo_deletion());
    replay.go_to_ply(3);
    assert_eq!((replay.ply(), replay.tree().children(replay.node()).count()), (1, 3));
}

#[test]
fn moves_after_the_end_of_a_finished_game_leave_it_as_it_was() {
    let mut replay = of("1. e4 e5 0-1");
    replay.play_line(2, &moves("g1f3 b8c6"), 2);
    replay.play_line(2, &moves("f2f4"), 1);
    assert_eq!(written(&replay), "1. e4 e5 (1... e5 2. Nf3 (2. f4) 2... Nc6) 0-1");
    let mut unfinished = of("1. e4 e5 *");
    unfinished.play_line(2, &moves("g1f3 g1f3"), 2);
    assert_eq!(written(&unfinished), "1. e4 e5 2. Nf3 *");
}

#[test]
fn a_glyph_replaces_its_rivals_and_repeating_it_removes_it() {
    let mut replay = of("1. e4 $146 *");
    replay.step(Step::Last);
    [16, 2, 1, 14].map(Nag).into_iter().for_each(|glyph| replay.toggle_glyph(glyph));
    assert_eq!(replay.notes().glyphs, [1, 14, 146].map(Nag));
    replay.toggle_glyph(Nag::GOOD);
    replay.annotate(|notes| notes.after = "Best by test".into());
    assert!(written(&replay).starts_with("1. e4 $14 $146 {"));
}

#[test]
fn the_engine_is_given_the_moves_since_the_last_null_move() {
    let mut replay = of("1. e4 -- 2. d4 d5 *");
    replay.step(Step::Last);
    let line = replay.line();
    assert_eq!((line.plies().len(), line.position()), (2, replay.position()));
}

#[test]
fn a_variation_is_found_by_its_position_and_followed_to_its_end() {
    let mut replay = replay();
    replay.play_line(1, &moves("c7c5"), 1);
    let sicilian = replay.position().clone();
    replay.step(Step::First);
    replay.seek(&sicilian);
    assert_eq!(replay.followed_texts(), ["1. e4", "1… c5", "2. Nf3"]);
    replay.go_to_depth(3);
    assert_eq!((replay.move_text().unwrap().as_str(), replay.move_number(3)), ("2. Nf3", 2));
}

#[test]
fn a_line_that_is_only_looked_at_is_no_edit_until_another_follows() {
    let game = rules::pgn::read("1. e4 e5 *").next().unwrap().unwrap();
    let mut replay = Replay::new(&game);
    replay.play_line(1, &["c7c5".parse().unwrap()], 1);
    assert_eq!((replay.move_text().unwrap().as_str(), replay.edited_tree()), ("1… c5", &game.tree));
    replay.annotate(|notes| notes.after = "Sharper".into());
    assert_eq!(replay.edited_tree(), replay.tree());
}
