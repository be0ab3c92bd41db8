use app::Error;
use app::library::{LibraryFault, MAX_COLLECTIONS, MAX_PRINTED, MAX_RENAMED, MAX_WITH_VARIATIONS};
use app::organiser::{MAX_CLASS, OrganiserFault};
use rules::game::Refusal;
use rules::notation::MoveTextError;
use rules::{FenError, Illegal, Role};

use super::english::{counted, number, piece, size};

section!(Errors {
    describe(error: &Error) = describe(error);
    illegal(why: Illegal) = illegal(why);
    how_it_moves(role: Role) = how_it_moves(role);
    move_text(error: MoveTextError) = move_text(error);
});

fn describe(error: &Error) -> String {
    match error {
        Error::BadRequest(cause) => format!("The server could not read the request ({cause}). Reloading the page may help."),
        Error::TooLarge { limit } => format!("That is too large: the limit is {}.", size(*limit)),
        Error::Library(fault) => library(*fault),
        Error::AddOn(fault) => super::add_ons::fault(fault),
        Error::Account(fault) => super::account::fault(fault),
        Error::Analysis(fault) => super::analysis::fault(fault),
        Error::Club(fault) => super::club::fault(fault),
        Error::Organiser(fault) => organiser(fault),
        Error::Tournament(fault) => super::directing::fault(fault),
        Error::Training(fault) => super::train::fault(fault),
        Error::Review(fault) => super::review::fault(fault),
        Error::TooFast { wait_seconds } => format!("That was a lot at once. Try again in {}.", counted(*wait_seconds, "second")),
        Error::StockfishMissing => "This needs Stockfish, which was not found. The home page says how to install it.".into(),
        Error::GameRunning => "People are still playing this game. The engine will look at it when it has ended.".into(),
        Error::NoSuchRoute => "There is no page at this address.".into(),
        Error::UnknownHost(host) => format!("The server does not answer to this name. Start it with --allow-host {host}."),
        Error::CrossOrigin => "The server took this request for another site’s, and refused it.".into(),
        Error::NoSuchGame => "There is no game at this address. Check the link.".into(),
        Error::NotYourSeat => "Only the player in that seat can do that.".into(),
        Error::NotInThisMode => "That is not possible in this kind of game.".into(),
        Error::Refused(refusal) => refused(*refusal).into(),
        Error::BadFen(fault) => format!("This FEN cannot be used: {}.", fen(*fault)),
        Error::AlreadyOver => "The game is already over in this position.".into(),
        Error::OtherVariant(variant) => format!("This is a {} position. Choose that variant to play it.", variant.pgn_name()),
        Error::BadTimeControl => "Each side needs some time: up to 6 hours, and 10 minutes a move.".into(),
        Error::BadChat { limit } => format!("A message has 1 to {limit} characters."),
        Error::NeedsStockfish(level) => {
            format!("Level {level} needs Stockfish, which was not found. The home page says how to install it.")
        }
        Error::Engine(cause) => format!("The engine is not answering ({cause})."),
        Error::BadName { limit } => format!("A name has 1 to {limit} visible characters."),
        Error::BadLink => "This link has expired or has been used. Make a new one in Settings on the other device.".into(),
        Error::Storage(cause) => format!("The server could not use its data folder ({cause}). Is its disk full?"),
        Error::Unreachable => "The server cannot be reached. Is Rookery still running?".into(),
    }
}

