use std::path::Path;

use crate::server::{Server, folder, rookery, run};

fn refusal(data: &Path, listen: &str) -> String {
    let (status, _, message) = run(rookery(data).env("ROOKERY_LISTEN", listen));
    assert_eq!(status, Some(2), "{message}");
    message
}

#[test]
fn a_port_or_folder_in_use_is_named_and_the_first_server_goes_on() {
    let server = Server::start();
    assert!(refusal(folder().path(), &server.address).contains("is already in use"));
    assert!(refusal(server.data.path(), "127.0.0.1:0").contains("another Rookery server is using"));
    assert_eq!(server.visitor().request("GET", "/healthz", &[], "").status(), 200);
}

#[test]
fn an_unwritable_data_folder_is_named() {
    // Under a file, not even root can write.
    let file = tempfile::NamedTempFile::new().unwrap();
    let message = refusal(&file.path().join("data"), "127.0.0.1:0");
    assert!(
        message.contains("cannot write to the data folder") && message.contains("--data"),
        "{message}"
    );
}

#[test]
fn data_from_a_newer_version_is_refused_untouched() {
    let data = folder();
    let path = data.path().join("rookery.sqlite");
    rusqlite::Connection::open(&path).unwrap().pragma_update(None, "user_version", 999).unwrap();
    let before = std::fs::read(&path).unwrap();
    assert!(refusal(data.path(), "127.0.0.1:0").contains("newer Rookery"));
    assert_eq!(std::fs::read(&path).unwrap(), before);
}
