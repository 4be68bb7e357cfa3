//! Field types that implement deku's traits themselves.

use std::{
    fmt::Debug,
    io::{Cursor, Read, Seek, Write},
};

use deku::{DekuError, DekuReader, DekuWriter, reader::Reader, writer::Writer};

use super::Wire;
use crate::{
    Loss,
    codec::{Ctx, Out, nested::realign},
    schema::{Opaque, Shape},
    value::{Inspect, Value},
};

/// Lets a type with deku impls of its own be a field. An empty `impl` is enough.
///
/// The type sees only its enclosure, and must take whole bytes. To the schema it is opaque: it
/// appears as hex in `explain` and in JSON.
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
pub(crate) fn from_bytes<T: Custom>(bytes: &[u8]) -> Result<(T, usize), DekuError> {
    let mut reader = Reader::new(Cursor::new(bytes));
    let value = T::from_reader_with_ctx(&mut reader, ())?;
    realign(&mut reader)?;
    Ok((value, reader.into_inner().position().try_into()?))
}

pub(crate) fn to_bytes<T: Custom>(value: &T) -> Result<Vec<u8>, DekuError> {
    let mut bytes = Vec::new();
    let mut writer = Writer::new(Cursor::new(&mut bytes));
    value.to_writer(&mut writer, ())?;
    writer.finalize()?;
    Ok(bytes)
}

#[diagnostic::do_not_recommend]
impl<T: Custom> Wire for T {
    const SHAPE: &'static Shape = &Shape::Opaque(Opaque {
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
        let left = ctx.left(reader) as u64;
        let mut enclosure = Reader::new(reader.as_mut().take(left));
        *self = T::from_reader_with_ctx(&mut enclosure, ())?;
        realign(&mut enclosure)?;
        let taken: usize = (left - enclosure.into_inner().limit()).try_into()?;
        reader.bits_read += taken * 8;
        Ok(())
    }

    fn write<W: Write + Seek>(
        &self,
        writer: &mut Writer<W>,
        out: Out<'_>,
    ) -> Result<(), DekuError> {
        // By way of a buffer, since the type may seek or end in mid-byte.
        match to_bytes(self) {
            Ok(bytes) => writer.write_bytes(&bytes)?,
            Err(error) => out.lose(Loss::Custom(error.to_string())),
        }
        Ok(())
    }
}

#[diagnostic::do_not_recommend]
impl<T: Custom> Inspect for T {}

#[diagnostic::do_not_recommend]
impl<T: Custom> Value for T {
    fn same(&self, other: &Self) -> bool {
        // The type may hold a NaN.
        self == other || to_bytes(self).is_ok_and(|bytes| to_bytes(other) == Ok(bytes))
    }

    crate::__json!(crate::json::custom_to_json, crate::json::custom_from_json);
}
