use rift_wire::{NetId, layout};

/// Draws attention to a unit with a glowing outline, which stays until [`UnitHighlightRemoved`].
///
/// Its command before 0.9.22.18 is inferred.
#[layout(sent(server, events, reliable), command = [
    "0.9.22.14" => 142, "0.9.25.36" => 141, "1.0.0.74" => 142, "1.0.0.82" => 146, "1.0.0.97" => 147,
    "1.0.0.98" => 148, "1.0.0.103" => 150, "1.0.0.104" => 155, "1.0.0.107" => 156,
    "1.0.0.109" => 157, "1.0.0.110" => 87, "1.0.0.117" => 88, "1.0.0.119" => 89, "1.0.0.124" => 92,
    "1.0.0.132" => 93, "1.0.0.138" => 95, "1.0.0.144" => 89, "1.0.0.150" => 86, "3.01" => 88,
    "4.11" => 89,
])]
pub struct UnitHighlighted {
    /// The unit, which must be one that can be damaged.
    pub unit: NetId,
}

/// Undoes [`UnitHighlighted`].
///
/// Its command before 0.9.22.18 is inferred.
#[layout(sent(server, events, reliable), command = [
    "0.9.22.14" => 143, "0.9.25.36" => 142, "1.0.0.74" => 143, "1.0.0.82" => 147, "1.0.0.97" => 148,
    "1.0.0.98" => 149, "1.0.0.103" => 151, "1.0.0.104" => 156, "1.0.0.107" => 157,
    "1.0.0.109" => 158, "1.0.0.110" => 179, "1.0.0.111" => 180, "1.0.0.117" => 181,
    "1.0.0.119" => 182, "1.0.0.124" => 186, "1.0.0.125" => 187, "1.0.0.126" => 188,
    "1.0.0.132" => 189, "1.0.0.135" => 191, "1.0.0.136" => 189, "1.0.0.138" => 191,
    "1.0.0.139" => 190, "1.0.0.141" => 192, "1.0.0.144" => 180, "1.0.0.150" => 177, "3.01" => 180,
    "4.1" => 179, "4.11" => 180,
])]
pub struct UnitHighlightRemoved {
    /// The unit. It need not be highlighted.
    pub unit: NetId,
}

/// Starts or stops an animation that points out something on the screen. It has other targets than
/// [`HudHighlighted`](crate::HudHighlighted).
///
/// Its command before 1.0.0.106 is inferred.
#[layout(sent(server, events, reliable), command = [
    "1.0.0.104" => 146, "1.0.0.107" => 147, "1.0.0.109" => 148, "1.0.0.110" => 200,
    "1.0.0.111" => 201, "1.0.0.117" => 202, "1.0.0.119" => 203, "1.0.0.123" => 204,
    "1.0.0.124" => 209, "1.0.0.125" => 210, "1.0.0.126" => 211, "1.0.0.132" => 212,
    "1.0.0.135" => 214, "1.0.0.136" => 212, "1.0.0.138" => 214, "1.0.0.139" => 213,
    "1.0.0.141" => 215, "1.0.0.144" => 202, "1.0.0.150" => 199, "3.01" => 202, "4.1" => 201,
    "4.11" => 202,
])]
pub struct UiHighlight {
    /// Whether to start or to stop.
    pub action: UiHighlightAction,
    /// What to point out.
    pub element: UiElement,
}

/// What [`UiHighlight`] does.
#[layout]
pub enum UiHighlightAction {
    /// Start the highlight.
    #[layout(value = 0)]
    Show,
    /// Take it away. Any others stop moving.
    #[layout(value = 1)]
    Remove,
    /// Any other number, which a client ignores.
    #[layout(other)]
    Other(u8),
}

/// Something on the screen that [`UiHighlight`] can point out.
#[layout]
pub enum UiElement {
    /// The minimap.
    #[layout(value = 0)]
    Minimap,
    /// The quest tracker.
    #[layout(value = 1)]
    Quests,
    /// The list of tips.
    #[layout(value = 2)]
    Tips,
    /// The panel about the champion.
    #[layout(value = 3)]
    CharacterInfo,
    /// The icons of buffs and debuffs.
    #[layout(value = 4)]
    Effects,
    /// The ultimate spell's button.
    #[layout(value = 5)]
    Ultimate,
    /// The recall button.
    #[layout(value = 6)]
    Recall,
    /// The shop button.
    #[layout(value = 7)]
    Shop,
    /// The button that ranks up the first spell.
    #[layout(value = 8)]
    SpellPoint1,
    /// The player's gold.
    #[layout(value = 9)]
    Gold,
    /// The count of assists.
    #[layout(value = 10)]
    Assists,
    /// The passive's icon.
    #[layout(value = 11)]
    Passive,
    /// The button that ranks up the second spell.
    #[layout(value = 12)]
    SpellPoint2,
    /// The button that ranks up the third spell.
    #[layout(value = 13)]
    SpellPoint3,
    /// The button that ranks up the fourth spell.
    #[layout(value = 14)]
    SpellPoint4,
    /// Any other number. Do not show one: the client does not check it.
    #[layout(other)]
    Other(u8),
}
