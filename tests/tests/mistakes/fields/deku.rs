use rift_wire::{field::Millis, layout};

#[layout]
struct Aligned {
    #[deku(seek_from_start = "4")]
    kind: u8,
}

#[layout(command = 7)]
#[deku(endian = "big")]
struct Timed {
    #[layout(as = Millis)]
    seconds: f64,
    #[deku(seek_rewind)]
    again: u8,
}

fn main() {
    let _: Option<Millis> = None;
}
