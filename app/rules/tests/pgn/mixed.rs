//! Random games, written in random mixtures of every style, must come back as they were.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use rookery_rules::pgn::{self, Splitter};
use rookery_rules::{Color, GameResult, Line, Move, Position, Role, Rules};

use crate::games::{config, line, result};

/// King, queen, rook, bishop and knight.
const LETTERS: [&str; 15] = [
    "K Q R B N",
    "K D T L S",
    "R D T A C",
    "R D T F C",
    "R D T B C",
    "K D T L P",
    "K H W G S",
    "K D V S J",
    "K V B F H",
    "R D T N C",
    "K D T L R",
    "K D H B R",
    "Кр Ф Л С К",
    "♔ ♕ ♖ ♗ ♘",
    "♚ ♛ ♜ ♝ ♞",
];

/// How one game is written.
#[derive(Debug, Clone)]
struct Style {
    letters: &'static str,
    long: bool,
    capture: &'static str,
    check: &'static str,
    promotion: &'static str,
    castle: &'static str,
    dash: &'static str,
    en_passant: &'static str,
    number: &'static str,
    space: &'static str,
    note: &'static str,
    quotes: Option<(&'static str, &'static str)>,
    draw: &'static str,
    has_terminator: bool,
    width: usize,
}

fn style() -> impl Strategy<Value = Style> {
    let of = |options: &'static [&'static str]| select(options);
    let moves = (
        of(&LETTERS),
        any::<bool>(),
        of(&["x", ":", "", "×"]),
        of(&["+", "", "†"]),
        of(&["=_", "_", "(_)", "/_"]),
        of(&["O", "0", "o"]),
        of(&["-", "–", "‑"]),
        of(&["", " e.p.", "ep", " (e.p.)"]),
    );
    let layout = (
        of(&["_. ", "_.", "_ ", "", "_.\t"]),
        of(&[" ", "  ", "\u{a0}", "\u{200b} ", "\u{ad} "]),
        of(&["", "!?", " $14", " +=", " ±", " {1-0 :( }", " {[%clk 0:01:02]}"]),
        proptest::option::weighted(0.8, select(&[("\"", "\""), ("“", "”")][..])),
        of(&["1/2-1/2", "½-½", "0.5-0.5", "½:½"]),
        any::<bool>(),
        select(&[1, 40, 10_000][..]),
    );
    (moves, layout).prop_map(|(moves, layout)| {
        let (letters, long, capture, check, promotion, castle, dash, en_passant) = moves;
        let (number, space, note, quotes, draw, has_terminator, width) = layout;
        let has_terminator = has_terminator || quotes.is_none();
        Style {
            letters,
            long,
            capture,
            check,
            promotion,
            castle,
            dash,
            en_passant,
            number,
            space,
            note,
            quotes,
            draw,
            has_terminator,
            width,
        }
    })
}

impl Style {
    fn letter(&self, role: Role) -> &'static str {
        let roles = [Role::King, Role::Queen, Role::Rook, Role::Bishop, Role::Knight];
        roles
            .into_iter()
            .zip(self.letters.split(' '))
            .find(|row| row.0 == role)
            .map_or("", |row| row.1)
    }

    fn spell(&self, before: &Position, played: Move) -> String {
        let san = before.san(played);
        let check = if san.ends_with(['+', '#']) { self.check } else { "" };
        let body = san.split(['=', '+', '#']).next().unwrap_or_default();
        let body = match played.from() {
            _ if played.is_castle() => body.replace('O', self.castle),
            Some(from) if self.long => {
                format!("{from}{}{}", if played.is_capture() { 'x' } else { '-' }, played.to())
            }
            _ => body.trim_start_matches(char::is_uppercase).to_owned(),
        };
        let piece = if played.is_castle() { "" } else { self.letter(played.role()) };
        let body = body.replace('x', self.capture).replace('-', self.dash);
        let promotion =
            played.promotion().map(|role| self.promotion.replace('_', self.letter(role)));
        let en_passant = if played.is_en_passant() { self.en_passant } else { "" };
        format!("{piece}{body}{}{check}{en_passant}", promotion.unwrap_or_default())
    }

    fn write(&self, line: &Line, result: GameResult) -> String {
        let result = if result == GameResult::Draw { self.draw } else { result.as_str() };
        let result = result.replace('-', self.dash);
        let mut text = String::new();
        if let Some((open, close)) = self.quotes {
            for (name, value) in [("Event", "Open"), ("White", "Zoë"), ("Result", &result)] {
                text += &format!("[{name} {open}{value}{close}]\n");
            }
        }
        let mut column = 0;
        for (ply, (before, played)) in line.moves().enumerate() {
            let mut word = String::new();
            if before.turn() == Color::White {
                word += &self.number.replace('_', &before.fullmoves().to_string());
            }
            word += &self.spell(before, played);
            word += if ply % 7 == 3 { self.note } else { "" };
            column = (column + word.len()) * usize::from(column + word.len() < self.width);
            text += &word;
            text += if column == 0 { "\n" } else { self.space };
        }
        text + if self.has_terminator { &result } else { "" }
    }
}

