use app::organiser::Deed;
use rules::GameResult;

use crate::text::english::size;
use crate::text::organiser::Organiser;

chinese!(Organiser {
    not_yours = "你不能打开这个页面";
    link_spent = "这个链接已被使用或已过期";
    how_to_become = "它只供俱乐部的组织者使用。可以请一位组织者任命你，或在服务器上用这条命令生成链接：";
    sections = "栏目";
    tabs = ["今晚", "成员", "班级", "设置", "存储", "日志"];
    guest(name, number) = format!("{name}（访客 {number}）");
    saved = "已保存。";
    done = "已完成。";
    choose = "请选择…";
    size(bytes) = size(bytes.max(1024));

    network_closed = "目前只有这台电脑能访问俱乐部。允许其他设备连接后，大屏幕会显示加入方法。";
    lesson_help = "要讲棋，请打开任意对局或局面，然后按“向所有人演示”。";
    guest_organiser = "你的组织者身份只保存在这个浏览器里。注册后可以长期保留，也能在别处使用。";
    here(count) = format!("在场：{count} 人");
    nobody_here = "大家在自己的设备上打开俱乐部后，就会显示在这里。";
    playing = "对局中";
    pair_all = "全员配对";
    seat_two = "安排两人";
    to_pair(count) = format!("随机配对 {count} 人{}", if count % 2 == 1 { "，有一人轮空" } else { "" });
    option(name, is_here) = if is_here { name.into() } else { format!("{name}，不在场") };
    white = "白方";
    black = "黑方";
    rated = "计等级分";
    seated(games, odd) = format!("已开始 {games} 盘棋。{}", odd.map(|name| format!("{name} 轮空。")).unwrap_or_default());

    games = "对局";
    no_games = "还没有人与人之间的对局。";
    hold = "暂停所有棋钟";
    release = "继续";
    held(games, is_held) = format!("已{} {games} 盘计时对局。", if is_held { "暂停" } else { "恢复" });
    rule = "裁定结果或作废";
    result = "结果";
    aborted = "作废";
    ratings_follow = "等级分会重新计算，包括之后的所有对局。";
    give_result = "裁定此结果";

    reports = "被举报的聊天";
    reported_by(name, time) = format!("由 {name} 举报，{time}");
    erase_and_mute = "删除并禁言";
    erase = "删除";
    let_stand = "保留";
    is_muted(name) = format!("{name} 已被禁言。可在“成员”中解除。");
    read_chat = "查看聊天";
    nothing_said = "还没有人发言。";

    find_person = "按名字、真实姓名或编号查找";
    nobody_found = "没有符合的人。";
    here_now = "在场";
    muted = "禁言";
    has_card = "有卡片";
    first_came(time) = format!("首次到访 {time}");
    name = "名字";
    rename = "改名";
    real_name = "真实姓名（仅组织者可见）";
    note = "记下";
    lock_name = "锁定名字";
    reset_password = "重置密码…";
    reset_warning(name) = format!("{name} 会得到新密码，并在所有设备上退出登录。");
    reset_now = "确认重置";
    new_password(password) = format!("新密码是 {password}，只显示这一次。");
    new_card = "新卡片…";
    new_card_warning(name) = format!("{name} 原有的卡片将失效。如果卡片丢失，请先作废，这样捡到的人也会被登出。");
    new_card_now = "生成卡片";
    withdraw_card = "收回卡片…";
    withdraw_warning(name) = format!("卡片将失效，{name} 会在所有设备上退出登录。对局会保留。");
    withdraw_now = "确认收回";
    merge = "合并…";
    merge_into = "合并到";
    merge_warning(name) = format!("{name} 的对局和棋谱集将归另一人所有，名字以另一人为准，等级分将重新计算。此操作无法撤销。");
    merge_now = "确认合并";
    remove = "移除…";
    remove_warning(name) = format!("{name} 将被退出登录，其棋谱集、等级分和聊天会被删除。对手保留对局，但不再显示这个名字。此操作无法撤销。");
    remove_now = "永久移除";

    add_class = "添加班级";
    class_help = "每位学生会得到一个账号和一张卡片，扫描卡片上的二维码即可登录。";
    names = "名字，每行一个";
    class_file = "或 CSV 文件";
    check_names = "核对名字";
    pupils(count) = format!("{count} 位学生");
    preview_help = "所有人都能看到这些名字。如果改短，完整姓名只有组织者能看到。";
    shown_as(name) = format!("{name} 显示为");
    leave_out = "不添加";
    make_cards = "添加并生成卡片";
    print_now = "请现在打印：这些卡片不能再次显示，只能更换。";
    no_qr = "在“设置”中允许其他设备连接后，卡片才会带二维码。";
    cards_done = "完成";
    card_help(address) = format!("扫码，或打开 {address} 并输入");
    reissue_help(count) = format!("有 {count} 张卡片在使用。如果这台电脑的地址变了，请生成新卡片，旧卡片随即失效。");
    reissue = "全部换新卡…";
    reissue_warning = "所有已打印的卡片都将失效。";
    unprinted = "这些卡片还没有打印，关闭后无法再次显示。";
    discard_cards = "丢弃卡片";
    reissue_now = "确认全部更换";

    who_comes = "谁能进入";
    club_name = "俱乐部名称";
    let_in = "允许其他设备连接";
    let_in_help = "与这台电脑同一网络的人都能访问俱乐部。";
    network_fixed = "服务器启动时已设定为允许其他设备连接。";
    strangers = "允许陌生人加入";
    strangers_help = "否则需要账号或卡片，访客不能进入。";
    always_private = "服务器以 --private 启动，陌生人不能加入。";
    names_required = "必须填写名字";
    names_required_help = "访客有了名字才能与人对弈或聊天。";
    invite = "生成邀请码";
    invitation(code) = format!("一周内可有一人凭 {code} 注册。");
    what_they_do = "可以做什么";
    chat_modes = ["自由", "固定用语", "关闭"];
    engine_help = "引擎帮助";
    engine_help_help = "提示、分析和按需复盘。上课时可以关闭，组织者不受影响。";
    importers = "谁可以导入对局";
    importer_names = ["所有人", "有账号的人", "组织者"];
    quota = "每人的棋谱库空间（MB）";
    bad_quota = "请填写整数（MB）。";
    downloads = "允许获取自己的对局";
    downloads_help = "服务器会按用户名向 lichess 或 chess.com 请求对局。";
    members_run = "成员可以举办比赛";
    members_run_help = "不计等级分，由棋手自己报名。";
    nightly = "每晚备份";
    nightly_help = "保留最近五天的备份。";

    disk_use = "磁盘用量";
    disk_use_help = "多人共有的对局会分别计入每个人。";
    the_club = "俱乐部";
    played_games = "下过的棋";
    remove_collection = "移除棋谱集";
    remove_collection_warning(name, owner, games) = format!("{owner} 的“{name}”（{games} 盘棋）将被永久删除。其他人持有的对局不受影响。");
    backups = "备份";
    backups_help = "备份就在这台电脑的磁盘上，请不时下载一份。其中包含全部数据，也有真实姓名和聊天。";
    back_up = "立即备份";
    download_backup = "下载最新备份";
    checks = "运行状况";
    run_checks = "开始检查";
    check_passed = "正常";
    check_failed = "有问题";

    command_line = "命令行";
    earlier = "更早";
    deed(done, subject) = deed(done, subject);
});

