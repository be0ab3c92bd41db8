use app::people::{AccountFault, Password};

use crate::text::account::Account;

chinese!(Account {
    title = "账号";
    card_title = "用卡片登录";
    card_code = "卡片上的代码";
    sign_in = "登录";
    sign_up = "注册账号";
    sign_out = "退出登录";
    sign_out_everywhere = "在所有设备上退出";
    sign_in_pitch = "你在这个浏览器里下过的棋会一并归入账号。";
    sign_up_pitch = "有了账号，你就有等级分，还能在任何设备上找到自己的对局。下过的棋都会保留，无需电子邮箱。";
    private_club = "这是私人俱乐部，请登录后继续。";
    no_account = "第一次来？";
    has_account = "已有账号？";
    forgotten = "忘记密码？";
    forgotten_help = "请联系组织者，他们可以在自己的页面上为你重设密码。";
    invitation = "邀请码";
    invitation_help = "这是私人俱乐部，需要管理员的邀请才能加入。";
    name = "名字";
    name_help = "别人会看到这个名字，登录时也用它。";
    password = "密码";
    password_help(least) = format!("至少 {least} 个字符。请勿使用其他网站的密码。");
    show_password = "显示密码";

    profile = "我的主页";
    signed_in_as(name) = format!("当前登录的账号是 {name}。");
    guest = "你目前是访客";
    guest_name_help = "别人会看到这个名字，有了名字才能上排行榜。";
    guest_devices_help = "你的对局属于这个浏览器。用私人链接可以在另一台设备上继续。";
    rename = "修改名字";
    renamed = "名字已修改。";
    current_password = "当前密码";
    new_password = "新密码";
    change_password = "修改密码";
    change_password_help = "修改后，你的其他设备会退出登录。";
    password_changed = "密码已修改。";
    devices = "设备";
    devices_help = "每台设备都会保持登录，直到你退出。";
    games = "对局";
    games_help = "你在这里下过的和棋谱集里的所有对局，合为一个 PGN 文件。";
    export = "下载我的对局";
    leaving = "注销账号";
    delete = "删除账号";
    delete_help = "对手仍会保留与你下过的对局。";
    delete_warning = "你的名字、等级分、好友和棋谱集都将删除，与他人未下完的对局按认输处理。此操作无法撤销，请先下载你的对局。";
    delete_for_good = "永久删除";
});

pub fn fault(fault: &AccountFault) -> String {
    match fault {
        AccountFault::SignInRequired => "这是私人俱乐部，请先登录。",
        AccountFault::SessionEnded => "你已退出登录，请刷新页面。",
        AccountFault::WrongCredentials => "名字或密码不正确。",
        AccountFault::WrongPassword => "密码不正确。",
        AccountFault::BadPassword => {
            return format!("密码须为 {} 至 {} 个字符。", Password::MIN_CHARS, Password::MAX_CHARS);
        }
        AccountFault::NameTaken => "这个名字或与它相似的名字已被使用。",
        AccountFault::NameWithoutLetters => "名字中至少要有一个文字或数字。",
        AccountFault::BadInvitation => "邀请码有误、已用完或已过期，请向管理员再要一个。",
        AccountFault::NoAccount => "此操作需要账号。",
        AccountFault::AlreadySignedIn => "你已经登录了。",
        AccountFault::NoSuchPerson => "这个地址没有对应的棋手。",
    }
    .into()
}
