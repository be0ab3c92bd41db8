use app::library::{ImportReport, OtherFile, TextEncoding, UnpackCause};
use rules::notation::Language;
use rules::pgn::{
    Cause, Doubt, MAX_DEPTH, MAX_GAME_BYTES, MAX_MOVES, MAX_PLIES, MAX_TAG_CHARS, MAX_TAGS,
};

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
    stopped(why) = format!("导入在文件结束前停止了，上面计入的对局都已保留。{why}");
    skipped(files) = format!("这些文件里没有棋谱：{}", files.join("、"));
    read_as(read) = read_as(read);
    other_encoding = "换一种编码";
    encoding = "编码";
    scripts = [
        "西欧", "中欧", "中欧", "西里尔文", "西里尔文", "西里尔文，DOS", "希腊文", "土耳其文", "波罗的海", "希伯来文",
        "阿拉伯文", "简体中文", "繁体中文", "日文", "韩文", "西欧，DOS", "中欧，DOS", "旧版 Mac", "Unicode", "Unicode",
    ];
    read_again = "重新读取";
    choose_again = "重新选择文件";
    read_again_help = "重新读取的结果会替换这次存入的对局。";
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
        (
            report.tagged_duplicates > 0,
            format!("其中 {} 盘的新标签已保留。", number(report.tagged_duplicates)),
        ),
        (report.replaced > 0, format!("替换了上次读取的 {} 盘。", number(report.replaced))),
        (report.error_count > 0, format!("{} 盘无法读取。", number(report.error_count))),
    ];
    parts.into_iter().filter_map(|(applies, words)| applies.then_some(words)).collect()
}

fn read_as(TextEncoding { file, encoding, sample, is_guess }: &TextEncoding) -> String {
    match is_guess {
        true => format!("{file} 没有注明编码，已按 {encoding} 读取。“{sample}”显示得对吗？"),
        false => format!("{file} 已按 {encoding} 读取：“{sample}”。"),
    }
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
        Cause::CutOff => "文件在这里中断了，对局还没有写完。".into(),
        Cause::TagTooLong => format!("这个标签超过了 {MAX_TAG_CHARS} 个字符。"),
        Cause::UnclosedComment => "这条评注没有结束括号。".into(),
        Cause::UnclosedVariation => "这个变着没有结束括号。".into(),
        Cause::UnmatchedBracket => "这个括号没有对应的开括号。".into(),
        Cause::MisplacedVariation => "这个变着前面没有可替换的着法。".into(),
        Cause::Fen(fault) => format!("FEN 标签不是有效的局面：{}。", fen(*fault)),
        Cause::UnsupportedVariant => "不支持这种变体。".into(),
        Cause::TooLarge => format!("这盘棋（或导出之后）超过了 {}。", size(MAX_GAME_BYTES as u64)),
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
        Doubt::NoEnding => "文件到这里结束，却没有结果，可能不完整。",
        Doubt::AmbiguousDate => "无法确定哪个是日、哪个是月，所以只采用年份。",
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
        UnpackCause::NotPgn(OtherFile::Empty) => "文件是空的。".into(),
        UnpackCause::NotPgn(OtherFile::Zeros) => "文件里全是零字节，可能是复制失败了。".into(),
        UnpackCause::NotPgn(OtherFile::ChessBase) => {
            "这是 ChessBase 文件，不是 PGN：请在 ChessBase 里把对局输出为 PGN。".into()
        }
        UnpackCause::NotPgn(OtherFile::Scid) => {
            "这是 Scid 数据库，不是 PGN：请在 Scid 里把对局导出为 PGN。".into()
        }
        UnpackCause::NotPgn(OtherFile::Known(kind)) => {
            format!("这是 {kind} 文件，不是 PGN：请把棋谱存为纯文本，或直接粘贴。")
        }
        UnpackCause::NotPgn(OtherFile::Binary) => {
            "这不是文本文件。如果它是没有字节序标记的 UTF-16，请指定编码。".into()
        }
    }
}
