//! Files that are not plain UTF-8.

use app::library::{Filter, ImportReport, Owner};
use encoding_rs::{GBK, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
use rookery_library::{Progress, Source};

use crate::support::*;

impl Club {
    fn add_as(&self, owner: Owner, encoding: &str, file: &[u8]) -> ImportReport {
        let import = |source: Source| {
            self.import(source.encoded(encoding.parse().ok()), owner, "Games", &Progress::default())
        };
        with_file(file, import).unwrap()
    }

    fn whites(&self, filter: Filter) -> Vec<String> {
        read(&self.text(filter)).iter().map(|game| game.tags.get("White").unwrap().into()).collect()
    }
}

fn whites(file: impl AsRef<[u8]>) -> Vec<String> {
    let club = Club::new();
    assert_eq!(club.add(ANN, "Games", file).errors, []);
    club.whites(Filter::default())
}

#[test]
fn a_guess_is_reported_with_a_name_as_it_was_read() {
    let club = Club::new();
    let [found] = &club.add(ANN, "Games", sample("encoding-gbk")).encodings[..] else { panic!() };
    assert_eq!((&*found.encoding, &*found.sample, found.is_guess), ("GBK", "王小明", true));
    assert_eq!(club.add(ANN, "Games", game("王小明", "1. e4 *")).encodings, []);
}

#[test]
fn a_few_old_games_far_into_a_utf8_file_come_out_right() {
    for (encoding, name) in [
        (GBK, "王小明，市少年国际象棋队"),
        (WINDOWS_1251, "Петров, Иван"),
        (WINDOWS_1250, "Dvořák, Jiří"),
        (WINDOWS_1252, "Müller, Jörg"),
    ] {
        let old = game(name, "1. d4 *");
        let (first, last) = (game("Zoë", "1. e4 *") + &numbered(0..3000), game("李华", "1. c4 *"));
        let names = whites([first.as_bytes(), &encoding.encode(&old).0, last.as_bytes()].concat());
        assert_eq!([&names[0], &names[3001], &names[3002]], ["Zoë", name, "李华"]);
    }
}

#[test]
fn a_chinese_name_that_passes_for_utf8_goes_with_its_game() {
    let text = "[Event \"市少年国际象棋比赛\"]\r\n[White \"陆陆\"]\r\n\r\n1. e4 *\r\n\r\n";
    assert!(str::from_utf8(&GBK.encode("陆陆").0).is_ok());
    assert_eq!(
        whites([&GBK.encode(text).0, game("Zoë", "1. d4 *").as_bytes()].concat()),
        ["陆陆", "Zoë"]
    );
}

#[test]
fn another_encoding_replaces_what_the_same_file_brought_its_owner_and_nothing_else() {
    let (club, file) = (Club::new(), [sample("encoding-cp850"), numbered(0..1).into()].concat());
    club.add(ANN, "Games", game("Earlier", "1. d4 *"));
    let [anns, bobs] = [ANN, BOB].map(|owner| club.add(owner, "Games", &file));
    let garbled = club.whites(within(&bobs));
    assert_eq!(club.add_as(ANN, "macintosh", &file).replaced, 1);
    let right = club.add_as(ANN, "cp850", &file);
    assert_eq!((right.replaced, &*right.encodings[0].sample), (1, "Müller, Jürgen"));
    assert_eq!(club.whites(within(&anns)), ["Earlier", "Player 0", "Müller, Jürgen"]);
    assert_eq!(club.whites(within(&bobs)), garbled);
    assert_eq!(club.add_as(ANN, "cp850", &file).replaced, 0);
}

#[test]
fn utf16_without_its_mark_is_never_garbled_in_silence() {
    let text = game("Игрок", "1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 1-0");
    let (club, file) =
        (Club::new(), text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let report = club.add(ANN, "Games", &file);
    assert_eq!(report.encodings.len() + report.unreadable.len(), 1);
    club.add_as(ANN, "utf-16le", &file);
    assert_eq!(club.whites(Filter::default()), ["Игрок"]);
}

#[test]
fn the_escapes_of_mail_and_html_are_undone_but_a_games_own_are_not() {
    for text in [
        "<p>[White &quot;J&ouml;rg &amp; Co&quot;]<br>1.&nbsp;<b>e4</b> e5 2. Nf3 &frac12;&ndash;&#189;</p>",
        "Content-Transfer-Encoding: quoted-printable\n\n[White \"J=C3=B6rg & =\nCo\"]\n1. e4 e5=\n 2. N=\nf3 =C2=BD-=C2=BD",
        "Content-Transfer-Encoding: quoted-printable\n\n[White \"Jörg & Co\"]\n1. e4 e5 2. Nf3 ½-½",
        "[White \"J=F6rg & Co\"]=20\n1. e4 e5 2. Nf=\n3 1/2-1/2",
    ] {
        let club = Club::new();
        club.add(ANN, "Games", text);
        let stored = club.text(Filter::default());
        assert!(
            stored.contains("\"Jörg & Co\"") && stored.contains("1. e4 e5 2. Nf3 1/2-1/2"),
            "{stored}"
        );
    }
    assert_eq!(whites(game("A &amp; B=3D", "1. e4 {<br> =20\n&lt;} *")), ["A &amp; B=3D"]);
}

#[test]
fn piece_letters_in_a_code_page_are_read() {
    for file in [
        &b"1. e4 e5 2. \xcaf3 \xca\xf0e7 3. \xd1c4 {\xeb\xf3\xf7\xf8\xe8\xe9 \xf5\xee\xe4}"[..],
        b"1. e4 e5 2. \xa4f3 \xa2e7 3. \xa5c4",
    ] {
        let club = Club::new();
        let report = club.add(ANN, "Games", file);
        assert!(club.text(Filter::default()).contains("2. Nf3 Ke7 3. Bc4"), "{report:?}");
    }
}

#[test]
fn a_plain_file_is_not_taken_for_mail_by_its_web_addresses_or_assessments() {
    let site = "https://example.org/t?rd=10&details=YES&flag=30";
    for between in ["Standings: https://example.org/t?id=0a91", "; https://example.org/?game=3d41"]
    {
        let club = Club::new();
        club.add(ANN, "Games", format!("{between}\n\n[Site \"{site}\"]\n\n1. e4 {{eval=25}} *\n"));
        let stored = club.text(Filter::default());
        assert!(stored.contains(site) && stored.contains("eval=25"), "{stored}");
    }
    let club = Club::new();
    club.add(ANN, "Games", format!("{:>75}\nNc6 *\n", "1. e4 {eval=25} e5 2. Nf3="));
    assert!(club.text(Filter::default()).contains("eval=25"));
}

#[test]
fn a_game_that_is_all_valid_as_utf8_follows_its_file_or_the_choice() {
    let gbk = |name| GBK.encode(&game(name, "1. e4 *")).0.into_owned();
    assert!(str::from_utf8(&gbk("郑伟")).is_ok());
    assert_eq!(whites([gbk("王小明，市少年国际象棋队"), gbk("郑伟")].concat())[1], "郑伟");
    let club = Club::new();
    club.add_as(ANN, "gbk", &gbk("郑伟"));
    assert_eq!(club.whites(Filter::default()), ["郑伟"]);
}

#[test]
fn a_utf8_game_with_no_blank_line_before_a_chinese_one_stays_utf8() {
    let games = [game("Müller, Jörg", "1. e4 *"), game("Карпов", "1. c4 *")].concat();
    let old = game("王小明，市少年国际象棋队", "1. d4 *").replace("\n\n", "\n");
    let file = [games.replace("\n\n", "\n").as_bytes(), &GBK.encode(&old).0].concat();
    assert_eq!(whites(file)[..2], ["Müller, Jörg", "Карпов"]);
}

#[test]
fn a_file_that_only_starts_like_another_replaces_nothing() {
    let start = format!("{}{}", game("Ann", "1. e4 *"), " \n".repeat(600_000));
    let file = |last| WINDOWS_1252.encode(&(start.clone() + &game(last, "1. d4 *"))).0.into_owned();
    let club = Club::new();
    club.add(ANN, "Games", file("Müller"));
    assert_eq!(club.add_as(ANN, "windows-1252", &file("Jörgen")).replaced, 0);
    assert_eq!(club.whites(Filter::default()), ["Ann", "Müller", "Jörgen"]);
}
