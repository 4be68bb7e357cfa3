//! A small server to start your own from. This file has the socket and the loop, and `game.rs` has
//! the rules.
//!
//! ```sh
//! cargo run --example arena -- --build 4.20 --key AAECAwQFBgcICQoLDA0ODw== --players 2
//! ```

mod game;

use std::{
    error::Error,
    net::{SocketAddr, UdpSocket},
    process::ExitCode,
    time::Duration,
};

use clap::{Parser, value_parser};
use rift_messages::{
    Build,
    live::{HostEvent, Key, Udp},
};

use crate::game::Arena;

/// A server on which champions walk, see each other and chat. It runs until it is stopped.
#[derive(Parser)]
#[command(name = "arena")]
struct Args {
    /// The clients' build or patch, such as 1.0.0.126 or 4.20
    #[arg(short, long)]
    build: Build,
    /// The match's key of 16 bytes
    #[arg(long, value_name = "BASE64")]
    key: Key,
    /// The address to listen on; port 0 takes any that is free
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:5119")]
    listen: SocketAddr,
    /// How many play. Their ids are 1 to N, and the odd ones play against the even ones
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = value_parser!(u8).range(1..=12))]
    players: u8,
}

fn main() -> ExitCode {
    let Err(error) = serve(&Args::parse()) else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    ExitCode::FAILURE
}

fn serve(args: &Args) -> Result<(), Box<dyn Error>> {
    let mut arena = Arena::new(args.build, args.key.cipher(), args.players)?;
    let socket = UdpSocket::bind(args.listen)
        .map_err(|error| format!("cannot listen on {}: {error}", args.listen))?;
    println!("listening on {}", socket.local_addr()?);

    let mut udp = Udp::new(socket);
    let mut quiet_until = Duration::ZERO;
    loop {
        for event in arena.poll(&mut udp, Duration::from_millis(10))? {
            match event {
                HostEvent::Connected(client) => eprintln!("client {client} has connected"),
                HostEvent::Began => eprintln!("the match has begun"),
                HostEvent::Chat { client, text, .. } => eprintln!("client {client} says {text:?}"),
                HostEvent::Left(client, how) => eprintln!("client {client} has left: {how:?}"),
                HostEvent::Dropped(client, why) => eprintln!("client {client} is not heard: {why}"),
                // Anyone can cause these, so they get one line a second.
                HostEvent::Refused(_, why) if udp.now() >= quiet_until => {
                    eprintln!("a connection is refused: {why}");
                    quiet_until = udp.now() + Duration::from_secs(1);
                }
                HostEvent::Over => return Ok(()),
                _ => {}
            }
        }
    }
}
