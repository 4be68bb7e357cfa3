//! What the server and the client's model make of these messages.

use rift_messages::{
    client::{Client, Rule},
    server::{Server, ServerError, Unit},
    *,
};

const BUILD: Build = build!("4.12");
const HERO: NetId = NetId(0x4000_0001);
const FOE: NetId = NetId(0x4000_0002);

/// Two champions, each on its own side with its own client, and unseen by the other.
fn duel() -> Server {
    let mut server = Server::new(BUILD);
    for (client, champion, side) in [(0, HERO, Side::Order), (1, FOE, Side::Chaos)] {
        let creation = CreateChampion { champion, client_id: ClientId(client), ..<_>::default() };
        server.spawn(Unit::new(creation, side).unwrap()).unwrap();
        server.join(ClientId(client), side).unwrap();
    }
    server
}

fn cast_at_foe() -> SpellCastAnswer {
    let hits = vec![SpellHit { unit: FOE, ..SpellHit::default() }];
    let cast = SpellCast { caster: HERO, hits, ..SpellCast::default() };
    SpellCastAnswer { unit: HERO, cast, ..SpellCastAnswer::default() }
}

#[test]
fn a_cast_reaches_those_who_see_the_caster_and_names_no_unheld_target() {
    let mut server = duel();
    server.set_side_sight(Side::Chaos, HERO, true).unwrap();
    let sent = server.tell(cast_at_foe()).unwrap();
    let named: Vec<_> = sent.iter().map(|it| (it.to.0, it.message.mentions(FOE))).collect();
    assert_eq!(named, [(0, false), (1, true)]);

    server.set_side_sight(Side::Chaos, HERO, false).unwrap();
    assert_eq!(server.tell(cast_at_foe()).unwrap().len(), 1);
    let stats = ChampionStats { champion: HERO, ..ChampionStats::default() };
    assert_eq!(server.tell(stats).unwrap().len(), 2);
    assert_eq!(server.tell(HealthBar { unit: HERO, ..HealthBar::default() }).unwrap().len(), 2);
}

#[test]
fn the_server_does_not_guess_the_hearers_of_other_messages() {
    let messages: [Message; 3] = [
        Chat::default().into(),
        ClientEvent { unit: HERO, ..ClientEvent::default() }.into(),
        MoveOrder { unit: HERO, ..MoveOrder::default() }.into(),
    ];
    for message in messages {
        let name = message.name();
        assert_eq!(duel().tell(message), Err(ServerError::NotState(name)));
    }
}

#[test]
fn the_messages_of_joining_are_never_too_early() {
    let waiting = Builds::ALL
        .iter()
        .find(|build| behaviour::Behaviour::of(*build).joining.waits_for_selection == Some(true));
    let mut client = Client::new(waiting.unwrap(), ClientId(0));
    client.stage_mut().selected = false;
    for message in
        [Registered::default().into(), Roster::default().into(), VersionSync::default().into()]
    {
        assert_eq!(client.receive(&message, 0), []);
    }
    assert_eq!(client.receive(&cast_at_foe().into(), 0)[0].rule, Rule::TooEarly);
}

#[test]
fn after_a_cast_an_unknown_id_in_sight_may_be_its_missile() {
    let mut client = Client::new(BUILD, ClientId(0));
    let mut rules = |message: Message| -> Vec<_> {
        client.receive(&message, 0).iter().map(|finding| finding.rule).collect()
    };
    let leaves = |id| LeaveSight { unit: NetId(id), ..LeaveSight::default() }.into();
    assert_eq!(rules(leaves(0x4000_0100)), [Rule::NotHeld]);
    assert_eq!(rules(cast_at_foe().into()), [Rule::NotHeld]);
    assert_eq!(rules(leaves(0x4000_0101)), []);
}
