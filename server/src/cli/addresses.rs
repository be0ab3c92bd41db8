//! The addresses at which people can reach the server.

use std::net::{Ipv4Addr, SocketAddr};

use qrcode::QrCode;
use qrcode::render::unicode::Dense1x2;

use crate::network;

pub fn announce(bound: SocketAddr) {
    if !bound.ip().is_unspecified() {
        println!("Rookery is ready at http://{bound}");
        if bound.ip().is_loopback() {
            println!("To let other devices on your network in, start it with --lan.");
        }
        return;
    }
    println!(
        "Rookery is ready at http://{}",
        SocketAddr::from((Ipv4Addr::LOCALHOST, bound.port()))
    );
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
