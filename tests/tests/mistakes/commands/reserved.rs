use rift_wire::layout;

#[layout(command = ["1.0.0.126" => 300, "3.6" => 254, "4.1" => 255, "4.20" => 70000])]
struct Message;

fn main() {}
