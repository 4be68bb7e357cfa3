//! The shop's window.

use rift_wire::layout;

/// Says that the player has opened the shop.
///
/// Clients before 1.0.0.151 send it in every match. On 3.03 and from 3.10 they send it only in the
/// tutorial, and on 3.6 it depends on which of two shop screens is in use.
#[layout(sent(client, requests, reliable), command = [
    "0.9.22.16" => 150, "0.9.25.36" => 148, "1.0.0.74" => 149, "1.0.0.82" => 153, "1.0.0.97" => 154,
    "1.0.0.98" => 155, "1.0.0.103" => 157, "1.0.0.104" => 162, "1.0.0.107" => 163,
    "1.0.0.109" => 164, "1.0.0.110" => 91, "1.0.0.117" => 92, "1.0.0.119" => 93, "1.0.0.124" => 96,
    "1.0.0.132" => 97, "1.0.0.138" => 99, "1.0.0.144" => 93, "1.0.0.150" => 90, "3.01" => 92,
    "4.11" => 93,
])]
pub struct TutorialShopOpened {}

/// Shuts the shop on the client that receives it.
#[layout(sent(server, events, reliable), command = [
    "0.9.25.24" => 147, "0.9.25.36" => 146, "1.0.0.74" => 147, "1.0.0.82" => 151, "1.0.0.97" => 152,
    "1.0.0.98" => 153, "1.0.0.103" => 155, "1.0.0.104" => 160, "1.0.0.107" => 161,
    "1.0.0.109" => 162, "1.0.0.110" => 15, "1.0.0.144" => 14,
])]
pub struct CloseShop {}
