//! Correcting tags, renaming, and the order of a collection.

use app::analysis::Kept;
use app::library::{
    Excerpt, Filter, LibraryFault, LibraryId, NameKind, Order, Owner, Renaming, Selection, Sort,
};
use rookery_library::Error;
use rules::GameResult;

use crate::support::*;

const FIRST: LibraryId = LibraryId(1);

fn merging(from: &[&str], to: &str) -> Renaming {
    let from = from.iter().map(|&name| name.into()).collect();
    Renaming { selection: Filter::default().into(), kind: NameKind::Player, from, to: to.into() }
}

fn spellings() -> String {
    game("Korchnoi", "1. e4 {Kept} e5 1-0")
        + &game("Kortschnoj", "1. d4 d5 1-0")
        + &game("Korchnoi Jr", "1. c4 1-0")
}

impl Club {
    fn listed_whites(&self, filter: Filter) -> Vec<String> {
        let rows = self.page(&filter).unwrap().rows;
        rows.into_iter().map(|row| row.players.white.name.unwrap()).collect()
    }

    fn games_of(&self, player: &str) -> u32 {
        self.page(&Filter { player: Filter::exactly(player), ..Filter::default() }).unwrap().total
    }

    fn correct(&self, owner: Owner, id: LibraryId, white: &str) -> (LibraryId, Kept) {
        let opened = self.open_game(owner, id).unwrap();
        let mut game = read(&opened.pgn).remove(0);
        game.tags.set("White", white);
        game.result = GameResult::Draw;
        let saved = self.save_tags(owner, &game, opened.edition.as_ref(), "Analyses").unwrap();
        (saved.edition.game, saved.kept)
    }
}

#[test]
fn a_corrected_game_keeps_its_number_and_is_found_as_it_now_is() {
    let club = Club::new();
    club.add(ANN, "Mine", spellings());
    let stale = club.open_game(ANN, FIRST).unwrap();
    assert_eq!(club.correct(ANN, FIRST, "Tal"), (FIRST, Kept::InPlace));
    assert_eq!((club.games_of("Tal"), club.games_of("Korchnoi"), club.sizes()), (1, 0, (3, 3, 3)));
    assert_eq!(club.explore(&Default::default(), &Default::default()).unwrap().tally.draws, 1);
    assert_eq!(club.add(ANN, "Mine", club.text(Filter::default())).imported, 0);
    let from_another_window =
        club.save_notes(ANN, &read(&stale.pgn)[0], stale.edition.as_ref(), "Analyses");
    assert_eq!((from_another_window.unwrap().kept, club.games_of("Tal")), (Kept::BesideNewer, 1));
}

#[test]
fn a_correction_of_a_shared_game_is_the_editors_alone_and_its_address_leads_there() {
    let club = Club::new();
    let anns = club.add(ANN, "Mine", spellings()).collection.unwrap();
    let bobs = within(&club.add(BOB, "His", spellings()));
    let before = club.text(bobs.clone());
    club.correct(ANN, FIRST, "Tal");
    assert_eq!(club.text(bobs), before);
    assert!(club.open_game(ANN, FIRST).unwrap().pgn.contains("Tal"));
    assert!(club.open_game(BOB, FIRST).unwrap().pgn.contains("Korchnoi"));
    assert_eq!(
        club.listed_whites(Filter::of_collection(anns)),
        ["Tal", "Kortschnoj", "Korchnoi Jr"]
    );
}

#[test]
fn a_merge_changes_whole_names_in_ones_own_games_and_is_undone_exactly() {
    let club = Club::new();
    let anns = within(&club.add(ANN, "Mine", spellings()));
    let bobs = within(&club.add(
        BOB,
        "His",
        game("Korchnoi", "1. e4 {Kept} e5 1-0") + &game("Korchnoi", "1. b3 0-1"),
    ));
    let before = [club.text(anns.clone()), club.text(bobs.clone())];
    let renaming = merging(&["korchnoi", "Kortschnoj"], "Korchnoi, Viktor");
    let preview = club.preview_rename(ANN, &renaming).unwrap();
    assert_eq!((preview.games, preview.untouched), (2, 1));

    let renamed = club.rename(ANN, &renaming).unwrap();
    assert_eq!(
        (renamed.games, club.games_of("Korchnoi, Viktor"), club.games_of("Korchnoi Jr")),
        (2, 2, 1)
    );
    assert!(club.text(anns.clone()).contains("Kept") && club.text(bobs.clone()) == before[1]);
    assert_eq!(club.renamings(ANN).unwrap(), std::slice::from_ref(&renamed));
    assert!(matches!(
        club.undo_rename(BOB, renamed.undo),
        Err(Error::Refused(LibraryFault::NotOwner))
    ));

    club.undo_rename(ANN, renamed.undo).unwrap();
    assert_eq!([club.text(anns), club.text(bobs)], before);
    assert_eq!((club.sizes(), club.renamings(ANN).unwrap()), ((4, 4, 4), vec![]));
}

