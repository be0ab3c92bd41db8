use app::Error;
use app::library::{LibraryFault, MAX_COLLECTIONS, MAX_PRINTED, MAX_RENAMED, MAX_WITH_VARIATIONS};
use app::organiser::{MAX_CLASS, OrganiserFault};
use rules::game::Refusal;
use rules::notation::MoveTextError;
use rules::{FenError, Illegal, Role};

use super::grammar::{piece, size, variant};
use crate::text::errors::Errors;

chinese!(Errors {
    describe(error) = describe(error);
    illegal(why) = illegal(why);
    how_it_moves(role) = how_it_moves(role);
    move_text(error) = move_text(error);
});

fn describe(error: &Error) -> String {
    match error {
        Error::BadRequest(cause) => format!("服务器无法读取请求（{cause}）。可以试试刷新页面。"),
        Error::TooLarge { limit } => format!("内容太大，上限是 {}。", size(*limit)),
        Error::Library(fault) => library(*fault),
        Error::AddOn(fault) => super::add_ons::fault(fault),
        Error::Account(fault) => super::account::fault(fault),
        Error::Analysis(fault) => super::analysis::fault(fault),
        Error::Club(fault) => super::club::fault(fault),
        Error::Organiser(fault) => organiser(fault),
        Error::Tournament(fault) => super::directing::fault(fault),
        Error::Training(fault) => super::train::fault(fault),
        Error::Review(fault) => super::review::fault(fault),
        Error::TooFast { wait_seconds } => format!("操作太频繁，请 {wait_seconds} 秒后再试。"),
        Error::StockfishMissing => "此功能需要 Stockfish，但没有找到。首页有安装说明。".into(),
        Error::GameRunning => "这盘棋还在进行，结束后引擎才会分析。".into(),
        Error::NoSuchRoute => "这个地址没有页面。".into(),
        Error::UnknownHost(host) => {
            format!("服务器不接受这个主机名。请加上 --allow-host {host} 启动。")
        }
        Error::CrossOrigin => "服务器认为这个请求来自其他网站，已拒绝。".into(),
        Error::NoSuchGame => "这个地址没有对局，请检查链接。".into(),
        Error::NotYourSeat => "只有这个座位上的棋手才能这样做。".into(),
        Error::NotInThisMode => "这类对局中不能这样做。".into(),
        Error::Refused(refusal) => refused(*refusal).into(),
        Error::BadFen(fault) => format!("这个 FEN 无法使用：{}。", fen(*fault)),
        Error::AlreadyOver => "在这个局面下，对局已经结束。".into(),
        Error::OtherVariant(other) => format!("这是“{}”的局面，请选择该变体。", variant(*other)),
        Error::BadTimeControl => "双方都要有时间：最多 6 小时，每步最多加 10 分钟。".into(),
        Error::BadChat { limit } => format!("消息须为 1 至 {limit} 个字符。"),
        Error::NeedsStockfish(level) => {
            format!("{level} 级需要 Stockfish，但没有找到。首页有安装说明。")
        }
        Error::Engine(cause) => format!("引擎没有响应（{cause}）。"),
        Error::BadName { limit } => format!("名字须为 1 至 {limit} 个可见字符。"),
        Error::BadLink => "链接已过期或已被使用。请在另一台设备的设置中重新生成。".into(),
        Error::Storage(cause) => format!("服务器无法使用数据文件夹（{cause}）。磁盘是不是满了？"),
        Error::Unreachable => "无法连接服务器。Rookery 还在运行吗？".into(),
    }
}