/// How a whole file is saved.
#[derive(Debug, Clone)]
struct Saving {
    between: &'static str,
    quoting: &'static str,
    line_end: &'static str,
    mark: &'static str,
}

fn saving() -> impl Strategy<Value = Saving> {
    let of = |options: &'static [&'static str]| select(options);
    (
        of(&[
            "\n",
            "\n\n",
            "\n\nAnd here is board 4, enjoy.\n\n",
            "\n\n-----\n\n",
            "\n%x\n\u{feff}",
        ]),
        of(&["", "", "> ", "> > ", ">>"]),
        of(&["\n", "\r\n", "\r"]),
        of(&["", "\u{feff}"]),
    )
        .prop_map(|(between, quoting, line_end, mark)| Saving {
            between,
            quoting,
            line_end,
            mark,
        })
}

impl Saving {
    fn save(&self, games: &[String]) -> String {
        let mut text = String::from(self.mark);
        for line in games.join(self.between).lines() {
            text.extend([self.quoting, line, self.line_end]);
        }
        text
    }
}

/// The games written out. A game without tags needs the one before it to have ended.
fn written(games: &[(Line, GameResult, Style)]) -> Vec<String> {
    let next_styles = games.iter().skip(1).map(|game| Some(&game.2)).chain([None]);
    let write = |((line, result, style), next): (&(Line, GameResult, Style), Option<&Style>)| {
        let has_terminator = style.has_terminator || next.is_some_and(|next| next.quotes.is_none());
        Style { has_terminator, ..style.clone() }.write(line, *result)
    };
    games.iter().zip(next_styles).map(write).collect()
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn any_mixture_of_styles_reads_right(
        games in vec((line(), result(), style()), 1..4),
        saving in saving(),
    ) {
        let texts = written(&games);
        let read: Vec<_> = pgn::read(&saving.save(&texts)).collect();
        prop_assert_eq!(read.len(), games.len(), "{:?} {:?}", texts, saving);
        for ((read, (line, result, style)), text) in read.into_iter().zip(&games).zip(&texts) {
            let read = read.map_err(|error| TestCaseError::fail(format!("{error}\n{text}\n{saving:?}")))?;
            let moves = read.tree.main_line().map(|id| read.tree[id].played());
            prop_assert!(moves.eq(line.moves().map(|(_, played)| Some(played))), "{text}");
            prop_assert_eq!(read.result, *result, "{}", text);
            prop_assert_eq!(read.tags.get("White"), style.quotes.map(|_| "Zoë"));
        }
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn chunk_boundaries_do_not_matter(
        games in vec((line(), result(), style()), 30..50),
        saving in saving(),
        damage in vec((any::<Index>(), select("{}([\"\r;好\0".chars().collect::<Vec<_>>())), 0..20),
        sizes in vec(prop_oneof![1..4_usize, 1..9000_usize], 1..8),
    ) {
        let mut chars: Vec<char> = saving.save(&written(&games)).chars().collect();
        for (place, c) in damage {
            *place.get_mut(&mut chars) = c;
        }
        let mut whole = Splitter::new();
        let expected = [whole.feed(&String::from_iter(&chars)), whole.finish()].concat();

        let (mut splitter, mut got, mut rest) = (Splitter::new(), Vec::new(), &chars[..]);
        for size in sizes.into_iter().cycle() {
            let Some(chunk) = rest.split_off(..size.min(rest.len())).filter(|c| !c.is_empty()) else { break };
            got.extend(splitter.feed(&String::from_iter(chunk)));
        }
        got.extend(splitter.finish());
        prop_assert!(got == expected);
    }
}
