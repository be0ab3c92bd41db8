use app::club::{Chair, ClubFault, Friendship, Member, OpenTable};
use app::play::Terms;
use model::setup::Side;
use rules::Variant;
use rules::game::Discipline;

use super::grammar::{stakes, time_control, variant};
use crate::text::club::Club;
use crate::text::name;

chinese!(Club {
    lobby = "大厅";
    lobby_with(others) = if others == 0 { "大厅".into() } else { format!("大厅 · {others} 人在线") };
    go_to_lobby = "前往大厅";
    your_name = "你的名字";
    name_help = "选填";
    terms(of, side) = terms(of, side);

    invite = "邀请朋友";
    invite_link = "邀请链接";
    copy = "复制";
    copied = "链接已复制。";
    copy_by_hand = "链接已选中，请手动复制。";
    qr_code = "链接的二维码";
    scan_help = "把链接发给对方，或用手机扫描二维码。手机须连接同一个网络。";
    not_on_lan = "其他设备还无法访问这个 Rookery。";
    how_to_lan = "把这台电脑连上网络，停止 Rookery，再用以下命令启动：";
    organiser_lan = "组织者也可以在自己的页面上允许其他设备连接。";
    after_lan = "然后刷新本页，就会显示链接和二维码。";
    waiting_for(table) = waiting_for(table);
    may_leave(days) = format!("对方加入后对局即开始。你可以离开本页，邀请在 {days} 天内有效。");
    change = "修改对局设置";
    withdraw = "撤回";
    open_table = "打开";
    invitation = "邀请";
    invites_you(host) = format!("{host} 邀请你下棋");
    join = "加入";
    seat_reserved = "这个座位已留给别人。留在本页，开局后即可观战。";
    table_full = "座位已满。留在本页，开局后即可观战。";
    already_open = "之前的这个邀请仍然有效，所以还是同一个。有人加入后，就可以再发新的。";
    unseated = "桌主空出了你的座位。";
    terms_changed = "桌主修改了你要下的那盘棋的设置。";
    see_terms = "查看";
    someone_is_away = "有棋手没有打开 Rookery。如果其始终未到且所在队告负，这场比赛不计结果。";
    parted_by_stakes(other, theirs_is_rated) = match theirs_is_rated {
        true => format!("{other} 也在等这种用时，但要下计分对局。你选的是休闲对局，所以没有配对。"),
        false => format!("{other} 也在等这种用时，但要下休闲对局。你选的是计分对局，所以没有配对。你可以在下面加入。"),
    };
    rated_needs_account = "这是计分对局，需要账号。";
    sign_in = "登录";
    table_gone = "邀请已关闭";
    table_gone_help = "邀请已被撤回或拒绝，或者已超过一周。";
    begun = "你的对局已开始。";
    paired = "对阵已公布。";
    see_pairings = "查看";
    go_to_game = "进入对局";

    match_table = "双狂象棋棋桌";
    match_help = "分享链接请人入座，或由桌主安排电脑。四个座位坐满后，任何一位棋手都可以开始比赛。";
    team(number) = format!("第 {number} 队");
    seats = ["A 台白方", "A 台黑方", "B 台白方", "B 台黑方"];
    free_seat = "空位，等朋友来坐";
    kept_for(person) = format!("留给 {person}");
    free_the_seat = "空出这个座位";
    sit_here = "坐这里";
    leave_table = "离开棋桌";
    start_match = "开始比赛";
    built_in_bot(level) = format!("Rookery {level} 级");
    bot_of_four(level) = format!("{level} 级电脑");
    teams(names) = format!("{}、{} – {}、{}", names[0], names[3], names[1], names[2]);

    create_game = "创建对局";
    create = "创建";
    rated = "计分";
    rated_help = "结果会影响双方的等级分。";
    cannot_be_rated = "让时或从指定局面开始的对局不计分。";
    guests_are_casual = "访客只能下休闲对局。";
    sign_up_for_rating = "注册即可获得等级分。";
    listed = "在大厅中显示";
    listed_help = "这里的任何人都能加入，否则需要链接。";

    post = "挑战与请求";
    challenge = "挑战";
    challenge_named(rival) = format!("挑战 {rival}");
    send_challenge = "发出挑战";
    challenge_sent = "挑战已发出";
    challenges_you(host) = format!("{host} 向你发起挑战");
    declined = "你的挑战被拒绝了。";
    accept = "接受";
    decline = "拒绝";
    name_required = "这个俱乐部需要你的名字";
    lesson_on = "组织者正在演示棋局";
    follow = "跟随";
    later = "稍后";

    quick_pairing = "快速配对";
    quick_pairing_help = "选一种用时，与下一位选择相同用时的人对弈。";
    clock_name(control) = time_control(control);
    waiting = "等待中…";
    open_games = "等待加入的对局";
    no_open_games = "暂时没有人在等对手。在上面选一种用时，别人就能在这里看到。";
    to_watch = "可观战的对局";
    nothing_to_watch = "现在没有进行中的对局。";
    watch = "观战";

    friends = "好友";
    no_friends = "添加好友，就能看到他们何时在线。";
    here_now = "当前在线";
    nobody_else = "没有其他人在线。";
    status(member) = status(member);
    asks_friendship(person) = format!("{person} 想加你为好友");
    add_friend = "加为好友";
    accept_friend = "接受好友请求";
    decline_friend = "拒绝好友请求";
    withdraw_request = "撤回好友请求";
    friendship_change(now) = match now {
        None => "加为好友",
        Some(Friendship::Asking) => "接受好友请求",
        Some(Friendship::Asked) => "撤回好友请求",
        Some(Friendship::Friends) => "删除好友",
    };
});

