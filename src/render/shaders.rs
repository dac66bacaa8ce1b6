//! The shader modules, joined from `shaders/` and compacted at compile time.

macro_rules! module {
    ($($file:literal),+) => {{
        const SOURCE: &str = concat!($(include_str!(concat!("../../shaders/", $file, ".wgsl"))),+);
        const COMPACT: ([u8; SOURCE.len()], usize) = compact(SOURCE);
        // A copy of the right length keeps the unused tail out of the binary.
        const EXACT: [u8; COMPACT.1] = *COMPACT.0.first_chunk().unwrap();
        match str::from_utf8(&EXACT) {
            Ok(text) => text,
            Err(_) => unreachable!(),
        }
    }};
}

pub const SCENE: &str = module!("scene", "lighting", "records", "vertices", "particles", "solids", "debug");
pub const POST: &str = module!("post");
pub const SHEET: &str = module!("sheet");
pub const TEXTURES: &str = module!("textures/canvas", "textures/shapes", "textures/nature", "textures/fire");

/// Drops comments, and every space that does not keep two tokens apart.
const fn compact<const N: usize>(source: &str) -> ([u8; N], usize) {
    let (mut rest, mut output, mut length) = (source.as_bytes(), [0; N], 0);
    let (mut in_comment, mut after_space) = (false, false);
    while let [byte, tail @ ..] = rest {
        in_comment = *byte != b'\n' && (in_comment || matches!(rest, [b'/', b'/', ..]));
        if in_comment || byte.is_ascii_whitespace() {
            after_space = true;
        } else {
            if after_space && length > 0 && would_join(output[length - 1], *byte) {
                output[length] = b' ';
                length += 1;
            }
            output[length] = *byte;
            length += 1;
            after_space = false;
        }
        rest = tail;
    }
    (output, length)
}

const fn would_join(left: u8, right: u8) -> bool {
    const fn is_word(byte: u8) -> bool {
        byte.is_ascii_alphanumeric() || byte == b'_'
    }
    const fn is_operator(byte: u8) -> bool {
        matches!(byte, b'<' | b'>' | b'=' | b'+' | b'-' | b'*' | b'/' | b'&' | b'|')
    }
    is_word(left) && is_word(right) || is_operator(left) && is_operator(right)
}

#[cfg(test)]
mod tests;
