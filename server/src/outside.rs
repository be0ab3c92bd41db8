//! The one way in which the server asks another host for something.

use std::time::Duration;

use ureq::Agent;

const PATIENCE: Duration = Duration::from_secs(30);

/// It blocks. `redirects` is how many it follows, which may lead to other hosts.
pub fn agent(redirects: u32) -> Agent {
    let config = Agent::config_builder()
        .user_agent(concat!("Rookery/", env!("CARGO_PKG_VERSION"), " (a self-hosted chess club)"))
        .max_redirects(redirects)
        .timeout_resolve(Some(PATIENCE))
        .timeout_connect(Some(PATIENCE))
        .timeout_per_read(Some(PATIENCE));
    config.build().into()
}

/// A service's address, unless the operator has named a mirror in that variable.
pub fn address(variable: &str, usual: &str) -> String {
    std::env::var(variable).unwrap_or_else(|_| usual.to_owned())
}

#[cfg(test)]
#[path = "../tests/binary/mock.rs"]
pub mod mock;
