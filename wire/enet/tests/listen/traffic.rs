//! Writing a connection one command at a time, and listening to it.

use std::net::SocketAddr;

use rift_builds::Sender::{self, Client, Server};
use rift_enet::{
    Cipher, Datagram, Heard, Key, Listener, Silence, Stamp, Trouble,
    datagram::{Action, Command, Fragment, Header, HeaderForm, Terms},
};

pub const KEY: [u8; 16] = *b"a key of sixteen";

#[derive(Clone)]
pub struct Sent {
    pub time: f64,
    pub from: SocketAddr,
    pub to: SocketAddr,
    pub bytes: Vec<u8>,
    pub interface: u64,
    pub is_cut: bool,
}

/// A connection with a datagram every 10 ms.
pub struct Traffic {
    pub sent: Vec<Sent>,
    pub time: f64,
    pub form: HeaderForm,
    pub session: u32,
    pub port: u16,
    pub cipher: Cipher,
}

pub fn command(channel: u8, sequence: u16, action: Action<'_>) -> Command<'_> {
    let is_unsequenced = matches!(action, Action::Unsequenced { .. });
    let is_once =
        is_unsequenced || matches!(action, Action::Acknowledge { .. } | Action::Unreliable { .. });
    Command { channel, sequence, is_reliable: !is_once, is_unsequenced, action }
}

/// A payload that looks like a message, and starts with its `id`.
pub fn message(id: u32) -> Vec<u8> {
    [id.to_le_bytes(), [0; 4], *b"tail"].concat()
}

impl Traffic {
    pub fn silent() -> Self {
        let cipher = Cipher::new(&KEY).unwrap();
        Self {
            sent: Vec::new(),
            time: 0.0,
            form: HeaderForm::Stock,
            session: 41,
            port: 50_000,
            cipher,
        }
    }

    pub fn opened() -> Self {
        let mut traffic = Self::silent();
        traffic.shake_hands();
        traffic
    }

    pub fn shake_hands(&mut self) -> &mut Self {
        let (terms, session) = (Terms::default(), self.session);
        self.send(Client, &[command(Command::CONTROL, 1, Action::Connect { terms, session })]);
        self.send(Server, &[command(Command::CONTROL, 1, Action::Verify(terms))])
    }

    pub fn datagram(&self, sender: Sender, commands: &[Command<'_>]) -> Sent {
        let sent_time = commands.iter().any(|it| it.is_reliable).then_some(self.sent.len() as u16);
        let header =
            Header { address_check: 0x2868_bdeb, session: self.session, peer: Some(0), sent_time };
        let mut bytes = Vec::new();
        header.write(self.form, &mut bytes).unwrap();
        commands.iter().for_each(|command| command.write(self.form, &mut bytes).unwrap());
        let (server, client) = (([192, 0, 2, 1], 5119).into(), ([192, 0, 2, 2], self.port).into());
        let (from, to) = if sender == Server { (server, client) } else { (client, server) };
        Sent { time: self.time, from, to, bytes, interface: 0, is_cut: false }
    }

    pub fn send(&mut self, sender: Sender, commands: &[Command<'_>]) -> &mut Self {
        self.sent.push(self.datagram(sender, commands));
        self.wait(10.0)
    }

    pub fn wait(&mut self, milliseconds: f64) -> &mut Self {
        self.time += milliseconds;
        self
    }

    pub fn enciphered(&self, mut payload: Vec<u8>) -> Vec<u8> {
        self.cipher.encipher(&mut payload);
        payload
    }

    pub fn payload(
        &mut self,
        sender: Sender,
        channel: u8,
        sequence: u16,
        payload: Vec<u8>,
    ) -> &mut Self {
        let bytes = self.enciphered(payload);
        self.send(sender, &[command(channel, sequence, Action::Reliable(&bytes))])
    }

    /// The server's reliable messages on channel 3, each with its sequence number plus `base` for an id.
    pub fn events(&mut self, base: u32, sequences: impl IntoIterator<Item = u16>) -> &mut Self {
        for sequence in sequences {
            self.payload(Server, 3, sequence, message(base + u32::from(sequence)));
        }
        self
    }

    pub fn unreliable(&mut self, channel: u8, sequence: u16, count: u16, id: u32) -> &mut Self {
        let bytes = &self.enciphered(message(id));
        self.send(Server, &[command(channel, sequence, Action::Unreliable { count, bytes })])
    }

    /// Some of the three fragments of a message whose id is `first`.
    pub fn fragments(&mut self, first: u16, numbers: &[u16]) -> &mut Self {
        let bytes = self.enciphered(message(first.into()));
        for number in numbers {
            let offset = 4 * u32::from(*number);
            let fragment =
                Fragment { first, count: 3, number: (*number).into(), total: 12, offset };
            let action = Action::Fragment(fragment, &bytes[offset as usize..][..4]);
            self.send(Server, &[command(3, first + number, action)]);
        }
        self
    }

    pub fn heard(&self) -> Outcome {
        listen(&self.sent, &[KEY])
    }
}

pub struct Outcome {
    pub heard: Vec<Heard>,
    /// How many of those came before the capture ended.
    pub timely: usize,
    pub silence: Option<Silence>,
}

pub fn listen(sent: &[Sent], keys: &[[u8; 16]]) -> Outcome {
    let (mut listener, mut heard) =
        (Listener::new(keys.iter().copied().map(Key::from), None), Vec::new());
    for (frame, sent) in (1..).zip(sent) {
        let mut datagram =
            Datagram::new(Stamp { frame, time: sent.time }, sent.from, sent.to, &sent.bytes);
        (datagram.interface, datagram.is_cut) = (sent.interface, sent.is_cut);
        listener.hear(datagram, &mut heard);
    }
    let timely = heard.len();
    Outcome { silence: listener.finish(&mut heard).err(), heard, timely }
}

impl Outcome {
    /// The connection and the id of each payload.
    pub fn marked(&self) -> Vec<(u32, u32)> {
        let id = |bytes: &[u8]| u32::from_le_bytes(*bytes.first_chunk().unwrap());
        self.heard.iter().flatten().map(|it| (it.connection, id(&it.bytes))).collect()
    }

    pub fn ids(&self) -> Vec<u32> {
        self.marked().into_iter().map(|(_, id)| id).collect()
    }

    pub fn troubles(&self) -> Vec<Trouble> {
        self.heard.iter().filter_map(|heard| Some(heard.clone().err()?.1)).collect()
    }

    #[track_caller]
    pub fn clean(self) -> Self {
        assert_eq!((self.troubles(), &self.silence), (Vec::new(), &None));
        self
    }
}
