use app::add_ons::{AddOn, AddOnFault};

use crate::text::add_ons::AddOns;

chinese!(AddOns {
    title = "附加内容";
    pitch(add_on) = match add_on {
        AddOn::Maia => "添加 Maia 后，会有七位棋风像真人的对手。",
        AddOn::Puzzles => "lichess 的题库还有数百万道题，难度经过实测。",
    };
    fetch(add_on) = match add_on {
        AddOn::Maia => "添加 Maia（12 MB）",
        AddOn::Puzzles => "添加 lichess 题库（300 MB）",
    };
    from_files = "从文件添加";
    ask_organiser = "组织者可以在这里添加，或运行";
    progress = "正在添加";
    added(add_on, outcome) = match add_on {
        AddOn::Maia => format!("已添加 {} 个网络。", outcome.added),
        AddOn::Puzzles => format!("已添加 {} 道题。", outcome.added),
    };
    left_out(rows) = format!("未添加的行：{rows}。");
    bad_line(line, cause) = format!("第 {line} 行：{cause}。");
    present(add_on, count) = match add_on {
        AddOn::Maia => format!("Maia：已有 9 个网络中的 {count} 个。"),
        AddOn::Puzzles => format!("lichess 的题目：{count} 道。"),
    };
    credit(add_on) = match add_on {
        AddOn::Maia => "Maia 由 McIlroy-Young、Sen、Kleinberg 和 Anderson 制作（KDD 2020），采用 GPL-3.0 许可。",
        AddOn::Puzzles => "lichess 的题目属于公有领域（CC0）。",
    };
});

pub fn fault(fault: &AddOnFault) -> String {
    match fault {
        AddOnFault::NoNets => "此功能需要 Maia。组织者可以在“自定义对局”里添加。".into(),
        AddOnFault::NotStandard => "这位对手只下标准国际象棋。".into(),
        AddOnFault::TooManyPuzzles(most) => format!("俱乐部最多保存 {most} 道题。"),
        AddOnFault::Busy => "已经在添加了。".into(),
        AddOnFault::Unreadable(cause) => {
            format!("没有添加任何内容。如果这里无法上网，请从文件添加。无法读取：{cause}")
        }
        AddOnFault::Cut(file) => format!("{file} 不完整或已损坏，没有添加。"),
        AddOnFault::Wrong(file) => format!("{file} 不是这项附加内容，没有添加。"),
    }
}
