use model::settings::{BoardTheme, Language, PieceSet, Sharing, Theme};
use rules::clock::TimeControl;

use super::english::{counted, number, time_control};

section!(General {
    app_name = "Rookery";
    window_title(page: &str) = format!("{page} · Rookery");
    navigation = "Main";
    history = "History";
    library = "Library";
    explorer = "Explorer";
    analysis = "Analysis";
    train = "Train";
    training = "My mistakes";
    insights = "Insights";
    wall = "Wall";
    organiser = "Organiser";
    tournaments = "Tournaments";
    leaderboard = "Leaderboard";
    more = "More";
    guide = "Guide";
    settings = "Settings";
    close = "Close";
    cancel = "Cancel";
    dismiss = "Dismiss";
    save = "Save";
    undo = "Undo";
    no_answer_yet = "The server has not answered yet…";
    loading = "Loading…";
    failed = "That did not work";
    not_found = "Nothing here";
    go_home = "Go to the home page";
    not_downloaded = "This part of Rookery could not be downloaded. Check the connection, and reload the page.";
    reload = "Reload";
    pages = "Pages";
    page_of(page: u32, pages: u32) = format!("Page {} of {}", number(page), number(pages));
    first_page = "First page";
    previous_page = "Previous page";
    next_page = "Next page";
    last_page = "Last page";
});

section!(Home {
    tournament(is_open: bool, is_entered: bool) = match (is_entered, is_open) {
        (true, _) => "You are playing in it",
        (false, true) => "Open for entries",
        (false, false) => "Going on now",
    };
    welcome = "Fancy a game?";
    pitch = "Play a friend on any phone, or the computer at any strength from a first-week beginner to full Stockfish. No account, no internet, and every game is kept.";
    learn = "Never played? Learn the moves";
    play = "Play";
    import = "Import PGN";
    your_turn = "It is your turn";
    unfinished = "Carry on where you left off";
});

section!(History {
    empty = "No games yet";
    empty_help = "Every game that you play is kept here, move by move.";
    count(games: u32) = counted(games, "game");
    in_progress = "In progress";
    finished(verdict: &str, reason: &str) = format!("{verdict} · {reason}");
    your_turn = "Your turn";
    their_turn = "Their turn";
    details(moves: usize, control: Option<TimeControl>, rated: bool) =
        format!("{}, {}{}", counted(moves as u64, "move"), time_control(control), if rated { ", rated" } else { "" });
    resume = "Resume";
    replay = "Replay";
});

section!(Settings {
    language = "Language";
    apply_language = "Switch language";
    language_name(language: Language) = match language {
        Language::Browser => "Automatic",
        Language::English => "English",
        Language::Chinese => "简体中文",
    };
    theme = "Appearance";
    theme_name(theme: Theme) = match theme {
        Theme::System => "System",
        Theme::Light => "Light",
        Theme::Dark => "Dark",
    };
    board = "Board";
    board_name(board: BoardTheme) = match board {
        BoardTheme::Walnut => "Walnut",
        BoardTheme::Club => "Club",
        BoardTheme::Harbour => "Harbour",
        BoardTheme::Heather => "Heather",
        BoardTheme::Retro => "Retro computer",
        BoardTheme::Contrast => "High contrast",
    };
    pieces = "Pieces";
    set_name(set: PieceSet) = match set {
        PieceSet::Staunton => "Staunton",
        PieceSet::Bold => "Bold",
    };
    sharing = "Two at one screen";
    sharing_name(way: Sharing) = match way {
        Sharing::Fixed => "Side by side",
        Sharing::AutoFlip => "Auto-flip",
        Sharing::FaceToFace => "Face to face",
    };
    sound = "Sound";
    music = "Background music";
    coordinates = "Coordinates";
    animation = "Animation";
    auto_queen = "Always promote to a queen";
    auto_claim = "Claim draws for me";
    auto_claim_help = "On threefold repetition and after 50 moves.";
    your_name = "Your name in games";
    name_saved = "Saved.";
    make_link = "Continue on another device";
    private_link = "Private link";
    private_link_help(minutes: u32) = format!(
        "Whoever opens it becomes you, with your games. It works once, within {minutes} minutes, on any address of this server."
    );
    link_title = "Continue on this device";
    link_warning = "This browser will become the person who made the link. Games that a guest has played in it go to that person too.";
    link_confirm = "Yes, that is me";
});
