//! The page's style and script, and the hashes by which its security policy admits them alone.

use base64::{Engine, prelude::BASE64_STANDARD};
use sha2::{Digest, Sha256};

macro_rules! sources {
    ($($path:literal),+ $(,)?) => {
        [$(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/templates/", $path))),+]
    };
}

pub struct Asset {
    pub text: String,
    /// The SHA-256 of the text, in base64.
    pub hash: String,
}

impl Asset {
    pub fn style() -> Self {
        Self::join(&sources![
            "css/theme.css",
            "css/replay.css",
            "css/map.css",
            "css/timeline.css",
            "css/scoreboard.css",
        ])
    }

    /// The files make one module, in which each uses only those before it.
    pub fn script() -> Self {
        Self::join(&sources![
            "js/match.js",
            "js/moment.js",
            "js/elements.js",
            "js/ground.js",
            "js/crowding.js",
            "js/map.js",
            "js/legend.js",
            "js/roster.js",
            "js/chart.js",
            "js/timeline.js",
            "js/controls.js",
            "js/start.js",
        ])
    }

    fn join(files: &[&str]) -> Self {
        // A checkout may have CRLF line ends, which a browser changes before it takes the hash.
        let text = files.join("\n").replace('\r', "");
        Self { hash: BASE64_STANDARD.encode(Sha256::digest(&text)), text }
    }
}