fn library(fault: LibraryFault) -> String {
    match fault {
        LibraryFault::NoSuchCollection => "这个棋谱集已不存在。",
        LibraryFault::NoSuchImport => "这次导入的报告已不再保留，对局都在棋谱库里。",
        LibraryFault::NotOwner => "只有棋谱集的主人才能修改它。",
        LibraryFault::NothingToRemove => "这些对局都不在你的棋谱集里，所以你不能删除。",
        LibraryFault::UndoExpired => "已经无法撤销。",
        LibraryFault::BadName => "棋谱集的名称须为一行，1 至 100 个字符。",
        LibraryFault::NameTaken => "你已有同名的棋谱集。",
        LibraryFault::PlayedCollection => "在这里下的棋会自动收入这个棋谱集，它的名称也不能修改。",
        LibraryFault::SearchTooLong => "搜索词太多了。",
        LibraryFault::TooManyImports => "你有太多导入在等待，请等其中一个结束后再试。",
        LibraryFault::TooManyCollections => {
            return format!("你已有 {MAX_COLLECTIONS} 个棋谱集，达到了上限。");
        }
        LibraryFault::QuotaReached => "你的对局已占满俱乐部给你的空间。请删除一些，再到“最近删除”里彻底删除。",
        LibraryFault::DiskNearlyFull => "服务器的磁盘已满，只剩下为进行中的对局保留的空间。",
        LibraryFault::StorageFailed => "服务器无法写入棋谱库，原因见服务器日志。",
        LibraryFault::UnknownEncoding => "没有这种编码。",
        LibraryFault::BadMaterial => "子力请写成 KRP v KR：先写白方，再写 v，然后是黑方。P1-3 表示一到三个兵，P* 表示任意数量。",
        LibraryFault::BadPattern => "无法读取这个棋形。请重新在棋盘上摆出。",
        LibraryFault::BadRenaming => "请填写 1 到 50 个现有名称，新名称最多 255 个字符。",
        LibraryFault::RenamedAgain => "其中一些对局后来又改过名，请先撤销那一次。",
        LibraryFault::NothingToRename => "你自己的对局都不会有变化。",
        LibraryFault::TooManyToRename => return format!("一次最多为 {MAX_RENAMED} 盘棋改名，注释总量不超过 128 MB。"),
        LibraryFault::TooManyToPrint => return format!("一次最多打印 {MAX_PRINTED} 盘棋，请少选一些。"),
        LibraryFault::TooManyVariations => return format!("只有带注释的对局不超过 {MAX_WITH_VARIATIONS} 盘的棋谱集才能计入变着。"),
        LibraryFault::Upgrading => "棋谱库正在升级，请稍后再试。",
    }
    .into()
}

const fn refused(refusal: Refusal) -> &'static str {
    match refusal {
        Refusal::Illegal(why) => illegal(why),
        Refusal::NoSuchBoard => "这盘棋没有这块棋盘。",
        Refusal::Stale => "局面刚刚变了，请重试。",
        Refusal::Over => "对局已结束。",
        Refusal::Paused => "对局已暂停。",
        Refusal::TouchMove => "你先摸了另一个棋子。",
        Refusal::StrictRules => "严格规则不允许这样做。",
        Refusal::CasualRules => "这只在严格规则下适用。",
        Refusal::NotIllegal => "这步棋符合规则。",
        Refusal::NothingToTakeBack => "没有可以悔的棋。",
        Refusal::NothingToClaim => "现在不能要求判和。",
        Refusal::AlreadyDeclined => "请先走一步棋再提。",
        Refusal::TooLateToAbort => "双方都已走棋，对局不能取消。",
        Refusal::OpponentIsHere => "对手离开的时间还不够长。",
        Refusal::NoOffer => "这个提议已失效。",
        Refusal::TooEarlyForDraw => "双方都走过棋之后才能议和。",
    }
}

const fn illegal(why: Illegal) -> &'static str {
    match why {
        Illegal::NoPiece => "这个格子上没有棋子。",
        Illegal::NotYourTurn => "还没轮到你走。",
        Illegal::OwnPiece => "那里有你自己的棋子。",
        Illegal::Geometry(role) => how_it_moves(role),
        Illegal::PathBlocked => "路线被挡住了。",
        Illegal::Pinned => "这个棋子被牵制了：走开后你的王会被将军。",
        Illegal::IntoCheck => "你的王走到那里会被将军。",
        Illegal::StillInCheck => "你的王正被将军，这步棋不能解将。",
        Illegal::CastlingRightLost => "不能王车易位：王或这个车已经走动过。",
        Illegal::CastlingBlocked => "不能王车易位：中间有棋子阻挡。",
        Illegal::CastlingOutOfCheck => "被将军时不能王车易位。",
        Illegal::CastlingThroughCheck => "王车易位时，王不能经过或到达受攻击的格子。",
        Illegal::Promotion => "兵走到底线时必须升变，也只有在底线才能升变。",
        Illegal::Drop => "这个棋子不能放在那里。",
    }
}

