//! Filters, sorts and paging against doing the same to a plain list of rows.

use app::library::{
    Choice, Filter, GameRow, LibraryId, NameKind, Order, Outcome, Page, PositionFilter, Sort,
};
use fastrand::Rng;
use rookery_library::Error;
use rules::{Color, GameResult, Variant};

use crate::support::*;

fn stocked() -> (Club, Vec<GameRow>) {
    let (club, mut rng) = (Club::new(), Rng::with_seed(2));
    let games: Vec<_> = (0..420).map(|number| random_game(&mut rng, number)).collect();
    add_in_pieces(&club, &mut rng, ANN, &games);
    let rows = (1..=420).map(|id| club.game(LibraryId(id)).unwrap().row).collect();
    (club, rows)
}

fn every_page(club: &Club, filter: &Filter) -> Vec<u32> {
    let page = |page| club.page(&Filter { page, ..filter.clone() }).unwrap();
    (0..page(0).count()).flat_map(|index| page(index).rows).map(|row| row.id.0).collect()
}

fn name(row: &GameRow, side: Color) -> String {
    row.players[side].name.clone().unwrap_or_default().to_lowercase().replace('é', "e")
}

fn rating(row: &GameRow) -> u16 {
    let known: Vec<u16> = row.players.iter().filter_map(|player| player.rating).collect();
    known.iter().sum::<u16>().checked_div(known.len() as u16).unwrap_or(0)
}

#[test]
fn every_sort_pages_through_the_whole_order_in_both_directions() {
    let (club, rows) = stocked();
    for outcome in [None, Some(Outcome::Draw)] {
        for &(sort, _) in Sort::ALL {
            let mut rows = rows.clone();
            rows.retain(|row| outcome.is_none() || row.result == GameResult::Draw);
            match sort {
                Sort::Added | Sort::Collection => {}
                Sort::Date => rows.sort_by_key(|row| row.date),
                Sort::White => rows.sort_by_key(|row| name(row, Color::White)),
                Sort::Black => rows.sort_by_key(|row| name(row, Color::Black)),
                Sort::Rating => rows.sort_by_key(rating),
                Sort::Length => rows.sort_by_key(|row| row.plies),
            }
            let mut expected: Vec<_> = rows.iter().map(|row| row.id.0).collect();
            for order in [Order::Ascending, Order::Descending] {
                let filter = Filter { sort, order, outcome, ..Filter::default() };
                assert_eq!(every_page(&club, &filter), expected, "{filter:?}");
                expected.reverse();
            }
        }
    }
}

#[test]
fn each_filter_finds_the_games_it_describes() {
    use Color::{Black, White};
    fn is(row: &GameRow, side: Color, start: &str) -> bool {
        name(row, side).starts_with(start)
    }
    fn event(row: &GameRow) -> &str {
        row.event.as_deref().unwrap_or("")
    }
    fn date(row: &GameRow) -> String {
        row.date.map(String::from).unwrap_or_default()
    }
    fn lost(row: &GameRow, side: Color) -> bool {
        is(row, side, "euwe") && row.result.winner() == Some(!side)
    }
    type IsWanted = fn(&GameRow) -> bool;
    let cases: [(_, IsWanted); _] = [
        ("player=RÉT", |row| is(row, White, "reti") || is(row, Black, "reti")),
        ("player=\"tal\"", |row| name(row, White) == "tal"),
        ("player=tal&color=black", |row| is(row, Black, "tal")),
        ("player=euwe&result=lost", |row| lost(row, White) || lost(row, Black)),
        ("player=euwe&color=white&result=won", |row| {
            is(row, White, "euwe") && row.result == GameResult::WhiteWins
        }),
        ("result=black", |row| row.result == GameResult::BlackWins),
        ("result=unfinished", |row| row.result == GameResult::Unknown),
        ("from=1953-10&to=1960", |row| matches!(&*date(row), "1953" | "1960-03-15")),
        ("to=1953-09-01", |row| date(row).starts_with("1953")),
        ("min_rating=2200&max_rating=2600", |row| (2200..=2600).contains(&rating(row))),
        ("max_rating=1600", |row| (1..=1600).contains(&rating(row))),
        ("event=hast", |row| event(row) == "Hastings"),
        ("q=zurich anand riga", |row| {
            event(row) == "Zürich Masters"
                && row.site.as_deref() == Some("Riga")
                && (is(row, White, "anand") || is(row, Black, "anand"))
        }),
        ("player=e&event=m z", |row| {
            event(row) == "Zürich Masters" && (is(row, White, "e") || is(row, Black, "e"))
        }),
        ("q=euwe anand", |row| {
            Color::ALL.into_iter().any(|side| is(row, side, "euwe") && is(row, !side, "anand"))
        }),
        ("q=memorial&min_rating=2700&result=draw", |row| {
            event(row) == "Tal Memorial" && rating(row) >= 2700 && row.result == GameResult::Draw
        }),
    ];
    let (club, rows) = stocked();
    for (query, is_wanted) in cases {
        let filter = Filter::from_pairs(query.split('&').filter_map(|pair| pair.split_once('=')));
        let expected: Vec<_> = rows.iter().rev().filter(|row| is_wanted(row)).collect();
        assert!(!expected.is_empty(), "{query} tests nothing");
        let expected: Vec<_> = expected.iter().map(|row| row.id.0).collect();
        assert_eq!(every_page(&club, &filter), expected, "{query}");
    }
}

