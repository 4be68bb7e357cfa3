//! The rules for loading and coming back.

use super::table::rules;

rules! {
    /// Loading, and coming back after a lost connection.
    pub struct JoiningRules;

    /// Whether every message is dropped until the client has sent `CharacterSelected`.
    waits_for_selection: bool { "..1.0.0.61, 1.0.0.126" => false, "3.10.." => true }

    /// Whether champions and monsters are dropped while the navigation data is not loaded.
    // On 1.0.0.126 the chapter's opening says no and its later paragraphs say yes. The opening
    // counts.
    waits_for_navigation: bool { "1.0.0.25..1.0.0.61, 1.0.0.126" => false, "1.0.0.63..4.18" => true }

    /// Whether a client that is named in a `Reconnected` resynchronises: it takes corrections to
    /// the world that it holds, until `ResyncEnded`.
    resynchronises: bool { "0.9.22.14..1.0.0.143" => true, ".." => false }

    /// Whether a resynchronising client drops a `SpawnFromBarracks` for an id that it holds.
    resync_skips_minion: bool { "1.0.0.25..1.0.0.61, 1.0.0.96..=1.0.0.127" => true }

    /// Whether a resynchronising client drops a `SpawnUnit` for an id that it holds.
    resync_skips_unit: bool { "1.0.0.25..1.0.0.61, 1.0.0.96..=1.0.0.128" => true }

    /// Whether a resynchronising client drops a `CreateNeutral` for an id that it holds.
    resync_skips_monster: bool { "1.0.0.25..1.0.0.61, 1.0.0.96..=1.0.0.126" => true }

    /// Whether a resynchronising client drops a `SpawnUnit` with no asset.
    resync_skips_blank_unit: bool { "1.0.0.25..1.0.0.61, 1.0.0.96, 1.0.0.125..=1.0.0.128" => true }

    /// Whether a resynchronising client drops a `CreateNeutral` with no asset.
    resync_skips_blank_monster: bool { "1.0.0.25..1.0.0.61, 1.0.0.96" => true }

    /// Whether a resynchronising client drops a `SpawnFromBarracks` whose kind is above 4.
    resync_skips_odd_minion: bool { "1.0.0.25..1.0.0.61, 1.0.0.96, 1.0.0.126..=1.0.0.127" => true }

    /// Whether a resynchronising client drops the death of a unit that it does not hold.
    resync_skips_death: bool { "1.0.0.25..=1.0.0.57" => true }

    /// A soft reconnect has two stages: the client marks every object, and later removes those that
    /// were not created again. This is the `stage` of the `SoftReconnect` that marks, and a mask of
    /// the bits of `stage` that the client reads. Builds without a soft reconnect have `None`.
    marking_stage: (u32, u32) {
        "1.0.0.143..3.11, 4.17" => (0, 0b11),
        "1.0.0.143..4.18" => (0, u32::MAX),
        "4.18.." => (1, u32::MAX),
    }
}
