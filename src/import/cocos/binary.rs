//! Binary property lists. Only the top dictionary is read: a general reader would follow shared
//! references, which lets a small file unfold without bound.

use base64::Engine;

use crate::import::bytes::Bytes;
use crate::import::tree::Node;

pub const SIGNATURE: &[u8] = b"bplist0";

/// `None` if the file is cut short or damaged.
pub fn parse(bytes: &[u8]) -> Option<Node<'static>> {
    let mut trailer = Bytes(&bytes.last_chunk::<32>()?[6..]);
    let (offset_width, reference_width) = (trailer.big(1)?, trailer.big(1)?);
    let (_count, top, table) = (trailer.big(8)?, trailer.big(8)?, trailer.big(8)?);
    let object = |index: usize| {
        let entry = bytes.get(table..)?.get(index.checked_mul(offset_width)?..)?;
        Some(Bytes(bytes.get(Bytes(entry).big(offset_width)?..)?))
    };

    let mut dictionary = object(top)?;
    let marker = dictionary.byte().filter(|marker| marker >> 4 == 0xd && reference_width > 0)?;
    let length = length_of(marker, &mut dictionary)?.checked_mul(reference_width)?;
    let (mut keys, mut values) = (Bytes(dictionary.take(length)?), Bytes(dictionary.take(length)?));
    // Many keys can share one long value.
    let mut room = bytes.len() * 16;
    let mut next_text = |references: &mut Bytes| {
        let text = text_of(object(references.big(reference_width)?)?)?;
        room = room.checked_sub(text.len())?;
        Some(text)
    };
    let mut entries = Vec::new();
    while !keys.0.is_empty() {
        entries.push((next_text(&mut keys)?.into(), Node::text(next_text(&mut values)?, 1)));
    }
    Some(Node::map(entries, 1))
}

fn length_of(marker: u8, input: &mut Bytes) -> Option<usize> {
    match marker & 0xf {
        0xf => input.byte().and_then(|marker| input.big(1 << (marker & 3))),
        length => Some(length.into()),
    }
}

/// A value as an XML list would spell it. Containers are empty.
fn text_of(mut input: Bytes) -> Option<String> {
    let marker = input.byte()?;
    Some(match marker {
        0x08 | 0x09 => (marker == 0x09).to_string(),
        0x10..=0x12 => input.big(1 << (marker & 3))?.to_string(),
        0x13 => i64::from_be_bytes(input.array()?).to_string(),
        0x22 => format!("{:e}", f32::from_be_bytes(input.array()?)),
        0x23 => format!("{:e}", f64::from_be_bytes(input.array()?)),
        0x40..=0x6f => {
            let length = length_of(marker, &mut input)?;
            match marker >> 4 {
                4 => base64::engine::general_purpose::STANDARD.encode(input.take(length)?),
                5 => String::from_utf8_lossy(input.take(length)?).into_owned(),
                _ => {
                    let pairs = input.take(length.checked_mul(2)?)?.as_chunks().0.iter();
                    String::from_utf16_lossy(&pairs.map(|&pair| u16::from_be_bytes(pair)).collect::<Vec<_>>())
                }
            }
        }
        _ => String::new(),
    })
}
