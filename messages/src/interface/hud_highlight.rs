use rift_wire::layout;

/// Lights up a button or a bar, which stays lit until [`HudHighlightToggled`] turns it off. One in
/// the shop only blinks.
#[layout(sent(server, events, reliable), command = [
    "0.9.22.16" => 157, "0.9.25.36" => 155, "1.0.0.74" => 156, "1.0.0.82" => 160, "1.0.0.97" => 161,
    "1.0.0.98" => 162, "1.0.0.103" => 164, "1.0.0.104" => 170, "1.0.0.107" => 171,
    "1.0.0.109" => 172, "1.0.0.110" => 63, "1.0.0.117" => 64, "1.0.0.119" => 65, "1.0.0.124" => 67,
    "1.0.0.132" => 68, "1.0.0.144" => 63, "1.0.0.150" => 60, "4.11" => 61,
])]
#[layout(builds = "0.9.22.16..1.0.0.144", fields(element, number))]
#[layout(builds = "1.0.0.144..3.02", fields(part, element, number, item))]
#[layout(builds = "3.02..", fields(part, element, number, _: 1))]
pub struct HudHighlighted {
    /// The area of the screen.
    pub part: HudPart,
    /// What to light up in that area.
    pub element: HudElement,
    /// Which one, from zero, if there are several of that element.
    pub number: u8,
    /// The item's place in its category, for [`HudElement::CATEGORY_ITEM`].
    pub item: u8,
}

/// Lights up a button or a bar, or puts it out.
#[layout(sent(server, events, reliable), command = [
    "0.9.25.21" => 166, "0.9.25.36" => 164, "1.0.0.74" => 165, "1.0.0.82" => 169, "1.0.0.97" => 170,
    "1.0.0.98" => 171, "1.0.0.103" => 173, "1.0.0.104" => 179, "1.0.0.107" => 180,
    "1.0.0.109" => 181, "1.0.0.110" => 78, "1.0.0.117" => 79, "1.0.0.119" => 80, "1.0.0.124" => 82,
    "1.0.0.132" => 83, "1.0.0.138" => 85, "1.0.0.144" => 79, "1.0.0.150" => 76, "3.01" => 78,
    "4.11" => 79,
])]
#[layout(builds = "0.9.25.21..3.02", fields(part, element, number, item, u8 { on }))]
#[layout(builds = "3.02..", fields(part, element, number, _: 1, u8 { on }))]
pub struct HudHighlightToggled {
    /// The area of the screen.
    pub part: ToggledHudPart,
    /// What to change in that area.
    pub element: HudElement,
    /// Which one, from zero, if there are several of that element.
    pub number: u8,
    /// The item's place in its category, for [`HudElement::CATEGORY_ITEM`].
    pub item: u8,
    /// Whether it is lit from now on.
    pub on: bool,
}

/// An area of the screen, as [`HudHighlighted`] numbers them.
#[layout]
pub enum HudPart {
    /// The champion's buttons and bars.
    #[layout(value = ["0.9.22.16" => 0, "4.18" => 1])]
    Hud,
    /// The shop, which must be open.
    #[layout(builds = "1.0.0.144..3.02", value = 1)]
    Shop,
    /// The minimap.
    #[layout(value = ["1.0.0.144" => 2, "4.18" => 3])]
    Minimap,
    /// Any other number, which a client ignores.
    #[layout(other)]
    Other(u8),
}

/// An area of the screen, as [`HudHighlightToggled`] numbers them.
#[layout]
pub enum ToggledHudPart {
    /// The champion's buttons and bars.
    #[layout(value = 1)]
    Hud,
    /// The shop, which must be open from 1.0.0.86.
    #[layout(builds = "..3.02", value = 2)]
    Shop,
    /// The minimap. It has no effect on 1.0.0.140.
    #[layout(value = 3)]
    Minimap,
    /// Any other number, which a client ignores.
    #[layout(other)]
    Other(u8),
}

/// A button or a bar. Each area of the screen numbers its own from zero, so the number means
/// nothing without its area. Clients before 1.0.0.126 do not check that it exists.
#[layout]
pub struct HudElement(pub u8);

/// Among the champion's buttons and bars.
impl HudElement {
    /// One of the four spells.
    pub const SPELL: Self = Self(0);
    /// The button that ranks up a spell. From 1.0.0.86 it does not light up.
    pub const SPELL_UPGRADE: Self = Self(1);
    /// One of the two summoner spells.
    pub const SUMMONER_SPELL: Self = Self(2);
    /// The recall button.
    pub const RECALL: Self = Self(3);
    /// The button that opens the shop. From 1.0.0.110 it does not light up.
    pub const SHOP: Self = Self(4);
    /// The player's gold.
    pub const GOLD: Self = Self(5);
    /// The experience bar.
    pub const EXPERIENCE: Self = Self(6);
    /// The health bar.
    pub const HEALTH: Self = Self(7);
    /// The mana bar. From 1.0.0.86 it does not light up.
    pub const MANA: Self = Self(8);
}

/// In the shop.
impl HudElement {
    /// The button that buys.
    pub const BUY: Self = Self(0);
    /// The button that sells.
    pub const SELL: Self = Self(1);
    /// An item, picked by `number`.
    pub const ITEM: Self = Self(2);
    /// An item of the category that `number` picks.
    pub const CATEGORY_ITEM: Self = Self(3);
    /// A recommended item, picked by `number`.
    pub const RECOMMENDED_ITEM: Self = Self(4);
}

/// On the minimap.
impl HudElement {
    /// The camera button.
    pub const CAMERA: Self = Self(0);
}
