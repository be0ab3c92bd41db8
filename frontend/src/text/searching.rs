use super::english::counted;

section!(Searching {
    comment = "Words in a comment";
    material = "Material";
    material_example = "KRP v KR, KRP1-3 v KRP*";
    either_color = "Either colour";
    opposite_bishops = "Opposite bishops";
    set_up = "Set up a board";
    change = "Change";
    with_pattern = "Games with these men on these squares";
    with_pawns = "Games that reach this pawn structure";
    searching = "Searching";
    progress(percent: u8, found: u32, is_stopped: bool) =
        format!("{} {percent}%: {} so far", if is_stopped { "Stopped at" } else { "Searched" }, counted(found, "game"));
    stop = "Stop";
    search_again = "Search again";
    upgrading = "The library is being upgraded";
    upgrading_help = "This happens once, and no game is changed. You can play meanwhile.";

    score_sheet = "Score sheet";
    more = "Print, rename and more";
    print_book = "Print as a book";
    print_worksheet = "Print as a worksheet";
    keep_order = "Make this the collection’s order";
    move_up = "Move up";
    move_down = "Move down";
    new_place = "To number";
    move_there = "Move";

    rename_title = "Rename or merge";
    what_to_rename = "What to rename";
    old_name = "Present name";
    other_spelling = "Another spelling";
    add_spelling = "Add a spelling";
    among(games: u32) = format!("Among the {} chosen.", counted(games, "game"));
    would_change(games: u32) = match games {
        0 => "No game of yours has that whole name.".into(),
        _ => format!("{} will change.", counted(games, "game")),
    };
    untouched(games: u32) = format!("{} will not: other people’s, or played here.", counted(games, "game"));
    renamed(games: u32, name: &str) = format!("Renamed to “{name}” in {}.", counted(games, "game"));
    renamings = "Renamings of the last 24 hours";
    undone = "The old names are back.";
});
