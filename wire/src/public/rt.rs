//! All that the output of `#[layout]` refers to. It is no part of the public interface.

pub use std::{
    default::Default,
    io::{Read as IoRead, Seek, Write},
    option::Option::{self, None, Some},
    result::Result::{self, Err, Ok},
    string::String,
};

pub use deku::{
    self, DekuContainerRead, DekuContainerWrite, DekuError, DekuReader, DekuWriter, ctx::ByteSize,
    reader::Reader, writer::Writer,
};
pub use rift_macros::{build_bits, builds_bits};
#[cfg(feature = "serde")]
pub use serde;

pub use crate::{
    base::{
        Build, Builds, Channel, Delivery, Family, Sender,
        bits::Bits,
        error::{DecodeError, Fault, Loss},
        id::NetId,
    },
    codec::{
        Ctx, Out,
        ctx::invalid,
        input::{Input, Read, Refused},
    },
    decl::{
        catalog::{Catalog, Index, Set},
        clash::check_set,
        layout::{Bound, Derived, Field, Layout, Part, Presence, Role, Variant},
        message::{Message, Sent},
        shape::{Arm, Choice, Meaning, Shape},
        sound::{check_field, check_payload, check_width},
    },
    expanded::{
        block::*,
        body::*,
        choice::*,
        handed::{first::*, guarded, probe::shape_or, reading::*, writing::*},
        length::*,
        place::*,
        table::*,
    },
    packet::{
        Packet,
        dispatch::{Dispatch, Entry, Holds, Member},
        frame::Frame,
        member::{Declared, run_message},
        traits::Reread,
    },
    types::{
        list::refilled,
        slots::Places,
        text::Width,
        traits::{
            Counted, Fixed, List, Number, Plain, Wire, anew, decode_fixed, encode_fixed,
            read_by_decode, write_by_encode,
        },
    },
    value::{
        AnyPacket, Edit, Foreign, Held, HeldMut, Pieces, Plain as AnyValue, Record, Value, View,
        compare::{equal, same_messages, same_records},
        residue::{Boxed, Inline, Kept, Residue},
        walk::debug,
    },
};

pub mod nested {
    pub use crate::packet::nested::*;
}

pub mod probe {
    pub use crate::expanded::handed::probe::*;
}

// The output of `#[layout]` cannot ask whether this crate has the `serde` feature, so it always
// calls these two macros. Without the feature they expand to nothing. The real ones are in `json`.

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __serialize {
    ($($any:tt)*) => {};
}

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __deserialize {
    ($($any:tt)*) => {};
}
