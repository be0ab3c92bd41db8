use app::play::{GameInfo, Lineup, Pace};
use rules::game::{Signal, illegal_move_bonus};
use rules::touch::Obligation;
use rules::{Color, Ending, GameResult, Reason, Variant};

use super::board::spoken_move;
use super::grammar::{piece, shade, side, stakes, time_control, variant};
use crate::text::game::Game;

chinese!(Game {
    you = "你";
    guest(number) = format!("访客 {number}");
    bot(bot) = match bot {
        app::Bot::Level(level) => format!("{} {level} 级", if level.needs_stockfish() { "Stockfish" } else { "Rookery" }),
        app::Bot::Persona(persona) => format!("{}（机器人）", persona.name()),
    };
    short_bot(bot) = bot.persona().map_or_else(|| format!("{bot} 级电脑"), |persona| persona.name().into());
    about(rating) = format!("约 {rating} 分");
    about_own(rating) = {
        let doubt = if rating.provisional { "（对局还少）" } else { "" };
        format!("约 {} 分{doubt}", (rating.points + 5) / 10 * 10)
    };
    your_strength(rating) = format!("你的棋力{}。", crate::text::t().game.about_own(rating));
    versus(white, black) = Game::ENGLISH.versus(white, black);
    team(one, other) = format!("{one}、{other}");
    terms(info) = terms(info);
    spectators(count) = format!("{count} 人观战");
    score = "比分";
    points(halves) = Game::ENGLISH.points(halves);
    here = "已连接";
    away = "未连接";
    your_rating = "你的等级分：";

    your_turn = "轮到你了";
    waiting_for(name) = format!("正在等待 {name}");
    your_move(in_check) = if in_check { "将军！该你走棋" } else { "该你走棋" };
    to_move(color, in_check) = format!("{}{}走棋", if in_check { "将军！" } else { "" }, side(color));
    thinking = "思考中…";
    paused = "已暂停";
    held = "组织者暂停了棋钟";
    reconnecting = "连接已断开，正在重连…";
    undelivered = "你的着法还没有送达";
    still_sending(is_timed) = if is_timed { "仍在重试。你的棋钟可能还在走。" } else { "仍在重试。" };
    clocks_unconfirmed = "棋钟时间未经确认。";
    watching = "你正在观战。";
    looking_back = "之前的局面";
    back_to_game = "回到对局";
    position_after(last) = match last {
        Some((before, played)) => format!("这步之后的局面：{}", spoken_move(before, played, &before.after(played))),
        None => "初始局面。".into(),
    };
    you_play(color) = format!("你执{}棋。", shade(color));
    other_side_to_move(color) = format!("现在轮到{}。", side(color));
    premove_set(planned) = format!("预走 {planned}。");
    premove_dropped(why) = format!("预走已取消。{why}");

    clock_of(color) = format!("{}的棋钟", side(color));
    unconfirmed_clock_of(color) = format!("{}的棋钟，未经确认", side(color));
    low_on_time(color) = format!("{}时间不多了。", side(color));
    first_move_due(seconds, side) = {
        let time = if seconds < 60 { format!("{seconds} 秒") } else { format!("{} 分钟", seconds / 60) };
        format!("请在{}后 {time}内走第一步，否则判弃权。", side.fold_wb("开局", "白方走棋"))
    };
    called_off_in_tournament = "对局已取消。未按时走第一步算弃权，下一步请看比赛页面。";
    clocks_wait = "双方各走一步后开始计时。";

    strict_rules = "严格规则：摸子走子。";
    obligation(duty) = match duty {
        Obligation::Move(square) => format!("摸子走子：必须走 {square} 的棋子"),
        Obligation::Capture(square) => format!("摸子走子：必须吃掉 {square} 的棋子"),
        Obligation::CaptureWith { piece, victim } => format!("摸子走子：必须用 {piece} 吃 {victim}"),
        Obligation::Castle { .. } => "摸子走子：必须王车易位".into(),
    };
    penalised(offender, control) = match control {
        Some(control) => {
            let minutes = illegal_move_bonus(control, !offender).0 / 60_000;
            format!("{}加时 {minutes} 分钟；{}再次违规走子将判负。", side(!offender), side(offender))
        }
        None => format!("{}再次违规走子将判负。", side(offender)),
    };

    take_back = "悔棋";
    hint = "提示";
    show_move = "显示着法";
    hint_piece(role, square) = format!("看看你在 {square} 的{}。", piece(role));
    hint_drop(role) = format!("看看你手中的{}。", piece(role));
    hint_move(san) = format!("{san} 是一步好棋。");
    blunder_warning(reply) = format!("小心：对方可以走 {reply}");
    would_draw(played, reason) = match reason {
        Reason::Stalemate => format!("小心：{played} 会造成逼和"),
        _ => format!("小心：{played} 之后子力不足以将杀"),
    };
    try_again = "重走";
    play_on = "继续下";
    pause = "暂停";
    resume = "继续";
    step = "走一步";
    speed = "速度";
    pace_name(pace) = match pace {
        Pace::Slow => "慢",
        Pace::Normal => "正常",
        Pace::Fast => "快",
        Pace::Fastest => "最快",
    };
    slow_on_a_clock = "引擎只会在棋钟允许的范围内放慢。";
    offer_draw = "提和";
    offers_draw(name) = format!("{name} 提议和棋");
    draw_pending = "你的提和在对方走棋前有效。";
    asks_takeback(name) = format!("{name} 请求悔棋");
    takeback_pending = "你已请求悔棋。";
    takeback_declined = "悔棋被拒绝。";
    has_left(name) = format!("{name} 已离开对局");
    claim_soon(name, seconds) = format!("{name} 已离开。{seconds} 秒后你可以要求判胜。");
    claim_game = "要求判胜";
    abort = "取消对局";
    accept = "接受";
    decline = "拒绝";
    draw_declined = "提和被拒绝。";
    claimable(reason, in_check) = format!("{}{}", if in_check { "将军！" } else { "" }, match reason {
        Reason::FiftyMoves => "50 回合没有吃子或动兵",
        _ => "同一局面第三次出现",
    });
    claim_draw_with(played) = format!("走 {played} 并要求判和");
    claim_draw = "要求判和";
    resign = "认输";
    resign_question = "确定认输吗？";
    side_resigns(color) = format!("{}认输", side(color));
    keep_playing = "继续下";
    new_game = "新对局";
    download = "下载 PGN";

    ending_name(reason) = ending_name(reason);
    verdict(result, own) = verdict(result, own);
    other_team_wins = "对方获胜";
    team_wins(team) = format!("{team} 获胜");
    ending_and_verdict(reason, verdict) = format!("{} · {verdict}", ending_name(reason));
    ending_in_full(ending) = format!("{} · {}", ending_name(ending.reason), verdict(ending.result, None));
    match_explained(reason, loser) = match (reason, loser) {
        (Reason::Checkmate, Some(loser)) => format!("{loser} 被将杀。"),
        (Reason::Timeout, Some(loser)) => format!("{loser} 超时。"),
        (Reason::Resignation, Some(loser)) => format!("{loser} 认输。"),
        (Reason::IllegalMove, Some(loser)) => format!("{loser} 第二次违规走子。"),
        (_, Some(_)) => "有棋手离开了比赛。".into(),
        (Reason::Timeout, None) => "两队同时超时。".into(),
        (Reason::Stalemate, None) => "两块棋盘都在等子。".into(),
        (_, None) => "两队同意和棋。".into(),
    };
    ending_explained(ending) = ending_explained(ending);
    annulled = "这盘棋不计结果：有棋手始终未到，或已退出俱乐部。";
    see_board = "查看棋盘";
    play_again = "再下一盘";
    back_to_tournament = "返回比赛";
    fixture(fixture) = match fixture.round {
        Some(round) => format!("{} 第 {round} 轮", fixture.name),
        None => fixture.name.to_string(),
    };
    try_bot(bot) = format!("试试 {}", crate::text::t().game.short_bot(bot));
    review = "复盘";
    walk = "带我复盘";

    rematch = "再来一局";
    new_teams = "重新组队";
    rematch_offered = "已邀请再来一局，等待回应…";
    withdraw = "撤回";
    wants_rematch(name, lineup) = match lineup {
        Lineup::SwapColors => format!("{name} 想再来一局"),
        Lineup::RotateTeams => format!("{name} 想重新组队再来一局"),
    };
    rematch_declined(name) = format!("{name} 拒绝了再来一局。");
    see_rematch = "前往下一局";

    chat = "聊天";
    spectators_chat = "观众聊天";
    chat_button(unread) = unread.map_or_else(|| "聊天".into(), |count| format!("聊天，{count} 条未读"));
    chat_of_players = "观众看不到这里的聊天。";
    chat_of_spectators = "棋手看不到这里的聊天。";
    chat_is_read = "组织者可以查看聊天内容。";
    chat_off = "这个俱乐部关闭了聊天。";
    silenced = "你已被组织者禁言。";
    phrases = ["你好！", "祝你好运！", "玩得开心！", "好棋！", "哎呀！", "精彩的一局！", "下得好！", "谢谢！"];
    report_line(words) = format!("向组织者举报：{words}");
    reported = "已向组织者举报。";
    chat_muted = "这台设备上所有对局的聊天都已屏蔽。";
    mute = "屏蔽聊天";
    close_chat = "关闭聊天";
    messages = "消息";
    write_message = "输入消息";
    send = "发送";
    says(name, words) = format!("{name}：{words}");

    partner = "队友";
    own_board = "你的棋盘";
    partners_board = "队友的棋盘";
    get_ready = "请准备：两块棋盘同时开始";
    about_to_resume = "请准备：对局即将继续";
    awaiting(role, to) = format!("等队友送{}，放到 {to}", piece(role));
    stuck = "无棋可走，等队友送子";
    piece_arrived(role) = format!("你得到一个{}。", piece(role));
    lead_over(name) = format!("相比 {name}");
    tell_partner = "告诉队友";
    need = "需要";
    withhold = "别给";
    signal(signal) = match signal {
        Signal::Need(role) => format!("我需要{}", piece(role)),
        Signal::Withhold(role) => format!("别给对方{}", piece(role)),
        Signal::Hold => "等一等".into(),
        Signal::Go => "快走".into(),
    };
});