const fn how_it_moves(role: Role) -> &'static str {
    match role {
        Role::Pawn => "兵向前直走一格（第一步可走两格），向斜前方吃子。",
        Role::Knight => "马走“日”字：先直走两格，再横走一格，可以越子。",
        Role::Bishop => "象沿斜线走，格数不限。",
        Role::Rook => "车沿横线或直线走，格数不限。",
        Role::Queen => "后沿横线、直线或斜线走，格数不限。",
        Role::King => "王可以向任何方向走一格。",
    }
}

pub const fn fen(fault: FenError) -> &'static str {
    match fault {
        FenError::Empty => "内容为空",
        FenError::TooLong => "内容过长",
        FenError::Board => "棋盘须为八行，每行八格",
        FenError::Pocket => "无法读取手中的棋子",
        FenError::Turn => "行棋方须为 w 或 b",
        FenError::Castling => "无法读取易位权",
        FenError::EnPassant => "无法读取吃过路兵的格子",
        FenError::Counters => "无法读取步数",
        FenError::Kings => "双方须各有一个王",
        FenError::PawnOnBackRank => "有兵位于底线",
        FenError::OppositeCheck => "没轮到走棋的一方正被将军",
        FenError::Unreachable => "实战中不可能出现这个局面",
    }
}

pub fn move_text(error: MoveTextError) -> String {
    match error {
        MoveTextError::NotAMove => "这不是着法。着法的写法如 e4、Nf3、O-O 或 g1f3。".into(),
        MoveTextError::Ambiguous => "不止一个棋子能走这步，请写明是哪一个，如 Nbd2。".into(),
        MoveTextError::MissingPromotion { to, .. } => format!("请写明兵升变为什么，如 {to}=Q。"),
        MoveTextError::Illegal { role, to: Some(to), .. } => {
            format!("没有{}可以走到 {to}。", piece(role))
        }
        MoveTextError::Illegal { role, to: None, .. } => {
            format!("没有{}可以走这步棋。", piece(role))
        }
    }
}

fn organiser(fault: &OrganiserFault) -> String {
    match fault {
        OrganiserFault::NotOrganiser => "只有组织者可以这样做。",
        OrganiserFault::LastOrganiser => "请先任命另一位组织者。",
        OrganiserFault::IsOrganiser => "此人是组织者，请先撤销其身份。",
        OrganiserFault::OrganisersBrowser => {
            "这是组织者的浏览器。请换一个，或先在组织者页面任命该账号。"
        }
        OrganiserFault::NeedsPassword => "该账号只有登录卡，请先重设其密码。",
        OrganiserFault::StillPlaying(name) => {
            return format!("{name} 正在下计时对局，请先结束那一局。");
        }
        OrganiserFault::SamePerson => "请选择两个不同的人。",
        OrganiserFault::GuestHeir => "访客不能接管账号，请反过来合并。",
        OrganiserFault::NameLocked => "你的名字已被组织者锁定。",
        OrganiserFault::NameRequired => "这个俱乐部需要你先填写名字，可在“设置”中填写。",
        OrganiserFault::Muted => "你已被组织者禁言。",
        OrganiserFault::ChatRestricted => "这个俱乐部不允许这样聊天。",
        OrganiserFault::ImportsRestricted => "这个俱乐部不允许你导入对局，请询问组织者。",
        OrganiserFault::EngineOff => "组织者关闭了引擎帮助。",
        OrganiserFault::ClocksHeld => "组织者暂停了棋钟。",
        OrganiserFault::BadCard => "代码有误，或卡片已被收回。",
        OrganiserFault::NotUtf8 => "这个文件不是 UTF-8 文本。请另存为“CSV UTF-8”，或直接粘贴名字。",
        OrganiserFault::QuestionClosed => "这个问题已经结束。",
        OrganiserFault::Gone => "它已经不存在了。",
        OrganiserFault::FixedAddress => "地址是在服务器启动时设定的。",
        OrganiserFault::BadClass => return format!("一个班级有 1 到 {MAX_CLASS} 个名字。"),
        OrganiserFault::PupilName(name) => {
            return format!("名字“{name}”已被占用、重复或太长。请修改或不添加。");
        }
        OrganiserFault::CannotListen(cause) => return format!("服务器无法在该地址监听：{cause}"),
    }
    .into()
}
