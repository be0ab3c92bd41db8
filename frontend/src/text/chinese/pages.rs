use model::settings::{BoardTheme, Language, PieceSet, Sharing, Theme};

use super::grammar::{number, time_control};
use crate::text::pages::{General, History, Home, Settings};

chinese!(General {
    app_name = General::ENGLISH.app_name;
    window_title(page) = General::ENGLISH.window_title(page);
    navigation = "主导航";
    history = "历史";
    library = "棋谱库";
    explorer = "开局库";
    analysis = "分析";
    train = "训练";
    training = "我的失误";
    insights = "统计";
    wall = "大屏幕";
    organiser = "组织者";
    tournaments = "比赛";
    leaderboard = "排行榜";
    more = "更多";
    guide = "指南";
    settings = "设置";
    close = "关闭";
    cancel = "取消";
    dismiss = "知道了";
    save = "保存";
    undo = "撤销";
    no_answer_yet = "服务器还没有回应…";
    loading = "加载中…";
    failed = "操作没有成功";
    not_found = "这里什么也没有";
    go_home = "回到首页";
    not_downloaded = "无法下载 Rookery 的这一部分。请检查网络连接，然后重新加载页面。";
    reload = "重新加载";
    pages = "分页";
    page_of(page, pages) = format!("第 {} 页，共 {} 页", number(page), number(pages));
    first_page = "第一页";
    previous_page = "上一页";
    next_page = "下一页";
    last_page = "最后一页";
});

chinese!(Home {
    tournament(is_open, is_entered) = if is_entered { "你已参赛" } else if is_open { "正在报名" } else { "正在进行" };
    welcome = "来下一盘？";
    pitch = "和朋友用手机对弈，或挑战各种水平的电脑，从刚入门的新手到全力以赴的 Stockfish。无需账号，无需互联网，每盘棋都会保存。";
    learn = "从没下过棋？先学走法";
    play = "开始下棋";
    import = "导入 PGN";
    your_turn = "轮到你走了";
    unfinished = "继续未下完的棋";
});

chinese!(History {
    empty = "还没有对局";
    empty_help = "你下的每一盘棋都会一步不落地保存在这里。";
    count(games) = format!("{} 盘棋", number(games));
    in_progress = "进行中";
    finished(verdict, reason) = History::ENGLISH.finished(verdict, reason);
    your_turn = "轮到你";
    their_turn = "轮到对方";
    details(moves, control, rated) = format!("{moves} 回合，{}{}", time_control(control), if rated { "，计分" } else { "" });
    resume = "继续";
    replay = "回放";
});

chinese!(Settings {
    language = "语言";
    apply_language = "切换语言";
    language_name(language) = match language {
        Language::Browser => "跟随浏览器".into(),
        named => Settings::ENGLISH.language_name(named),
    };
    theme = "外观";
    theme_name(theme) = match theme {
        Theme::System => "跟随系统",
        Theme::Light => "浅色",
        Theme::Dark => "深色",
    };
    board = "棋盘";
    board_name(board) = match board {
        BoardTheme::Walnut => "胡桃木",
        BoardTheme::Club => "俱乐部",
        BoardTheme::Harbour => "海港",
        BoardTheme::Heather => "石楠",
        BoardTheme::Retro => "复古电脑",
        BoardTheme::Contrast => "高对比度",
    };
    pieces = "棋子";
    set_name(set) = match set {
        PieceSet::Staunton => "斯汤顿",
        PieceSet::Bold => "醒目",
    };
    sharing = "双人同屏";
    sharing_name(way) = match way {
        Sharing::Fixed => "并排坐",
        Sharing::AutoFlip => "自动翻转",
        Sharing::FaceToFace => "面对面",
    };
    sound = "音效";
    music = "背景音乐";
    coordinates = "坐标";
    animation = "动画";
    auto_queen = "总是升变为后";
    auto_claim = "自动要求判和";
    auto_claim_help = "适用于三次重复局面和五十回合规则。";
    your_name = "你在对局中的名字";
    name_saved = "已保存。";
    make_link = "在另一台设备上继续";
    private_link = "私人链接";
    private_link_help(minutes) =
        format!("打开它的人会获得你的身份和对局。链接只能用一次，{minutes} 分钟内有效，适用于这台服务器的任何地址。");
    link_title = "在这台设备上继续";
    link_warning = "这个浏览器将使用链接创建者的身份。访客在这里下过的棋也会归到其名下。";
    link_confirm = "是的，就是我";
});
