use app::library::{ImportReport, UnpackCause};
use rules::notation::Language;
use rules::pgn::{Cause, Doubt, MAX_DEPTH, MAX_GAME_BYTES, MAX_MOVES, MAX_PLIES, MAX_TAGS};

use super::errors::{fen, move_text};
use super::grammar::{number, size};
use crate::text::import::Import;

chinese!(Import {
    file = "PGN 文件";
    choose = "选择文件";
    file_help = "或把文件拖到这里。支持 .zip、.gz、.bz2 和 .zst 压缩包。";
    paste = "或粘贴棋谱";
    import_text = "导入文本";
    collection = "导入到棋谱集";
    collection_example = "留空则使用文件名";
    pasted_text = "粘贴的文本";
    pasted_games = "粘贴的对局";
    uploading = "正在上传文件…";
    waiting = "正在等待另一个导入结束…";
    progress(so_far) =
        format!("已读取 {} 盘，重复 {} 盘，有误 {} 盘", number(so_far.games), number(so_far.duplicates), number(so_far.errors));
    summary(report) = summary(report);
    place(game, line) = format!("第 {game} 盘，第 {line} 行。");
    fault(error) = quoting(&error.token, &cause(&error.cause));
    doubt(warning) = quoting(&warning.token, &doubt(warning.doubt));
    unreadable(cause) = unreadable(cause);
    doubts(count) = format!("已导入的对局中有 {} 处值得核对", number(count));
    more_problems = "显示其他有误的对局";
    unlisted(count) = format!("另有 {} 盘有误。命令“rookery check”可以全部列出。", number(count));
    open_legal_part = "打开出错前的部分";
    legal_part = "对局出错前的部分";
    in_library(games) = format!("在棋谱库中查看 {} 盘棋", number(games));
});

fn summary(report: &ImportReport) -> String {
    let annotated = report.annotated_duplicates;
    let parts = [
        (report.cancelled, "已取消；再次导入该文件可补上其余对局。".to_owned()),
        (true, format!("已导入 {} 盘棋。", number(report.imported))),
        (report.duplicates > 0, format!("跳过重复的 {} 盘。", number(report.duplicates))),
        (annotated > 0, format!("其中 {} 盘的新注释已保留。", number(annotated))),
        (report.error_count > 0, format!("{} 盘无法读取。", number(report.error_count))),
    ];
    parts.into_iter().filter_map(|(applies, words)| applies.then_some(words)).collect()
}

fn quoting(token: &str, words: &str) -> String {
    if token.is_empty() { words.to_owned() } else { format!("“{token}”：{words}") }
}

fn cause(cause: &Cause) -> String {
    match cause {
        Cause::NoGame => "这段文本里没有找到棋谱。".into(),
        Cause::Move(error) => move_text(*error),
        Cause::TwoReadings { first, second } => {
            format!("既可读作 {first}，也可读作 {second}，两步都符合规则。")
        }
        Cause::NullMoveInCheck => "被将军的一方不能走空着。".into(),
        Cause::MoveAfterResult => "结果之后还有着法。".into(),
        Cause::MissingStart => "着法从对局中途开始，却没有 FEN 标签给出局面。".into(),
        Cause::MissingMoves => "这步之前缺少着法：回合数跳过了一段。".into(),
        Cause::MovesInText => "对局似乎在这段文字里继续。".into(),
        Cause::UnclosedComment => "这条评注没有结束括号。".into(),
        Cause::UnclosedVariation => "这个变着没有结束括号。".into(),
        Cause::UnmatchedBracket => "这个括号没有对应的开括号。".into(),
        Cause::MisplacedVariation => "这个变着前面没有可替换的着法。".into(),
        Cause::Fen(fault) => format!("FEN 标签不是有效的局面：{}。", fen(*fault)),
        Cause::UnsupportedVariant => "不支持这种变体。".into(),
        Cause::TooLarge => format!("这盘棋超过了 {}。", size(MAX_GAME_BYTES as u64)),
        Cause::TooManyTags => format!("这盘棋的标签超过了 {MAX_TAGS} 个。"),
        Cause::TooManyMoves => {
            format!("这盘棋单条变化超过 {MAX_PLIES} 步，或总计超过 {MAX_MOVES} 步。")
        }
        Cause::TooDeep => format!("变着嵌套超过了 {MAX_DEPTH} 层。"),
    }
}

fn doubt(doubt: Doubt) -> String {
    match doubt {
        Doubt::PieceLetters(letters) => {
            return format!("棋子字母是按{}读取的。", language(letters));
        }
        Doubt::NothingCaptured => "这步棋没有吃子。",
        Doubt::MoveNumber => "这个回合数与着法对不上。",
        Doubt::ResultsDiffer => "这个结果与 Result 标签不一致。",
        Doubt::RepeatedTag => "这个标签出现了两次，且内容不同。",
        Doubt::LooseText => "这段花括号之外的文字已作为评注保留。",
        Doubt::TrailingText => "从这里起的文字没有算作对局的一部分。",
        Doubt::TextAmongTags => "夹在标签之间的这段文字已略去。",
        Doubt::MovesInComment => "这段内容已读作评注，但其中可能有后续着法。",
    }
    .into()
}

const fn language(language: Language) -> &'static str {
    match language {
        Language::English => "英语",
        Language::German => "德语",
        Language::Spanish => "西班牙语",
        Language::French => "法语",
        Language::Portuguese => "葡萄牙语",
        Language::Dutch => "荷兰语",
        Language::Polish => "波兰语",
        Language::Czech => "捷克语",
        Language::Hungarian => "匈牙利语",
        Language::Romanian => "罗马尼亚语",
        Language::Finnish => "芬兰语",
        Language::Icelandic => "冰岛语",
        Language::Russian => "俄语",
    }
}

fn unreadable(cause: &UnpackCause) -> String {
    match cause {
        UnpackCause::Unreadable(why) => format!("无法读取文件（{why}）。"),
        UnpackCause::Truncated => "压缩包不完整，可能没有下载完。".into(),
        UnpackCause::Corrupt(why) => format!("压缩包已损坏（{why}）。"),
        UnpackCause::Unsupported(kind) => {
            format!("无法打开 {kind} 压缩包：请先解压，或改用 gz、zst、bz2、zip。")
        }
        UnpackCause::Encrypted => "压缩包需要密码，请先解压。".into(),
        UnpackCause::Empty => "压缩包里没有文件。".into(),
        UnpackCause::TooLarge => "压缩包解压后远大于正常的 PGN。".into(),
        UnpackCause::TooDeep => "压缩包嵌套层数太多，请先解压。".into(),
    }
}