#[test]
fn a_page_past_the_end_is_the_last_and_an_empty_list_has_one_page() {
    let club = Club::new();
    assert_eq!(club.page(&Filter { page: 3, ..Filter::default() }).unwrap(), Page::default());
    club.add(ANN, "Games", numbered(0..101));
    let last = club.page(&Filter { page: u32::MAX, ..Filter::default() }).unwrap();
    assert_eq!((last.index, last.count(), last.rows.len()), (2, 3, 1));
}

#[test]
fn openings_are_named_by_position_and_found_by_name_or_code() {
    let club = Club::new();
    let moves = ["1. c4 e6 2. Nc3 Bb4 3. d4 Nf6 *", "1. e4 c5 *", "1. e4 e5 2. f4 *", "*"];
    club.add(ANN, "Games", moves.map(|moves| game("Ann", moves)).concat());
    let found = |key, text| every_page(&club, &Filter::from_pairs([(key, text)]));
    assert_eq!(found("opening", "nimzo indian"), [1]);
    assert_eq!(found("opening", "B2"), [2]);
    assert_eq!(found("opening", "\"King's Gambit\""), [3]);
    assert_eq!(found("q", "ann defense"), [2, 1]);
    assert_eq!(club.game(LibraryId(1)).unwrap().row.opening.unwrap().eco, "E20");
}

#[test]
fn suggestions_are_the_commonest_matching_names_as_they_are_spelt() {
    let club = Club::new();
    club.add(ANN, "Games", game("Réti", "1. Nf3 *") + &game("Reshevsky", "1. e4 c5 *"));
    club.add(ANN, "Games", game("Réti", "1. c4 *"));
    let suggest = |kind, typed| -> Vec<_> {
        let found = club.suggest(kind, typed).unwrap();
        found.iter().map(|found| format!("{} {}", found.name, found.games)).collect()
    };
    assert_eq!(suggest(NameKind::Player, "re"), ["Réti 2", "Reshevsky 1"]);
    assert_eq!(suggest(NameKind::Player, " "), ["Black 3", "Réti 2", "Reshevsky 1"]);
    assert_eq!(suggest(NameKind::Event, "o"), ["Open 3"]);
    assert_eq!(suggest(NameKind::Opening, "sic"), ["Sicilian Defense 1"]);
}

#[test]
fn a_bad_position_is_an_error_and_an_illegal_move_finds_nothing() {
    let club = Club::new();
    club.add(ANN, "Games", game("Ann", "*"));
    let page = |fen: &str, next: &str| {
        let (fen, next) = (fen.into(), next.parse().ok());
        let position = Some(PositionFilter { fen, variant: Variant::Standard, next });
        club.page(&Filter { position, ..Filter::default() })
    };
    assert!(matches!(page("hello", ""), Err(Error::BadPosition(_))));
    let start = rules::Position::default().fen();
    assert_eq!(["", "e2e5", "0000"].map(|next| page(&start, next).unwrap().total), [1, 0, 0]);
}