fn library(fault: LibraryFault) -> String {
    match fault {
        LibraryFault::NoSuchCollection => "That collection no longer exists.",
        LibraryFault::NoSuchImport => {
            "That import’s report is no longer kept. Its games are in the library."
        }
        LibraryFault::NotOwner => "Only its owner can change a collection.",
        LibraryFault::NothingToRemove => {
            "None of these games is in a collection of yours, so they are not yours to delete."
        }
        LibraryFault::UndoExpired => "This can no longer be undone.",
        LibraryFault::BadName => "A collection’s name is one line of 1 to 100 characters.",
        LibraryFault::NameTaken => "You already have a collection of that name.",
        LibraryFault::PlayedCollection => {
            "The collection of games played here fills itself and keeps its name."
        }
        LibraryFault::SearchTooLong => "That search has too many words.",
        LibraryFault::TooManyImports => {
            "Too many of your imports are waiting. Try again when one has ended."
        }
        LibraryFault::TooManyCollections => return format!("You have {}, which is the limit.", counted(MAX_COLLECTIONS, "collection")),
        LibraryFault::QuotaReached => "Your games fill the space that the club allows you. To make room, delete some, and then delete them for good under “Recently deleted”.",
        LibraryFault::DiskNearlyFull => "The server’s disk is full, but for the room that is kept for games in play.",
        LibraryFault::StorageFailed => "The server could not write to the library. Its log says why.",
        LibraryFault::UnknownEncoding => "There is no such encoding.",
        LibraryFault::BadMaterial => "Write material as in KRP v KR: White’s men, v, then Black’s. P1-3 is one to three pawns, and P* any number.",
        LibraryFault::BadPattern => "That pattern cannot be read. Set it up on the board again.",
        LibraryFault::BadRenaming => "Give 1 to 50 present names, and a new one of at most 255 characters.",
        LibraryFault::RenamedAgain => "Some of those games have been renamed again since. Undo that first.",
        LibraryFault::NothingToRename => "None of your own games would change.",
        LibraryFault::TooManyToRename => return format!("At most {} games, with 128 MB of notes, can be renamed at once.", number(MAX_RENAMED)),
        LibraryFault::TooManyToPrint => return format!("At most {MAX_PRINTED} games can be printed at once. Choose fewer."),
        LibraryFault::TooManyVariations => {
            return format!("Variations are counted in collections of at most {} annotated games.", number(MAX_WITH_VARIATIONS));
        }
        LibraryFault::Upgrading => "The library is being upgraded. Try again shortly.",
    }
    .into()
}

const fn refused(refusal: Refusal) -> &'static str {
    match refusal {
        Refusal::Illegal(why) => illegal(why),
        Refusal::NoSuchBoard => "This game has no such board.",
        Refusal::Stale => "The position changed just then. Try again.",
        Refusal::Over => "The game is over.",
        Refusal::Paused => "The game is paused.",
        Refusal::TouchMove => "You touched another piece first.",
        Refusal::StrictRules => "Strict rules do not allow that.",
        Refusal::CasualRules => "That only counts under strict rules.",
        Refusal::NotIllegal => "That move is legal.",
        Refusal::NothingToTakeBack => "There is no move to take back.",
        Refusal::NothingToClaim => "There is no draw to claim.",
        Refusal::AlreadyDeclined => "Make a move before you ask again.",
        Refusal::TooLateToAbort => "Both sides have moved, so the game cannot be aborted.",
        Refusal::OpponentIsHere => "Your opponent has not been gone long enough.",
        Refusal::NoOffer => "That offer no longer stands.",
        Refusal::TooEarlyForDraw => "Both sides must move before a draw is agreed.",
    }
}

const fn illegal(why: Illegal) -> &'static str {
    match why {
        Illegal::NoPiece => "There is no piece on that square.",
        Illegal::NotYourTurn => "It is not your turn.",
        Illegal::OwnPiece => "One of your own pieces stands there.",
        Illegal::Geometry(role) => how_it_moves(role),
        Illegal::PathBlocked => "The path is blocked.",
        Illegal::Pinned => "That piece is pinned: your king would be in check.",
        Illegal::IntoCheck => "Your king would be in check there.",
        Illegal::StillInCheck => "Your king is in check, and would still be.",
        Illegal::CastlingRightLost => "You cannot castle: the king or that rook has moved.",
        Illegal::CastlingBlocked => "You cannot castle: pieces are in the way.",
        Illegal::CastlingOutOfCheck => "You cannot castle out of check.",
        Illegal::CastlingThroughCheck => "You cannot castle across or onto an attacked square.",
        Illegal::Promotion => "On the last rank, and only there, a pawn becomes another piece.",
        Illegal::Drop => "That piece cannot be dropped there.",
    }
}

