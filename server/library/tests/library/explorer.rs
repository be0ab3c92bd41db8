//! The explorer against replaying every game.

use std::collections::{BTreeMap, BTreeSet};
use std::time::SystemTime;

use app::library::{Filter, LibraryFault, LibraryId, PositionFilter, Scope, Selection, Tally};
use fastrand::Rng;
use rookery_library::{Error, Library, UNDO_PERIOD};
use rules::pgn::PgnGame;
use rules::{Color, GameResult, Move, Position, Variant};

use crate::support::*;

/// A game's positions as FENs without counters, each with the move that follows.
struct Replay {
    id: u32,
    game: PgnGame,
    steps: Vec<(String, Position, Option<Move>)>,
}

fn replay(id: u32, game: &PgnGame) -> Replay {
    let mut position = game.tree.start().clone();
    let mut steps = Vec::new();
    for next in game.tree.main_line().map(|node| game.tree[node].played()).chain([None]) {
        let fen = position.fen().split(' ').take(4).collect();
        steps.push((fen, position.clone(), next));
        position.advance(next);
    }
    Replay { id, game: game.clone(), steps }
}

fn count(tally: &mut Tally, result: GameResult) {
    tally.games += 1;
    tally.white += u32::from(result == GameResult::WhiteWins);
    tally.draws += u32::from(result == GameResult::Draw);
    tally.black += u32::from(result == GameResult::BlackWins);
}

/// Asks about positions of all the games, and expects answers from the visible ones.
fn compare(club: &Club, scope: &Scope, all: &[Replay], is_visible: impl Fn(&Replay) -> bool) {
    let mut rng = Rng::with_seed(7);
    for _ in 0..150 {
        let asked = rng.choice(all).unwrap();
        let (fen, position, _) = rng.choice(&asked.steps).unwrap();
        let (mut total, mut moves) = (Tally::default(), BTreeMap::new());
        let mut reaching = BTreeSet::new();
        for replay in all.iter().filter(|replay| is_visible(replay)) {
            let visits: Vec<_> = replay.steps.iter().filter(|step| step.0 == *fen).collect();
            if !visits.is_empty() {
                count(&mut total, replay.game.result);
                reaching.insert(replay.id);
            }
            let played = visits.iter().filter_map(|step| Some(position.san(step.2?)));
            for san in played.collect::<BTreeSet<_>>() {
                count(moves.entry(san).or_default(), replay.game.result);
            }
        }

        let found = club.explore(position, scope).unwrap();
        assert_eq!(found.tally, total, "{fen}");
        let found_moves = found.moves.iter().map(|found| (found.san.clone(), found.tally));
        assert_eq!(found_moves.collect::<BTreeMap<_, _>>(), moves, "{fen}");
        assert!(found.moves.is_sorted_by(|a, b| a.tally.games >= b.tally.games));
        assert_eq!(found.top_games.len(), reaching.len().min(5));
        assert!(found.top_games.iter().all(|row| reaching.contains(&row.id.0)));

        let listed = |next| {
            let at = PositionFilter { fen: position.fen(), variant: position.variant(), next };
            club.page(&Filter { position: Some(at), ..scope.clone().into() }).unwrap().total
        };
        assert_eq!(listed(None), total.games, "{fen}");
        if let Some(rarest) = found.moves.last() {
            assert_eq!(listed(Some(rarest.uci)), rarest.tally.games, "{fen}");
        }
    }
}

