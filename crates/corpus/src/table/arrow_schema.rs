//! The time zones in the Arrow schema that pandas, Polars and pyarrow store in a Parquet file.
//!
//! Parquet itself has only UTC. The schema is a FlatBuffer (Arrow's `Message.fbs` and `Schema.fbs`),
//! of which so little is needed that Arrow's own crates would be out of proportion.

use base64::Engine;

use crate::limits;

/// The tag of `Timestamp` in the union `Type`.
const TIMESTAMP: u8 = 10;

/// Each zoned column's path, with dots between its parts, and its zone. `None` if it is damaged.
pub(super) fn time_zones(encoded: &str) -> Option<Vec<(String, String)>> {
    let bytes = base64::engine::general_purpose::STANDARD
        .decode(encoded)
        .ok()?;
    // A continuation marker, but for the oldest files, and then the length.
    let message = bytes.strip_prefix(&[0xFF; 4]).unwrap_or(&bytes).get(4..)?;
    let schema = Node {
        bytes: message,
        at: 0,
    }
    .follow()?
    .child(2)?;
    let mut fields: Vec<(String, Node)> =
        schema.list(1).map(|field| (String::new(), field)).collect();
    let mut zones = Vec::new();
    // Offsets may point to one field many times over.
    for _ in 0..4 * limits::COLUMNS {
        let Some((outer, field)) = fields.pop() else {
            return Some(zones);
        };
        let path = outer + field.text(0).unwrap_or_default();
        if field.slot(2).and_then(|tag| message.get(tag.at)) == Some(&TIMESTAMP) {
            zones.extend(field.child(3)?.text(1).map(|zone| (path, zone.to_owned())));
        } else if path.len() < 1000 && fields.len() < limits::COLUMNS {
            fields.extend(field.list(5).map(|inner| (format!("{path}."), inner)));
        }
    }
    None
}

#[derive(Clone, Copy)]
struct Node<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Node<'a> {
    fn read<const N: usize>(self, offset: usize) -> Option<[u8; N]> {
        self.bytes
            .get(self.at.checked_add(offset)?..)?
            .first_chunk()
            .copied()
    }

    fn number(self) -> Option<usize> {
        Some(u32::from_le_bytes(self.read(0)?) as usize)
    }

    fn ahead(self, offset: usize) -> Option<Self> {
        Some(Self {
            at: self.at.checked_add(offset)?,
            ..self
        })
    }

    fn follow(self) -> Option<Self> {
        self.ahead(self.number()?)
    }

    /// A table's field, by way of its vtable.
    fn slot(self, index: usize) -> Option<Self> {
        let at = self
            .at
            .checked_add_signed((i32::from_le_bytes(self.read(0)?) as isize).checked_neg()?)?;
        let entry = |offset| {
            Some(usize::from(u16::from_le_bytes(
                Self { at, ..self }.read(offset)?,
            )))
        };
        let offset =
            entry(4 + 2 * index).filter(|&offset| offset > 0 && entry(0) > Some(4 + 2 * index))?;
        self.ahead(offset)
    }

    fn child(self, index: usize) -> Option<Self> {
        self.slot(index)?.follow()
    }

    fn text(self, index: usize) -> Option<&'a str> {
        let text = self.child(index)?;
        std::str::from_utf8(self.bytes.get(text.ahead(4)?.at..)?.get(..text.number()?)?).ok()
    }

    fn list(self, index: usize) -> impl Iterator<Item = Self> {
        let list = self.child(index);
        let count = list
            .and_then(Self::number)
            .unwrap_or(0)
            .min(limits::COLUMNS);
        (1..=count).map_while(move |item| list?.ahead(4 * item)?.follow())
    }
}
