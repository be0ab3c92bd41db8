//! The bundle of a first visit: the home page and live games.

fn main() {
    rookery_frontend::start_first();
}
