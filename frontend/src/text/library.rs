use app::library::{LaxDate, Outcome, Sort, Tally};
use rules::{Color, UciMove};

use super::english::{counted, number, side};

section!(Library {
    games = "Games";
    number(value: u32) = number(value);
    empty = "The library is empty";
    empty_help = "Games that you finish here arrive by themselves. Import a PGN file to add others.";
    no_match = "No game matches";
    no_match_help = "Try fewer words, or another collection.";
    columns: &'static [&'static str] = &["White", "Black", "Result", "Moves", "Opening", "Event", "Date"];
    unknown_player = "Unknown";
    position = "Position";
    length(moves: u32) = counted(moves, "move");
    annotated = "Annotated";

    search = "Search";
    search_example = "Player, event, opening or FEN";
    filters(in_use: usize) = if in_use == 0 { "Filters".into() } else { format!("Filters ({in_use})") };
    clear_filters = "Clear filters";
    player = "Player";
    color = "Their colour";
    color_name(color: Option<Color>) = color.map_or("Either", side);
    result = "Result";
    outcome_name(outcome: Option<Outcome>) = match outcome {
        None => "Any",
        Some(Outcome::WhiteWins) => "White won",
        Some(Outcome::BlackWins) => "Black won",
        Some(Outcome::Draw) => "Draw",
        Some(Outcome::Unfinished) => "No result",
        Some(Outcome::Won) => "The player won",
        Some(Outcome::Lost) => "The player lost",
    };
    event = "Event";
    opening = "Opening";
    opening_example = "Name or ECO";
    from_date = "From date";
    to_date = "To date";
    date_example = "Year or Y-M-D";
    min_rating = "Rating at least";
    max_rating = "Rating at most";
    sort = "Sort by";
    sort_name(sort: Sort) = match sort {
        Sort::Added => "Added",
        Sort::Date => "Date",
        Sort::White => "White",
        Sort::Black => "Black",
        Sort::Rating => "Rating",
        Sort::Length => "Length",
        Sort::Collection => "Own order",
    };
    ascending = "Ascending. Reverse the order";
    descending = "Descending. Reverse the order";
    position_filter(next: Option<UciMove>) = match next {
        Some(_) => "Games that reach this position and go on with the marked move",
        None => "Games that reach this position",
    };
    any_position = "Any position";

    found(total: u32, selected: u32) = match selected {
        0 => counted(total, "game"),
        _ => format!("{} of {} selected", number(selected), number(total)),
    };
    select_all = "Select all";
    select_game(players: &str) = format!("Select {players}");
    export = "Export";
    delete = "Delete";
    deleted(games: u32) = format!("Deleted {} from your collections.", counted(games, "game"));
    add_to = "Add to…";
    add_to_title = "Add to a collection";
    added(games: u32) = if games == 0 { "They were all there already.".into() } else { format!("Added {}.", counted(games, "game")) };

    collection = "Collection";
    collections = "Collections";
    your_collections = "Your collections";
    collections_help = "Everyone on this server can see every collection. Only you can change yours.";
    all_games = "All games";
    my_played = "Games I played";
    club = "the club";
    played_by(owner: &str) = format!("Played by {owner}");
    kept_by(name: &str, owner: &str) = format!("{name}, by {owner}");
    with_count(name: &str, games: u32) = format!("{name} ({})", number(games));
    new_collection = "New collection";
    new_name = "New name";
    create = "Create";
    create_and_add = "Create and add";
    rename = "Rename";
    deleted_collection(name: &str) = format!("Deleted the collection “{name}”.");

    recently_deleted = "Recently deleted";
    recently_deleted_help = "Games and collections that you delete can be restored for 24 hours.";
    nothing_deleted = "Nothing is waiting here.";
    removal(games: u32, from: &[String]) = format!("{} from {}", counted(games, "game"), from.join(", "));
    kept_until(time: &str) = format!("Kept until {time}");
    restore = "Restore";
    restored(games: u32) = format!("Restored {}.", counted(games, "game"));
    erase = "Delete for good…";
    erase_warning = "This cannot be undone.";
    erase_now = "Delete for good";
    erased(games: u32) = format!("Deleted {} for good.", counted(games, "game"));

    move_column = "Move";
    results_column = "Results";
    rating_column = "Rating";
    years_column = "Played";
    mean_rating = "Mean rating";
    played_between(first: LaxDate, last: LaxDate) = format!("First played {first}, last played {last}");
    with_variations = "Variations";
    player_as(name: &str, color: Option<Color>) = color.map_or_else(|| name.into(), |color| format!("{name} as {}", side(color)));
    scores_worst(san: &str, percent: u32, games: u32) = format!("Scores worst after {san}: {percent}% in {}.", counted(games, "game"));
    total = "All";
    narrow = "Choose a collection, player or dates";
    moves_played = "Moves played here";
    top_games = "Highest rated games";
    games_with(games: u32, san: &str) = format!("{} with {san}", counted(games, "game"));
    games_here(games: u32) = format!("{} in this position", counted(games, "game"));
    results(tally: Tally) = format!("White won {}, {} drawn, Black won {}", number(tally.white), number(tally.draws), number(tally.black));
    unexplored = "No game here reaches this position.";
    import_some = "Import more games";
});
