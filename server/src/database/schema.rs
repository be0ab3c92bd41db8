//! The server's own SQLite files. Each list is append only: a file's version is how many of its
//! migrations it has seen.

pub const CLUB_FILE: &str = "rookery.sqlite";
pub const CLUB_MIGRATIONS: &[&str] = &[
    concat!(
        include_str!("../../migrations/001/people.sql"),
        include_str!("../../migrations/001/games.sql"),
        include_str!("../../migrations/001/club.sql"),
        include_str!("../../migrations/001/ratings.sql"),
    ),
    include_str!("../../migrations/002/names.sql"),
    concat!(
        include_str!("../../migrations/003/seat_names.sql"),
        include_str!("../../migrations/003/organisers.sql"),
        include_str!("../../migrations/003/openings.sql"),
        include_str!("../../migrations/003/tournaments.sql"),
        include_str!("../../migrations/003/trainees.sql"),
    ),
];

pub const REVIEWS_FILE: &str = "reviews.sqlite";
pub const REVIEWS_MIGRATIONS: &[&str] = &[
    include_str!("../../migrations/reviews/001.sql"),
    concat!(
        include_str!("../../migrations/reviews/002.sql"),
        include_str!("../../migrations/reviews/002_training.sql")
    ),
];
