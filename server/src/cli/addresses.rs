//! The addresses at which people can reach the server.

use std::net::{Ipv4Addr, SocketAddr};

use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

use crate::network;

/// The origin for a browser on this machine.
pub fn own(mut bound: SocketAddr) -> String {
    if bound.ip().is_unspecified() {
        bound.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    format!("http://{bound}")
}

pub fn announce(bound: SocketAddr) {
    println!("Rookery is ready at {}", own(bound));
    if bound.ip().is_loopback() {
        println!(
            "To let other devices on your network in, start it with --lan, or do so as an organiser."
        );
    }
    if !bound.ip().is_unspecified() {
        return;
    }
    let urls = network::origins(bound);
    let Some(likeliest) = urls.first() else {
        return println!("This machine is on no network, so other devices cannot reach it yet.");
    };
    println!("On other devices, open {}", urls.join("  or  "));
    if let Ok(code) = QrCode::new(likeliest) {
        // Most terminals are dark, and a scanner wants dark modules on a light ground.
        let mut picture = code.render::<Dense1x2>();
        println!("{}", picture.dark_color(Dense1x2::Light).light_color(Dense1x2::Dark).build());
    }
}