#[test]
fn an_index_that_renamings_have_patched_answers_as_a_new_one_does() {
    let (club, mut rng) = (Club::new(), fastrand::Rng::with_seed(5));
    let games: Vec<_> = (0..150).map(|number| random_game(&mut rng, number)).collect();
    add_in_pieces(&club, &mut rng, ANN, &games);
    club.rename(ANN, &merging(&["Tal", "Réti"], "Zukertort")).unwrap();
    club.rename(ANN, &Renaming { kind: NameKind::Event, ..merging(&["Hastings"], "Aachen") })
        .unwrap();
    let answers = || {
        let queries = [
            "player=zuk",
            "player=tal",
            "q=hastings",
            "event=aachen",
            "sort=white",
            "sort=black&page=2",
        ];
        let page = |query: &str| {
            club.page(&Filter::from_pairs(query.split('&').filter_map(|pair| pair.split_once('='))))
        };
        (queries.map(|query| page(query).unwrap()), club.suggest(NameKind::Player, "z").unwrap())
    };
    let patched = answers();
    assert!(patched.0.iter().all(|page| page.total > 0));
    club.rebuild_index().unwrap();
    assert_eq!(patched, answers());
}

#[test]
fn a_collection_keeps_its_owners_order_and_is_exported_as_it_is_viewed() {
    let club = Club::new();
    let id = club.add(ANN, "Mine", numbered(1..5)).collection.unwrap();
    let own = Filter::of_collection(id);
    let numbers = |names: Vec<String>| names.concat().replace("Player ", "");
    let last_two = Excerpt::from(Selection::Games(vec![LibraryId(4), LibraryId(3)]));
    assert!(club.arrange(BOB, id, &last_two, 1).is_err());
    club.arrange(ANN, id, &last_two, 1).unwrap();
    club.add(ANN, "Mine", numbered(5..6));
    assert_eq!(numbers(club.listed_whites(own.clone())), "13425");

    let exported = |view: Filter| {
        let mut out = Vec::new();
        club.export(&Excerpt { selection: own.clone().into(), view }, &mut out).unwrap();
        let games = read(&String::from_utf8(out).unwrap());
        numbers(games.iter().map(|game| game.tags.get("White").unwrap().into()).collect())
    };
    assert_eq!(exported(own.clone()), "13425");
    assert_eq!(
        exported(Filter { sort: Sort::White, order: Order::Descending, ..own.clone() }),
        "54321"
    );
    let removal = club.remove(ANN, Some(id), &Selection::Games(vec![LibraryId(3)])).unwrap();
    club.undo(ANN, removal.undo).unwrap();
    assert_eq!(numbers(club.listed_whites(own)), "13425");
}

#[test]
fn the_line_breaks_of_a_comment_survive_saving_and_exporting() {
    let club = Club::new();
    let mut game = read(&game("Tal", "1. e4 e5 *")).remove(0);
    let comment =
        format!("Plans:\n1. {}\n2. Castle\n\nThen attack.", "develop slowly ".repeat(9).trim());
    game.tree.notes_mut(game.tree.end()).after = comment.clone();
    club.save_notes(ANN, &game, None, "Analyses").unwrap();
    let tree = read(&club.text(Filter::default())).remove(0).tree;
    assert_eq!(tree.notes(tree.end()).after, comment);
}

#[test]
fn an_undo_touches_no_other_game_and_waits_for_later_renamings_to_be_undone() {
    let (club, moves) = (Club::new(), "1. d4 d5 1-0");
    club.add(BOB, "His", game("Kortschnoj", moves));
    let old = within(&club.add(ANN, "Old", game("Kortschnoj", moves)));
    let new = within(&club.add(ANN, "New", game("Korchnoi", moves)));
    let first = club.rename(ANN, &merging(&["Kortschnoj"], "Korchnoi")).unwrap();
    let second = club.rename(ANN, &merging(&["Korchnoi"], "Viktor")).unwrap();
    assert!(matches!(
        club.undo_rename(ANN, first.undo),
        Err(Error::Refused(LibraryFault::RenamedAgain))
    ));
    club.undo_rename(ANN, second.undo).unwrap();
    club.undo_rename(ANN, first.undo).unwrap();
    assert_eq!([club.listed_whites(old), club.listed_whites(new)], [["Kortschnoj"], ["Korchnoi"]]);
}

#[test]
fn a_new_collection_has_its_files_order_though_the_library_had_some_of_the_games() {
    let club = Club::new();
    club.add(BOB, "His", numbered(3..4) + &numbered(1..2));
    let id = club.add(ANN, "Mine", numbered(1..5)).collection.unwrap();
    assert_eq!(
        club.listed_whites(Filter::of_collection(id)),
        [1, 2, 3, 4].map(|n| format!("Player {n}"))
    );
}