#[test]
fn agrees_with_replay_through_merges_removal_undo_purge_and_rebuild() {
    let (club, mut rng) = (Club::new(), Rng::with_seed(1));
    let games: Vec<_> = (0..600).map(|number| random_game(&mut rng, number)).collect();
    let all: Vec<_> = (1..).zip(&games).map(|(id, game)| replay(id, game)).collect();
    add_in_pieces(&club, &mut rng, ANN, &games[..300]);
    let bobs = add_in_pieces(&club, &mut rng, BOB, &games[300..500]).collection;
    let everything = Scope::default();
    compare(&club, &everything, &all, |game| game.id <= 500);
    let in_bobs = Scope { collection: bobs, ..Scope::default() };
    compare(&club, &in_bobs, &all, |game| (301..=500).contains(&game.id));
    let tal = Scope { player: "\"Tal\"".into(), color: Some(Color::White), ..Scope::default() };
    compare(&club, &tal, &all, |it| it.id <= 500 && it.game.tags.get("White") == Some("Tal"));

    let thirds = Selection::Games((1..=500).filter(|id| id % 3 != 0).map(LibraryId).collect());
    let anns = club.remove(ANN, None, &thirds).unwrap();
    club.remove(BOB, None, &thirds).unwrap();
    compare(&club, &everything, &all, |game| game.id <= 500 && game.id % 3 == 0);

    club.undo(ANN, anns.undo).unwrap();
    assert_eq!(club.purge(SystemTime::now() + UNDO_PERIOD).unwrap(), 134);
    add_in_pieces(&club, &mut rng, BOB, &games[500..]);
    let is_left = |game: &Replay| !(301..=500).contains(&game.id) || game.id.is_multiple_of(3);
    compare(&club, &everything, &all, is_left);

    let file = rusqlite::Connection::open(club.folder.path().join("library.sqlite")).unwrap();
    file.execute_batch("UPDATE segment_part SET data = x'00'; UPDATE holding SET counted = x''")
        .unwrap();
    assert!(club.explore(&Position::default(), &everything).is_err());
    club.rebuild_index().unwrap();
    compare(&club, &everything, &all, is_left);
}

#[test]
fn stored_counts_agree_with_counting_through_copies_edits_and_removal() {
    let (club, mut rng) = (Club::new(), Rng::with_seed(2));
    let mut games: Vec<_> = (0..400).map(|number| random_game(&mut rng, number)).collect();
    games.retain(|game| {
        game.tree.start().fen() == Position::default().fen()
            && game.tree.start().variant() == Variant::Standard
    });
    let size = games.len() as u32;
    let mut copy = games[0].clone();
    copy.tags.set("Annotator", "Ann");
    games.push(copy);
    club.add(ANN, "Games", write(&games));
    // Any filter makes the explorer count game by game, and every game passes this one.
    let counted = Scope { color: Some(Color::White), ..Scope::default() };
    let check = |size| {
        let stored = club.explore(&Position::default(), &Scope::default()).unwrap();
        assert_eq!(stored.tally.games, size);
        assert_eq!(stored, club.explore(&Position::default(), &counted).unwrap());
    };
    check(size);
    for (tag, value) in [("WhiteElo", "3000"), ("Date", "1851.05.26")] {
        let opened = club.open_game(ANN, LibraryId(5)).unwrap();
        let mut game = read(&opened.pgn).remove(0);
        game.tags.set(tag, value);
        club.save_tags(ANN, &game, opened.edition.as_ref(), "Analyses").unwrap();
        check(size);

        club.rebuild_index().unwrap();
    }
    club.remove(ANN, None, &Selection::Games(vec![LibraryId(7)])).unwrap();
    check(size - 1);
}

#[test]
fn a_game_that_comes_back_counts_once_and_under_each_move_it_plays() {
    let club = Club::new();
    club.add(ANN, "Games", game("Ann", "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. e4 1-0"));
    let found = club.explore(&Position::default(), &Scope::default()).unwrap();
    let moves: Vec<_> = found.moves.iter().map(|it| (it.san.as_str(), it.tally.games)).collect();
    assert_eq!((found.tally.games, moves), (1, vec![("Nf3", 1), ("e4", 1)]));
}

