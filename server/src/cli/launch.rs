//! Starting Rookery without a command line.

use std::io::{self, IsTerminal};

/// On Windows and macOS a double click gives the program a terminal window, and no arguments.
pub fn is_double_click() -> bool {
    cfg!(any(windows, target_os = "macos"))
        && std::env::args_os().len() == 1
        && io::stdin().is_terminal()
}

/// Windows would close it before the error could be read.
pub fn keep_window_open() {
    if cfg!(windows) && is_double_click() {
        eprintln!("Press Enter to close this window.");
        io::stdin().read_line(&mut String::new()).ok();
    }
}

/// It may not return until the browser is closed.
pub fn open_browser(address: &str) {
    if let Err(cause) = webbrowser::open(address) {
        eprintln!("rookery: the browser could not be opened: {cause}");
    }
}
