use rift_wire::layout;

#[layout]
enum Kind {
    #[layout(value = 1)]
    First,
    #[layout(value = ["1.0.0.126" => 2, "4.1" => 1])]
    Second,
    Third,
}

#[layout]
enum Narrow {
    #[layout(value = 300)]
    Large,
    #[layout(other)]
    Other(u8),
}

fn main() {}