fn terms(info: &GameInfo) -> String {
    let parts = [
        (info.variant != Variant::Standard).then(|| variant(info.variant).to_owned()),
        info.is_between_people().then(|| stakes(info.rated).to_owned()),
        Some(time_control(info.time_control)),
        (info.game_number > 1).then(|| format!("第 {} 局", info.game_number)),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

const fn ending_name(reason: Reason) -> &'static str {
    match reason {
        Reason::Checkmate => "将杀",
        Reason::Stalemate => "逼和",
        Reason::InsufficientMaterial => "子力不足",
        Reason::ThreefoldRepetition => "三次重复局面",
        Reason::FiftyMoves => "五十回合规则",
        Reason::FivefoldRepetition => "五次重复局面",
        Reason::SeventyFiveMoves => "七十五回合规则",
        Reason::Resignation => "认输",
        Reason::Agreement => "协议和棋",
        Reason::Timeout => "超时",
        Reason::IllegalMove => "第二次违规走子",
        Reason::Abandoned => "离开对局",
        Reason::Adjudication => "裁定",
        Reason::Aborted => "已取消",
    }
}

fn verdict(result: GameResult, own: Option<Color>) -> String {
    match result.winner() {
        None if result == GameResult::Unknown => "无结果".into(),
        None => "和棋".into(),
        Some(winner) if own == Some(winner) => "你赢了".into(),
        Some(winner) => format!("{}胜", side(winner)),
    }
}

fn ending_explained(Ending { result, reason, .. }: Ending) -> String {
    let forfeit = |deed: &str| match result.winner() {
        Some(winner) => format!("{}{deed}。", side(!winner)),
        None => format!("一方{deed}，但另一方无论怎样走都不可能将杀。"),
    };
    match reason {
        Reason::Checkmate => "王被将军，且无法解将。".into(),
        Reason::Stalemate => "行棋方没有被将军，却无棋可走。".into(),
        Reason::InsufficientMaterial => "双方的子力都不足以将杀。".into(),
        Reason::ThreefoldRepetition => "同一局面出现了三次。".into(),
        Reason::FivefoldRepetition => "同一局面出现了五次。".into(),
        Reason::FiftyMoves => "连续 50 回合没有吃子或动兵。".into(),
        Reason::SeventyFiveMoves => "连续 75 回合没有吃子或动兵。".into(),
        Reason::Agreement => "双方同意和棋。".into(),
        Reason::Resignation => forfeit("认输"),
        Reason::Timeout => forfeit("超时"),
        Reason::IllegalMove => forfeit("第二次违规走子"),
        Reason::Abandoned => forfeit("离开了对局"),
        Reason::Adjudication => "结果由组织者裁定。".into(),
        Reason::Aborted => "对局已取消，不计成绩。".into(),
    }
}
