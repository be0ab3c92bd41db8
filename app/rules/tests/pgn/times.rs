//! Clocks and evaluations in the forms that other programs write.

use crate::{assert_reads, game, movetext};

#[test]
fn the_time_control_tells_hours_from_minutes() {
    for (control, written, read) in [
        ("5400", "1:30", "1:30:00"),
        ("40/5400+30:1800", "1:31", "1:31:00"),
        ("5400", "89:50", "1:29:50"),
        ("180+2", "3:00", "0:03:00"),
        ("?", "15:00", "0:15:00"),
        ("?", "1:30.5", "0:01:30.5"),
        ("?", "1:30", "1:30"),
    ] {
        let game = game(format!("[TimeControl \"{control}\"] 1. e4 {{[%clk {written}]}} *"));
        assert_eq!(movetext(&game), format!("1. e4 {{[%clk {read}]}} *"));
    }
    assert_reads(&[(
        "[TimeControl \"5400\"] 1. e4 {[%clk 1:30:00]} e5 {[%clk 0:59]} *",
        "1. e4 {[%clk 1:30:00]} 1... e5 {[%clk 0:00:59]} *",
    )]);
}

#[test]
fn an_evaluation_is_read_in_any_form_that_is_certain() {
    for (written, read) in [
        ("32,24", "0.32,24"),
        ("-135,9", "-1.35,9"),
        ("0.16/16", "0.16,16"),
        ("+0.325", "0.33"),
        ("-M3", "#-3"),
        ("#+2", "#2"),
        ("32760,0", "32760,0"),
    ] {
        let game = game(format!("1. e4 {{[%eval {written}]}} *"));
        assert_eq!(movetext(&game), format!("1. e4 {{[%eval {read}]}} *"));
    }
}
