//! The rules for paths.

use super::table::rules;

rules! {
    /// What a client makes of paths.
    pub struct MovementRules;

    /// Whether there is a `WaypointGroup`, and a path whose sync id is behind the last one is
    /// dropped.
    has_path_groups: bool { "0.8.13.26" => false, "0.9.22.14.." => true }

    /// Whether the paths in a `WaypointGroup` are on the map's grid. If not, they are in world
    /// units.
    paths_on_grid: bool { "..1.0.0.81" => false, "1.0.0.81.." => true }

    /// The most points that a path may have.
    longest_path: usize { "..1.0.0.58" => 32767, "1.0.0.58..1.0.0.83" => 2048 }

    /// Whether the path of a unit that the client does not hold makes it misread the rest of the
    /// group.
    unheld_path_garbles: bool { "1.0.0.96..1.0.0.141" => true }
}
