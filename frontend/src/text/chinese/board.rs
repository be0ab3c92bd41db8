use rules::shakmaty::{ByRole, CastlingSide};
use rules::tree::Brush;
use rules::{Move, Position, Role, Rules};

use super::grammar::{coloured, piece, side};
use crate::text::board::Board;

chinese!(Board {
    board = "棋盘";
    first_board = "A 台";
    second_board = "B 台";
    panel = "对局";
    cued_title(cue, title) = Board::ENGLISH.cued_title(cue, title);
    moves = "着法";
    color(color) = side(color);
    role(role) = piece(role);
    square(square, holds) = format!("{square}，{}", holds.map_or_else(|| "空格".into(), coloured));
    picked_up(from, targets) = match targets.into_iter().map(|to| to.to_string()).collect::<Vec<_>>() {
        none if none.is_empty() => format!("已拿起 {from} 的棋子，它无处可走。"),
        some => format!("已拿起 {from} 的棋子，可以走到 {}。", some.join("、")),
    };
    picked_up_freely(from) = format!("已拿起 {from} 的棋子。");
    picked_from_pocket(role) = format!("已拿起一个{}，请选择格子。", piece(role));
    pocket(color) = format!("{}手中的棋子", side(color));
    in_pocket(held, count) = format!("{count} 个{}", coloured(held));
    spoken_move(before, played, after) = spoken_move(before, played, after);
    promotion = "选择升变的棋子";
    material(pieces, lead) = material(pieces, lead);
    first = "第一步";
    back = "上一步";
    forward = "下一步";
    last = "最后一步";
    autoplay = "自动播放";
    flip = "翻转棋盘";
    draw_on_board = "箭头和圆圈";
    brush(brush) = match brush {
        Brush::Green => "绿色",
        Brush::Red => "红色",
        Brush::Yellow => "黄色",
        Brush::Blue => "蓝色",
    };
    type_a_move = "输入着法";
    type_a_move_example = "输入着法，例如 Nf3";
});

pub fn spoken_move(before: &Position, played: Move, after: &Position) -> String {
    let (mover, to) = (piece(played.role()), played.to());
    let action = match (played.castling_side(), played.from(), played.capture()) {
        (Some(CastlingSide::KingSide), ..) => "短易位".into(),
        (Some(CastlingSide::QueenSide), ..) => "长易位".into(),
        (None, None, _) => format!("在 {to} 放入{mover}"),
        (None, Some(from), _) if played.is_en_passant() => format!("兵从 {from} 到 {to} 吃过路兵"),
        (None, Some(from), Some(victim)) => format!("{mover}从 {from} 到 {to} 吃{}", piece(victim)),
        (None, Some(from), None) => format!("{mover}从 {from} 到 {to}"),
    };
    let promotion = played.promotion().map(|role| format!("，升变为{}", piece(role)));
    let effect = match after.is_check() {
        true if after.is_checkmate() => "，将杀",
        true => "，将军",
        false => "",
    };
    format!("{}{action}{}{effect}。", side(before.turn()), promotion.unwrap_or_default())
}

fn material(pieces: ByRole<u8>, lead: i32) -> String {
    let held = Role::ALL.into_iter().rev().filter(|&role| pieces[role] > 0);
    let held: Vec<_> = held.map(|role| format!("{} 个{}", pieces[role], piece(role))).collect();
    let held = if held.is_empty() { "无".into() } else { held.join("、") };
    let lead = if lead > 0 { format!("。子力领先 {lead} 分") } else { String::new() };
    format!("已吃：{held}{lead}")
}
