use model::score_sheet::SheetFault;
use model::tag_form::TagFault;
use rules::pgn::MAX_TAG_CHARS;

use crate::text::details::{Details, ScoreSheet};

chinese!(Details {
    name = "名称";
    unnamed = "分析";
    white = "白方";
    black = "黑方";
    white_rating = "白方等级分";
    black_rating = "黑方等级分";
    event = "赛事";
    site = "地点";
    date = "日期";
    date_example = "年-月-日";
    round = "轮次";
    result = "结果";
    no_result = "无";
    other_tags(count) = format!("其他标签（{count}）");
    other_tags_help = "清空内容即可删除该标签。";
    tag = "标签";
    value = "内容";
    add_tag = "添加标签";
    not_yours = "你不能修改这盘棋，因此会得到一份自己的副本。";
    fault(fault) = match fault {
        TagFault::BadDate => "日期请写成 2024-03-19、2024-03 或 2024。".into(),
        TagFault::AmbiguousDate => "分不清哪个是月、哪个是日。请先写年份，如 2024-03-19。".into(),
        TagFault::BadRating => "等级分应为整数。".into(),
        TagFault::BadName(name) => format!("“{name}”不能作为标签名。请以英文字母开头，只用英文字母、数字和下划线。"),
        TagFault::Taken(name) => format!("已经有“{name}”标签了。"),
        TagFault::TooLong => format!("名称最多 {MAX_TAG_CHARS} 个字符。"),
    };

    copy = "复制";
    download = "下载对局或当前棋图";
    fen = "FEN";
    pgn = "PGN";
    link = "这步棋的链接";
    fen_copied = "已复制 FEN。";
    pgn_copied = "已复制 PGN。";
    link_copied = "已复制链接。";
    not_copied = "这个浏览器不允许复制。";
});

chinese!(ScoreSheet {
    title = "录入对局记录";
    collection = "保存到棋谱集";
    usual_collection = "对局记录";
    enter_moves = "录入着法";
    edit_heading = "棋手、赛事和结果";
    help = "在棋盘上走出每一步，或直接输入。";
    correcting = "在这里走棋会替换下一步，之后的着法会保留。";
    waiting(plies) = format!("下一步已不合法。替换它即可找回之后的 {plies} 步。");
    take_back = "退回一步";
    delete_rest = "删除其后着法";
    cut = "之后的着法已删除。";
    save = "保存，录下一盘";
    saved(collection) = format!("已保存到“{collection}”。");
    open = "打开对局";
    fault(fault) = match fault {
        SheetFault::Tags(fault) => Details::CHINESE.fault(fault),
        SheetFault::OtherResult(result) => format!("按着法结果是 {}，与填写的结果不符。", result.as_str()),
        SheetFault::Waiting(_) => "请替换已不合法的那一步，或删除其后着法。".into(),
    };
});
