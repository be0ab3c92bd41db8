use rules::Line;
use rusqlite::Connection;

pub fn line(pgn: &str) -> Line {
    let game = rules::pgn::read(pgn).next().expect("a game").expect("legal moves");
    review::reviewable(&game.tree).expect("a game to review")
}

pub fn database() -> Connection {
    let db = Connection::open_in_memory().expect("memory");
    db.execute_batch(&crate::database::schema::REVIEWS_MIGRATIONS.concat())
        .expect("the schema is SQL");
    db
}