const fn how_it_moves(role: Role) -> &'static str {
    match role {
        Role::Pawn => "A pawn steps forward (one or two squares at first) and captures diagonally.",
        Role::Knight => "A knight jumps in an L: two squares one way, then one to the side.",
        Role::Bishop => "A bishop moves any distance along a diagonal.",
        Role::Rook => "A rook moves any distance in a straight line: up, down or sideways.",
        Role::Queen => "A queen moves any distance in a straight line, diagonals too.",
        Role::King => "A king moves one square in any direction.",
    }
}

pub(super) const fn fen(fault: FenError) -> &'static str {
    match fault {
        FenError::Empty => "it is empty",
        FenError::TooLong => "it is far too long",
        FenError::Board => "the board must be eight ranks of eight squares",
        FenError::Pocket => "the pieces in hand cannot be read",
        FenError::Turn => "the side to move must be w or b",
        FenError::Castling => "the castling rights cannot be read",
        FenError::EnPassant => "the en passant square cannot be read",
        FenError::Counters => "the move counters cannot be read",
        FenError::Kings => "each side needs exactly one king",
        FenError::PawnOnBackRank => "a pawn stands on the first or last rank",
        FenError::OppositeCheck => "the side that is not to move is in check",
        FenError::Unreachable => "no game could reach this position",
    }
}

pub(super) fn move_text(error: MoveTextError) -> String {
    match error {
        MoveTextError::NotAMove => {
            "That is not a move. Moves look like e4, Nf3, O-O or g1f3.".into()
        }
        MoveTextError::Ambiguous => {
            "More than one piece can make that move. Say which, as in Nbd2.".into()
        }
        MoveTextError::MissingPromotion { to, .. } => {
            format!("Say what the pawn becomes, as in {to}=Q.")
        }
        MoveTextError::Illegal { role, to: Some(to), .. } => {
            format!("No {} can legally go to {to}.", piece(role))
        }
        MoveTextError::Illegal { role, to: None, .. } => {
            format!("No {} can legally make that move.", piece(role))
        }
    }
}

fn organiser(fault: &OrganiserFault) -> String {
    match fault {
        OrganiserFault::NotOrganiser => "Only an organiser can do that.",
        OrganiserFault::LastOrganiser => "Appoint another organiser first.",
        OrganiserFault::IsOrganiser => "That person is an organiser. Take the role away first.",
        OrganiserFault::OrganisersBrowser => "This browser is an organiser’s. Use another one, or first appoint that account on the organiser’s page.",
        OrganiserFault::NeedsPassword => "That account has only a card. Reset its password first.",
        OrganiserFault::StillPlaying(name) => return format!("{name} is playing a timed game. End that one first."),
        OrganiserFault::SamePerson => "Choose two different people.",
        OrganiserFault::GuestHeir => "A guest cannot take over an account. Merge them the other way round.",
        OrganiserFault::NameLocked => "An organiser has locked your name.",
        OrganiserFault::NameRequired => "This club asks for your name first. Give it under Settings.",
        OrganiserFault::Muted => "An organiser has muted you.",
        OrganiserFault::ChatRestricted => "This club does not allow that chat.",
        OrganiserFault::ImportsRestricted => "This club does not let you import games. Ask an organiser.",
        OrganiserFault::EngineOff => "An organiser has turned engine help off.",
        OrganiserFault::ClocksHeld => "An organiser has paused the clocks.",
        OrganiserFault::BadCard => "That code is mistyped, or the card has been withdrawn.",
        OrganiserFault::NotUtf8 => "That file is not text in UTF-8. Save it as “CSV UTF-8”, or paste the names.",
        OrganiserFault::QuestionClosed => "That question is closed.",
        OrganiserFault::Gone => "That is no longer there.",
        OrganiserFault::FixedAddress => "The address was set when the server was started.",
        OrganiserFault::BadClass => return format!("A class has 1 to {MAX_CLASS} names."),
        OrganiserFault::PupilName(name) => return format!("The name “{name}” is taken, is there twice or is too long. Change it, or leave it out."),
        OrganiserFault::CannotListen(cause) => return format!("The server cannot listen there: {cause}"),
    }
    .into()
}
