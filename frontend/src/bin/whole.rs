//! The bundle with every page.

fn main() {
    rookery_frontend::start_whole();
}
