use rift_wire::layout;

/// The parts of a client that a server can switch on. From 4.18 a server sets at least one.
#[layout(builds = "3.6..3.7", fields(u32 {
    alt_unit_display, balance_vote_commands, keyboard_display, menu_back,
}))]
#[layout(builds = "3.7..3.8", fields(u32 {
    alt_unit_display, balance_vote_commands, keyboard_display, menu_back, wall_jumps, audio_backend,
}))]
#[layout(builds = "3.8..3.9", fields(u32 {
    alt_unit_display, balance_vote_commands, keyboard_display, menu_back, wall_jumps, audio_backend,
    animated_cursors,
}))]
#[layout(builds = "3.9..3.11", fields(u32 {
    alt_unit_display, balance_vote_commands, menu_back, missile_warning, audio_backend,
    animated_cursors, alt_controls, shop_undo, skillshot_outline,
}))]
#[layout(builds = "3.11..3.12", fields(u32 {
    alt_unit_display, balance_vote_commands, menu_back, menu_back2, missile_warning, audio_backend,
    animated_cursors, alt_controls, shop_undo, skillshot_outline, _: 1, champion_indicator,
}))]
#[layout(builds = "3.12..3.13", fields(u32 {
    alt_unit_display, balance_vote_commands, menu_back, menu_back2, missile_warning, audio_backend,
    animated_cursors, alt_controls, shop_undo, skillshot_outline, champion_indicator, alt_bounty,
    wave_order,
}))]
#[layout(builds = "3.13..3.14", fields(u32 {
    alt_unit_display, balance_vote_commands, menu_back, menu_back2, quick_chat, missile_warning,
    audio_backend, animated_cursors, alt_controls, shop_undo, skillshot_outline, champion_indicator,
    alt_bounty, wave_order, turret_range,
}))]
#[layout(builds = "3.14..3.15", fields(u32 {
    alt_unit_display, balance_vote_commands, menu_back, menu_back2, quick_chat, missile_warning,
    audio_backend, animated_cursors, alt_controls, shop_undo, skillshot_outline, champion_indicator,
    alt_bounty, wave_order, turret_range, _: 1, skin_particles, _: 1, hardware_metrics,
}))]
#[layout(builds = "3.15..4.2", fields(u32 {
    balance_vote_commands, menu_back, menu_back2, quick_chat, missile_warning, audio_backend,
    animated_cursors, alt_controls, shop_undo, skillshot_outline, champion_indicator, alt_bounty,
    wave_order, turret_range, _: 1, skin_particles, _: 1, hardware_metrics,
}))]
#[layout(builds = "4.2..4.3", fields(u32 {
    balance_vote_commands, menu_back, menu_back2, quick_chat, missile_warning, audio_backend,
    animated_cursors, alt_controls, shop_undo, skillshot_outline, champion_indicator, alt_bounty,
    wave_order, turret_range, _: 1, skin_particles, _: 1, hardware_metrics, lag_metrics,
    log_server_address,
}))]
#[layout(builds = "4.3..4.5", fields(u32 {
    balance_vote_commands, menu_back, menu_back2, quick_chat, missile_warning, audio_backend,
    animated_cursors, alt_controls, shop_undo, skillshot_outline, champion_indicator, alt_bounty,
    wave_order, turret_range, _: 1, skin_particles, _: 1, hardware_metrics, _: 1, lag_metrics,
    event_reports, log_server_address, particle_option,
}))]
#[layout(builds = "4.5..4.7", fields(u32 {
    balance_vote_commands, menu_back, menu_back2, quick_chat, missile_warning, audio_backend,
    animated_cursors, alt_controls, shop_undo, recommended_pages, skillshot_outline,
    champion_indicator, alt_bounty, wave_order, turret_range, _: 2, network_metrics,
    hardware_metrics, _: 1, lag_metrics, event_reports, log_server_address, particle_option,
}))]
#[layout(builds = "4.7..4.8", fields(u32 {
    balance_vote_commands, menu_back, menu_back2, quick_chat, missile_warning, audio_backend,
    animated_cursors, alt_controls, shop_undo, recommended_pages, skillshot_outline,
    champion_indicator, alt_bounty, wave_order, turret_range, _: 2, network_metrics,
    hardware_metrics, _: 1, lag_metrics, event_reports, log_server_address,
}))]
#[layout(builds = "4.8..4.9", fields(u32 {
    balance_vote_commands, menu_back, menu_back2, quick_chat, missile_warning, audio_backend,
    animated_cursors, shop_undo, recommended_pages, skillshot_outline, champion_indicator,
    alt_bounty, wave_order, turret_range, _: 1, skin_particles, _: 1, hardware_metrics, _: 1,
    lag_metrics, event_reports, log_server_address,
}))]
#[layout(builds = "4.9..4.10", fields(u64 {
    balance_vote_commands, menu_back, menu_back2, quick_chat, missile_warning, audio_backend,
    animated_cursors, shop_undo, recommended_pages, skillshot_outline, champion_indicator,
    alt_bounty, wave_order, turret_range, _: 1, skin_particles, network_metrics, hardware_metrics,
    lag_metrics, event_reports, log_server_address, _: 2, traceroute,
}))]
#[layout(builds = "4.10..4.12", fields(u64 {
    balance_vote_commands, menu_back, menu_back2, quick_chat, missile_warning, audio_backend,
    animated_cursors, shop_undo, recommended_pages, skillshot_outline, champion_indicator,
    alt_bounty, wave_order, turret_range, _: 1, skin_particles, network_metrics, hardware_metrics,
    lag_metrics, event_reports, log_server_address, _: 1, jungle_timers, traceroute,
}))]
#[layout(builds = "4.12..4.14", fields(u64 {
    balance_vote_commands, menu_back, menu_back2, quick_chat, missile_warning, audio_backend,
    animated_cursors, shop_undo, _: 1, skillshot_outline, champion_indicator, alt_bounty,
    wave_order, turret_range, _: 1, skin_particles, network_metrics, hardware_metrics, lag_metrics,
    event_reports, log_server_address, jungle_timers, traceroute,
}))]
#[layout(builds = "4.14..4.15", fields(u64 {
    balance_vote_commands, menu_back, menu_back2, quick_chat, missile_warning, audio_backend,
    animated_cursors, shop_undo, _: 1, skillshot_outline, champion_indicator, alt_bounty,
    wave_order, turret_range, _: 1, skin_particles, network_metrics, hardware_metrics, lag_metrics,
    event_reports, log_server_address, jungle_timers, traceroute, _: 3, clock_sync,
}))]
#[layout(builds = "4.15..4.16", fields(u64 {
    balance_vote_commands, menu_back, menu_back2, quick_chat, missile_warning, animated_cursors,
    shop_undo, _: 1, skillshot_outline, champion_indicator, alt_bounty, _: 1, turret_range, _: 1,
    skin_particles, network_metrics, hardware_metrics, lag_metrics, event_reports,
    log_server_address, jungle_timers, traceroute, _: 3, clock_sync,
}))]
#[layout(builds = "4.16..4.18", fields(u64 {
    balance_vote_commands, menu_back, menu_back2, quick_chat, missile_warning, animated_cursors,
    shop_undo, _: 1, skillshot_outline, champion_indicator, alt_bounty, _: 1, turret_range, _: 1,
    skin_particles, network_metrics, hardware_metrics, lag_metrics, event_reports,
    log_server_address, jungle_timers, traceroute, _: 3, clock_sync, _: 1, farm_bounty,
    turrets_persist, state_flags,
}))]
#[layout(builds = "4.18..4.20", fields(u64 {
    balance_vote_commands, menu_back, _: 1, quick_chat, missile_warning, animated_cursors,
    shop_undo, _: 1, skillshot_outline, champion_indicator, alt_bounty, _: 1, turret_range, _: 1,
    skin_particles, network_metrics, hardware_metrics, lag_metrics, event_reports,
    log_server_address, jungle_timers, traceroute, _: 2, clock_sync, _: 1, active_item_display,
    farm_bounty, turrets_persist, state_flags,
}))]
#[layout(builds = "4.20", fields(u64 {
    balance_vote_commands, menu_back, menu_back2, quick_chat, missile_warning, animated_cursors,
    shop_undo, _: 1, skillshot_outline, champion_indicator, alt_bounty, _: 1, turret_range, _: 1,
    skin_particles, network_metrics, hardware_metrics, lag_metrics, event_reports,
    log_server_address, jungle_timers, traceroute, _: 2, clock_sync, _: 1, active_item_display,
    farm_bounty, turrets_persist, state_flags, sight_between_units, old_pointer_outline,
    new_inventory_display,
}))]
pub struct MatchFeatures {
    /// Another look for the bars of health and experience.
    pub alt_unit_display: bool,
    /// The chat commands `/equalize` and `/noequalize`.
    pub balance_vote_commands: bool,
    /// Output to a keyboard's own screen.
    pub keyboard_display: bool,
    /// The newer menu of options.
    pub menu_back: bool,
    /// It does nothing.
    pub wall_jumps: bool,
    /// The other sound system.
    pub audio_backend: bool,
    /// Cursors that move.
    pub animated_cursors: bool,
    /// Showing a missile before it leaves the fog. Before 4.9, a minion kill also lowers a bounty.
    pub missile_warning: bool,
    /// Another timing for some clicks.
    pub alt_controls: bool,
    /// Taking back a purchase.
    pub shop_undo: bool,
    /// An outline around what a spell's line would hit.
    pub skillshot_outline: bool,
    /// A further change to the menu, with `menu_back`. On 4.20 it is the old menu.
    pub menu_back2: bool,
    /// A marker over the player's own champion.
    pub champion_indicator: bool,
    /// Other rules for the gold from kills and assists.
    pub alt_bounty: bool,
    /// Another order of the minions in a wave.
    pub wave_order: bool,
    /// Set phrases. Leave it off: before 4.18 it makes a client fail as it loads.
    pub quick_chat: bool,
    /// Circles that show how far enemy turrets reach.
    pub turret_range: bool,
    /// Particles that go with a skin.
    pub skin_particles: bool,
    /// A report on the hardware when the match ends.
    pub hardware_metrics: bool,
    /// Figures on lag in the network's report.
    pub lag_metrics: bool,
    /// Logging the server's address. A player sees nothing of it.
    pub log_server_address: bool,
    /// The newer way of reporting, which overrides `reports_to_file`.
    pub event_reports: bool,
    /// An option for drawing particles.
    pub particle_option: bool,
    /// Pages of items for beginners in the shop.
    pub recommended_pages: bool,
    /// A regular report on the network.
    pub network_metrics: bool,
    /// A report on the route to the server.
    pub traceroute: bool,
    /// Timers for the monsters' camps.
    pub jungle_timers: bool,
    /// Keeping the match's clock in step with the system's.
    pub clock_sync: bool,
    /// Bounties that also count assists and gold from minions.
    pub farm_bounty: bool,
    /// Keeping a lane's turret as an object once it has fallen.
    pub turrets_persist: bool,
    /// Treating "can move" and the like as flags, where they were counts.
    pub state_flags: bool,
    /// The display of items that can be activated.
    pub active_item_display: bool,
    /// Working out sight between any two units.
    pub sight_between_units: bool,
    /// The old outline under the pointer.
    pub old_pointer_outline: bool,
    /// The new look of the inventory.
    pub new_inventory_display: bool,
}
