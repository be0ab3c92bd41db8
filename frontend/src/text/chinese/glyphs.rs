use model::glyphs::{Asset, Judgement, Subject, judgement};
use rules::tree::Nag;

use super::grammar::{piece, side};
use crate::text::glyphs::Glyphs;

chinese!(Glyphs {
    name(glyph) = name(glyph);
});

fn name(glyph: Nag) -> String {
    match glyph.0 {
        1 => "好棋",
        2 => "错着",
        3 => "妙着",
        4 => "败着",
        5 => "值得注意的着法",
        6 => "疑问着",
        7 | 8 => "唯一着",
        9 => "最差的着法",
        10 => "均势",
        11 => "均势，局面平稳",
        12 => "均势，局面活跃",
        13 => "形势不明",
        14 => "白方稍优",
        15 => "黑方稍优",
        16 => "白方占优",
        17 => "黑方占优",
        18 | 20 => "白方胜势",
        19 | 21 => "黑方胜势",
        141 => "针对",
        144 => "同样可行的是",
        145 => "编者注",
        _ => return judgement(glyph).map(sentence).unwrap_or_default(),
    }
    .into()
}

fn sentence(Judgement { color, subject, degree }: Judgement) -> String {
    let (side, degree) = (side(color), usize::from(degree));
    let well = ["很差", "欠佳", "良好", "很好"][degree];
    match subject {
        Subject::Advantage(asset) => {
            let asset = match asset {
                Asset::Space => "空间",
                Asset::Development => "出子",
                Asset::Centre => "中心",
                Asset::Kingside => "王翼",
                Asset::Queenside => "后翼",
            };
            format!("{side}{asset}{}", ["稍占优势", "明显占优", "有决定性优势"][degree])
        }
        Subject::Initiative => format!("{side}有{}主动权", ["", "持久的"][degree]),
        Subject::Compensation => format!("{side}的补偿{}", ["不足", "足够", "绰绰有余"][degree]),
        Subject::BackRank => format!("{side}底线{}", ["", "薄弱", "稳固"][degree]),
        Subject::Shelter => format!("{side}王的防护{well}"),
        Subject::Placement(role) => format!("{side}{}的位置{well}", piece(role)),
        Subject::Pawns => format!("{side}兵形{well}"),
        Subject::Coordination => format!("{side}子力配合{well}"),
        Subject::Opening => format!("{side}开局表现{well}"),
        Subject::Middlegame => format!("{side}中局表现{well}"),
        Subject::Endgame => format!("{side}残局表现{well}"),
        Subject::Counterplay => format!("{side}有{}反击", ["一些", "不错的", "决定性的"][degree]),
        Subject::Time => format!("{side}时间{}", ["紧张", "非常紧张"][degree]),
    }
}
