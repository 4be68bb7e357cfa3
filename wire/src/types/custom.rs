//! Field types that implement deku's traits themselves.

use std::{
    fmt::Debug,
    io::{Cursor, Read, Seek, Write},
};

use deku::{DekuError, DekuReader, DekuWriter, reader::Reader, writer::Writer};

use super::Wire;
use crate::{
    base::{Fault, Loss},
    codec::{
        Ctx, Out,
        ctx::{incomplete, invalid},
        io::{Source, realign},
    },
    decl::{Shape, shape},
    value::{Edit, Opaque, Value, View, compare::equal},
};

/// Lets a type with deku impls of its own be a field. An empty `impl` is enough.
///
/// The type sees only its [enclosure](crate::field), and must take whole bytes. To the schema it is
/// opaque: it appears as hex in `explain` and in JSON. A value that deku would not read back as it
/// was written is refused.
///
/// deku reserves memory for a `count` before it reads the entries, in code that we cannot reach. So
/// give a type with a `count` the `#[layout]` attribute instead, which checks the count first.
///
/// ```
/// use deku::{DekuRead, DekuWrite};
/// use rift_wire::{Custom, Packet, build, layout};
///
/// #[derive(Clone, Debug, Default, PartialEq, DekuRead, DekuWrite)]
/// #[deku(endian = "big")]
/// struct Port(u16);
///
/// impl Custom for Port {}
///
/// #[layout(command = 9)]
/// struct Redirect {
///     port: Port,
/// }
///
/// let message = Redirect::decode(&[9, 0, 0, 0, 0, 0x13, 0x88], build!("4.20"))?;
/// assert_eq!(message.port, Port(5000));
/// # Ok::<(), rift_wire::DecodeError>(())
/// ```
pub trait Custom:
    for<'a> DekuReader<'a> + DekuWriter + Clone + Debug + Default + PartialEq + 'static
{
    /// Values for the strategies to use besides the default and whatever random bytes decode to.
    /// Give some if random bytes seldom do, as when the type has a magic number.
    #[must_use]
    fn examples() -> Vec<Self> {
        Vec::new()
    }
}

/// The value at the start of `bytes`, and how many it takes.
fn from_bytes<T: Custom>(bytes: &[u8]) -> Result<(T, usize), DekuError> {
    let mut reader = Reader::new(Source::new(bytes));
    let value = T::from_reader_with_ctx(&mut reader, ()).map_err(|error| {
        match Fault::of_deku(&error, bytes.len(), reader.as_mut().rest().len()) {
            Fault::Short { needed, .. } => incomplete(needed),
            _ => error,
        }
    })?;
    if !realign(&mut reader) {
        return Err(invalid("it ends in the middle of a byte"));
    }
    Ok((value, bytes.len() - reader.as_mut().rest().len()))
}

fn to_bytes<T: Custom>(value: &T) -> Result<Vec<u8>, DekuError> {
    let mut bytes = Vec::new();
    let mut writer = Writer::new(Cursor::new(&mut bytes));
    value.to_writer(&mut writer, ())?;
    writer.finalize()?;
    Ok(bytes)
}

/// Why deku's bytes for a value are refused.
pub(crate) const READS_OTHERWISE: &str =
    "it would not be read back as it is; does a `count` or a `cond` disagree with it?";

#[diagnostic::do_not_recommend]
impl<T: Custom> Wire for T {
    const SHAPE: &'static Shape = &Shape::Opaque(shape::Opaque {
        name: std::any::type_name::<T>,
        measure: |bytes| {
            let measured = from_bytes::<T>(bytes).map(|(_, len)| len);
            measured.map_err(|error| error.to_string())
        },
        examples: || {
            let values = T::examples().into_iter().chain([T::default()]);
            values.filter_map(|value| to_bytes(&value).ok()).collect()
        },
    });

    fn read<R: Read + Seek>(&mut self, reader: &mut Reader<R>, ctx: Ctx) -> Result<(), DekuError> {
        ctx.sliced(reader, from_bytes).map(|value| *self = value)
    }

    fn write<W: Write + Seek>(&self, to: &mut Writer<W>, out: Out<'_>) -> Result<(), DekuError> {
        let bytes = to_bytes(self)?;
        // deku writes a list whatever its `count` says, and a field whatever its `cond` says.
        if !from_bytes::<T>(&bytes).is_ok_and(|(it, len)| len == bytes.len() && equal(&it, self)) {
            out.lose(Loss::Contradiction(READS_OTHERWISE.into()));
        }
        to.write_bytes(&bytes)
    }
}

impl<T: Custom> Opaque for T {
    fn to_bytes(&self) -> Result<Vec<u8>, String> {
        to_bytes(self).map_err(|error| error.to_string())
    }

    fn set_bytes(&mut self, bytes: &[u8]) -> Result<(), String> {
        let (value, len) = from_bytes(bytes).map_err(|error| error.to_string())?;
        if len < bytes.len() {
            return Err(format!("it takes {len} of these {} bytes", bytes.len()));
        }
        *self = value;
        Ok(())
    }
}

#[diagnostic::do_not_recommend]
impl<T: Custom> Value for T {
    fn view(&self) -> View<'_> {
        View::Custom(self)
    }

    fn edit(&mut self) -> Edit<'_> {
        Edit::Custom(self)
    }
}