#[test]
fn an_index_of_another_version_is_never_read_and_is_rebuilt_on_opening() {
    let club = Club::new();
    club.add(ANN, "Games", numbered(0..3));
    let file = rusqlite::Connection::open(club.folder.path().join("library.sqlite")).unwrap();
    file.execute_batch("UPDATE segment SET version = 0; UPDATE segment_part SET data = x''")
        .unwrap();
    assert!(matches!(club.page(&Filter::default()), Err(Error::Refused(LibraryFault::Upgrading))));
    Library::open(&club.folder).unwrap();
    assert_eq!(club.sizes(), (3, 3, 3));
}

#[test]
fn variations_are_counted_only_when_a_collections_are_asked_for() {
    let club = Club::new();
    let collection = club.add(ANN, "Games", game("Ann", "1. e4 (1. d4 d5) e5 *")).collection;
    let fen = "rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq - 0 1";
    let position = Position::from_fen(fen, Variant::Standard).unwrap();
    assert_eq!(club.explore(&position, &Scope::default()).unwrap().tally.games, 0);
    let scope = Scope { collection, variations: true, ..Scope::default() };
    let played = |position| {
        let found = club.explore(position, &scope).unwrap();
        (found.tally.games, found.moves.into_iter().map(|it| it.san).collect::<Vec<_>>().join(" "))
    };
    assert_eq!(
        [played(&Position::default()), played(&position)],
        [(1, "d4 e4".into()), (1, "d5".into())]
    );
}

#[test]
fn a_move_has_the_mean_rating_and_the_dates_of_its_games_in_the_range() {
    let club = Club::new();
    for (date, rating) in [
        ("1960.03.15", "2600"),
        ("1999.??.??", "2400"),
        ("????.??.??", "?"),
        ("2024.01.02", "1000"),
    ] {
        club.add(
            ANN,
            "Games",
            format!("[Date \"{date}\"]\n[WhiteElo \"{rating}\"]\n[BlackElo \"{rating}\"]\n1. e4 *"),
        );
    }
    let figures = |to: &str| {
        let scope = Scope { to: to.parse().ok(), ..Scope::default() };
        let e4 = club.explore(&Position::default(), &scope).unwrap().moves.remove(0);
        format!(
            "{} {} {} {}",
            e4.tally.games,
            e4.rating.unwrap(),
            e4.first.unwrap(),
            e4.last.unwrap()
        )
    };
    assert_eq!(
        [figures(""), figures("2000")],
        ["4 2000 1960-03-15 2024-01-02", "2 2500 1960-03-15 1999"]
    );
}

#[test]
fn games_are_opened_during_an_upgrade_which_reports_its_steps() {
    let club = Club::new();
    club.add(ANN, "Games", numbered(0..300));
    club.add(ANN, "Games", numbered(300..303));
    let file = rusqlite::Connection::open(club.folder.path().join("library.sqlite")).unwrap();
    file.execute_batch("UPDATE segment SET version = 0; UPDATE segment_part SET data = x''")
        .unwrap();
    let (library, mut steps) = (Library::open_as_it_is(&club.folder).unwrap(), Vec::new());
    assert_eq!(library.upgrade_progress().unwrap(), Some(0));
    assert!(
        library.page(&Filter::default()).is_err() && library.open_game(ANN, LibraryId(7)).is_ok()
    );
    library.upgrade(|percent| steps.push(percent)).unwrap();
    assert_eq!((steps, club.sizes()), (vec![99, 100], (303, 303, 303)));
}

#[test]
fn the_top_games_are_the_highest_rated() {
    let club = Club::new();
    for rating in [1500, 2700, 900, 2100, 2400, 1800, 2000] {
        club.add(ANN, "Games", format!("[White \"{rating}\"]\n[WhiteElo \"{rating}\"]\n1. e4 *"));
    }
    let top = club.explore(&Position::default(), &Scope::default()).unwrap().top_games;
    let ratings: Vec<_> = top.iter().filter_map(|row| row.players.white.rating).collect();
    assert_eq!(ratings, [2700, 2400, 2100, 2000, 1800]);
}