fn deed(deed: &Deed, subject: &str) -> String {
    match deed {
        Deed::FollowedLink => "通过链接成为组织者".into(),
        Deed::SetOrganiser(true) => format!("任命了 {subject}"),
        Deed::SetOrganiser(false) => format!("撤销了 {subject} 的组织者身份"),
        Deed::SetMuted(true) => format!("将 {subject} 禁言"),
        Deed::SetMuted(false) => format!("解除了 {subject} 的禁言"),
        Deed::SetNameLocked(true) => format!("锁定了 {subject} 的名字"),
        Deed::SetNameLocked(false) => format!("解锁了 {subject} 的名字"),
        Deed::Renamed(name) => format!("将 {subject} 改名为 {name}"),
        Deed::NotedRealName => format!("记下了 {subject} 的真实姓名"),
        Deed::Removed => format!("移除了 {subject}"),
        Deed::ResetPassword => format!("重置了 {subject} 的密码"),
        Deed::MergedInto(heir) => format!("将 {subject} 合并到 {heir}"),
        Deed::AddedClass(pupils) => format!("添加了 {pupils} 人的班级"),
        Deed::IssuedCard => format!("为 {subject} 生成了卡片"),
        Deed::WithdrewCard => format!("收回了 {subject} 的卡片"),
        Deed::ReadChat(game) => format!("查看了对局 {game} 的聊天"),
        Deed::ErasedLine => format!("删除了 {subject} 的一条发言"),
        Deed::DismissedReport => format!("保留了 {subject} 的一条发言"),
        Deed::ChangedSettings(names) => format!(
            "修改了设置：{}",
            Vec::from_iter(names.iter().map(|name| setting(name))).join("、")
        ),
        Deed::Seated(games) => format!("安排了 {games} 盘棋"),
        Deed::HeldClocks(true) => "暂停了所有棋钟".into(),
        Deed::HeldClocks(false) => "恢复了棋钟".into(),
        Deed::Adjudicated(game, GameResult::Unknown) => format!("取消了对局 {game}"),
        Deed::Adjudicated(game, result) => format!("裁定对局 {game} 为 {}", result.as_str()),
        Deed::RemovedCollection(Some(name)) => format!("移除了 {subject} 的棋谱集“{name}”"),
        Deed::RemovedCollection(None) => format!("从棋谱库移除了 {subject} 下过的棋"),
        Deed::DownloadedBackup => "下载了备份".into(),
        Deed::OpenedNetwork(true) => "允许了其他设备连接".into(),
        Deed::OpenedNetwork(false) => "禁止了其他设备连接".into(),
        Deed::GaveHomework(title) => format!("布置了作业“{title}”"),
        Deed::ChangedHomework(title) => format!("修改了作业“{title}”"),
        Deed::DeletedHomework(title) => format!("删除了作业“{title}”"),
        Deed::Added(add_on) => format!("添加了附加内容“{}”", add_on.key()),
        Deed::Directed(name, action) if action == "score" => format!("更改了“{name}”的一个结果"),
        Deed::Directed(name, action) if action == "delete" => format!("删除了比赛“{name}”"),
        Deed::Directed(name, _) => format!("让一名棋手退出了“{name}”"),
        Deed::Invited => "生成了邀请码".into(),
    }
}

fn setting(field: &str) -> &str {
    match field {
        "name" => "俱乐部名称",
        "strangers" => "允许陌生人加入",
        "names_required" => "必须填写名字",
        "chat" => "聊天",
        "importers" => "谁可以导入对局",
        "quota_mb" => "棋谱库空间",
        "engine_help" => "引擎帮助",
        "nightly_backups" => "每晚备份",
        other => other,
    }
}
