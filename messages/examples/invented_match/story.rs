//! Who plays, on what ground, and what happens. Places are in hundreds of world units.

pub type Place = (f32, f32);

/// Champion and player, for Order and then for Chaos.
pub const CAST: [[(&str, &str); 5]; 2] = [
    [
        ("Anvil", "Teapot"),
        ("Bramble", "Mr Sock"),
        ("Comet", "Noodle"),
        ("Dart", "Pebble"),
        ("Ember", "Waffle"),
    ],
    [
        ("Fang", "Turnip"),
        ("Gloom", "Old Boot"),
        ("Hex", "Crumpet"),
        ("Ivy", "Gherkin"),
        ("Jolt", "Doorbell"),
    ],
];

/// Order's half of the field. Chaos has the same, turned about the middle.
pub const HOME: Place = (8.0, 8.0);
pub const TURRETS: [(&str, Place); 9] = [
    ("L_03", (12.0, 100.0)),
    ("L_02", (12.0, 60.0)),
    ("C_05", (56.0, 56.0)),
    ("C_04", (44.0, 44.0)),
    ("C_03", (32.0, 32.0)),
    ("R_03", (100.0, 12.0)),
    ("R_02", (60.0, 12.0)),
    ("C_01", (15.0, 22.0)),
    ("C_02", (22.0, 15.0)),
];
/// Each from the base to where the minions meet.
pub const LANES: [&[Place]; 3] = [
    &[(12.0, 18.0), (12.0, 108.0), (20.0, 119.0)],
    &[(16.0, 16.0), (69.0, 69.0)],
    &[(18.0, 12.0), (108.0, 12.0), (119.0, 20.0)],
];
/// The ways that champions take out of the base.
pub const WAYS: [&[Place]; 5] = [
    &[(12.0, 18.0), (12.0, 84.0), (30.0, 96.0)],
    &[(12.0, 18.0), (13.0, 46.0), (28.0, 58.0), (34.0, 78.0), (52.0, 84.0)],
    &[(16.0, 16.0), (60.0, 60.0)],
    &[(36.0, 36.0), (58.0, 30.0), (76.0, 38.0), (82.0, 54.0)],
    &[(18.0, 12.0), (84.0, 12.0), (98.0, 30.0)],
];
pub const CAMPS: [Place; 4] = [(28.0, 58.0), (34.0, 78.0), (58.0, 30.0), (76.0, 38.0)];
pub const LAIR: Place = (96.0, 46.0);

pub enum Prize {
    Nothing,
    Dragon,
    /// The loser's turret at this index of [`TURRETS`].
    Turret(usize),
}

/// A fight for each minute: where, the side that wins it, how many it kills, and what it takes.
pub const FIGHTS: [(Place, usize, usize, Prize); 10] = [
    ((66.0, 74.0), 1, 1, Prize::Nothing),
    ((44.0, 96.0), 1, 2, Prize::Nothing),
    ((92.0, 50.0), 1, 1, Prize::Dragon),
    ((60.0, 59.0), 1, 2, Prize::Turret(2)),
    ((124.0, 44.0), 0, 3, Prize::Turret(0)),
    ((82.0, 80.0), 0, 3, Prize::Turret(2)),
    ((18.0, 102.0), 1, 1, Prize::Turret(0)),
    ((92.0, 50.0), 0, 3, Prize::Dragon),
    ((92.0, 93.0), 0, 2, Prize::Turret(3)),
    ((104.0, 105.0), 0, 4, Prize::Turret(4)),
];