fn terms(terms: &Terms, side: Side) -> String {
    let clock = time_control(terms.time_control);
    let colour = match side {
        Side::White => "你执白",
        Side::Random => "随机先后",
        Side::Black => "你执黑",
    };
    let parts = [
        (terms.variant != Variant::Standard).then_some(variant(terms.variant)),
        Some(clock.as_str()),
        Some(stakes(terms.rated)),
        (terms.discipline == Discipline::Strict).then_some("严格规则"),
        terms.fen.as_ref().map(|_| "指定局面"),
        (!terms.variant.is_match()).then_some(colour),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

fn waiting_for(table: &OpenTable) -> String {
    let reserved = table.chairs.iter().find(|chair| matches!(chair, Chair::Reserved(_)));
    match reserved.and_then(Chair::person) {
        _ if table.is_full() => "可以开始了".into(),
        _ if table.is_match() => {
            let missing = table.chairs.iter().filter(|chair| !matches!(chair, Chair::Taken(_)));
            format!("还差 {} 位棋手", missing.count())
        }
        Some(rival) => format!("正在等待 {}", name(rival)),
        None if table.listed => "正在等待对手".into(),
        None => "正在等待你的朋友".into(),
    }
}

const fn status(member: &Member) -> &'static str {
    match (member.friendship, member.online, member.playing) {
        (Some(Friendship::Asking), ..) => "想加你为好友",
        (Some(Friendship::Asked), ..) => "已发送好友请求",
        (_, _, Some(_)) => "对局中",
        (_, true, None) => "在线",
        (_, false, None) => "离线",
    }
}

pub fn fault(fault: &ClubFault) -> String {
    match fault {
        ClubFault::NoSuchTable => "这个邀请已被撤回或拒绝。".into(),
        ClubFault::NoSuchPerson => "俱乐部里没有这个人。".into(),
        ClubFault::NotHost => "只有创建对局的人才能这样做。".into(),
        ClubFault::NotAtTable => "这盘棋没有你的座位。".into(),
        ClubFault::NoFreeSeat => "这个座位已经有人了。".into(),
        ClubFault::TermsChanged => "对局设置刚刚变了，请再看一下。".into(),
        ClubFault::BadSeating => "与人对弈时，你和对方都要有座位。".into(),
        ClubFault::NeedsAccount => "计分对局的每位棋手都需要账号。".into(),
        ClubFault::UnevenRatedGame => "计分对局须用时相同、从初始局面开始，且没有电脑参加。".into(),
        ClubFault::UnevenMatch => "双狂象棋中四位棋手的用时须相同。".into(),
        ClubFault::NotFull => "每个座位都要先有棋手或电脑。".into(),
        ClubFault::TooManyTables { limit } => {
            format!("你已有 {limit} 个邀请在等待，请到大厅撤回一个。")
        }
        ClubFault::TooManyFriends { limit } => format!("好友和请求合计最多 {limit} 个。"),
    }
}
