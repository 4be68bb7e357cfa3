//! Plays a short match on any build, and prints what client 0 receives as hex lines.
//!
//! ```sh
//! cargo run -p rift-messages --example short_match -- 1.0.0.126
//! ```

use std::error::Error;

use rift_messages::{
    Build, ClientId, CreateChampion, Death, GoldGained, Motion, Movement, NetId, Packet, Side,
    SpawnFromBarracks, SpawnUnit, Target, UnitDiedOnMap, Vec2, Vec3, Vitals, map,
    server::{Deliveries, Server, Unit},
};

const ANNIE: NetId = NetId(0x4000_0019);
const ASHE: NetId = NetId(0x4000_001a);
const MINION: NetId = NetId(0x4000_0100);
const WARD: NetId = NetId(0x4000_0101);

fn main() {
    if let Err(error) = play(std::env::args().nth(1).as_deref().unwrap_or("4.20")) {
        eprintln!("error: {error}");
        std::process::exit(1);
    }
}

fn play(build: &str) -> Result<(), Box<dyn Error>> {
    let build: Build = build.parse()?;
    // One game for every build: leave out what this one lacks, and convert paths for map 1.
    let mut server =
        Server::new(Target::new(build).lossy().with_origin(map::origin(1).ok_or("no map 1")?));
    let show = |event: &str, sent: Deliveries| -> Result<(), Box<dyn Error>> {
        println!("# {event}");
        for delivery in sent.iter().filter(|delivery| delivery.to == ClientId(0)) {
            delivery.message.encode(build)?.iter().for_each(|byte| print!("{byte:02x}"));
            println!();
        }
        Ok(())
    };

    server.spawn(Unit::building("HQ_T1", Side::Order))?;
    server.spawn(champion(ANNIE, 0, "Annie", Side::Order, Vec2::new(26.0, 280.0))?)?;
    server.spawn(champion(ASHE, 1, "Ashe", Side::Chaos, Vec2::new(13_927.0, 14_175.0))?)?;
    server.join(ClientId(1), Side::Chaos)?;
    show(
        &format!("Annie's player joins, on build {build}."),
        server.join(ClientId(0), Side::Order)?,
    )?;

    let barracks = map::object_id("__P_Chaos_Spawn_Barracks__C01");
    let minion = SpawnFromBarracks { unit: MINION, barracks, wave: 1, ..Default::default() };
    show("An enemy minion sets out, in the fog.", server.spawn(Unit::new(minion, Side::Chaos)?)?)?;

    let at = Vec3::new(7000.0, 55.0, 7200.0);
    let (name, asset) = ("Ward".parse()?, "SightWard".parse()?);
    let ward =
        SpawnUnit { spawner: ANNIE, unit: WARD, at, name, asset, ward: true, ..Default::default() };
    show("Annie places a ward.", server.spawn(Unit::new(ward, Side::Order)?)?)?;

    let path =
        vec![Vec2::new(7601.0, 7823.0), Vec2::new(7201.0, 7423.0), Vec2::new(7101.0, 7323.0)];
    server.update(MINION, |state| {
        state.vitals = health(445.0);
        state.set_motion(Motion::Moving(Movement { path: path.into(), ..Default::default() }));
    })?;
    show("The minion walks past it.", server.set_side_sight(Side::Order, MINION, true)?)?;
    server.update(ASHE, |state| state.set_motion(Motion::standing(Vec2::new(7700.0, 7900.0))))?;
    show("Ashe follows.", server.set_side_sight(Side::Order, ASHE, true)?)?;

    let death = Death { killer: ANNIE, ..Default::default() };
    show(
        "Annie kills the minion.",
        server.tell(UnitDiedOnMap { unit: MINION, death, ..Default::default() })?,
    )?;
    show(
        "Only she is paid.",
        server.tell(GoldGained { unit: ANNIE, amount: 20.0, ..Default::default() })?,
    )?;
    show("Ashe walks back into the fog.", server.set_side_sight(Side::Order, ASHE, false)?)?;

    server.dropped().iter().for_each(|loss| eprintln!("left out: {loss}"));
    Ok(())
}

fn champion(
    id: NetId,
    client: u32,
    character: &str,
    side: Side,
    at: Vec2,
) -> Result<Unit, Box<dyn Error>> {
    let (name, asset) = (format!("Player {client}").parse()?, character.parse()?);
    let creation = CreateChampion {
        champion: id,
        client_id: ClientId(client),
        name,
        asset,
        ..Default::default()
    };
    let mut unit = Unit::new(creation, side)?;
    unit.state.vitals = health(460.0);
    unit.state.set_motion(Motion::standing(at));
    Ok(unit)
}

fn health(full: f32) -> Vitals {
    Vitals { max_health: full, health: full, ..Default::default() }
}
