//! Text as people save it: any common encoding, any line ending, either decimal mark.

use std::borrow::Cow;

/// UTF-8 or UTF-16 with or without a byte-order mark, else Latin-1. Lines end in `\n`.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [1..=255, 0, 1..=255, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=255, 0, 1..=255, ..] => utf16(bytes, u16::from_be_bytes),
        _ => {
            let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
            match str::from_utf8(bytes) {
                Ok(text) => text.into(),
                Err(_) => bytes.iter().copied().map(char::from).collect(),
            }
        }
    };
    if !text.contains('\r') {
        return text;
    }
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into()
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Cow<'static, str> {
    let units = bytes.as_chunks().0.iter().map(|&pair| unit(pair));
    char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

/// A number with a decimal point or a decimal comma. Never NaN.
pub fn number(text: &str) -> Option<f64> {
    let text = text.trim();
    let respelt = || text.replacen(',', ".", 1).replace('−', "-").parse().ok();
    text.parse::<f64>().ok().or_else(respelt).filter(|number| !number.is_nan())
}

/// Whether `1,250` or the like could as well be a thousand and more as one and a quarter.
pub fn may_group_thousands(text: &str) -> bool {
    let digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    text.trim().trim_start_matches('-').split_once(',').is_some_and(|(whole, rest)| {
        (1..=3).contains(&whole.len()) && !whole.starts_with('0') && rest.len() == 3 && digits(whole) && digits(rest)
    })
}

/// Base64 as found in files: wrapped, indented, padded or not.
pub fn from_base64(text: &str) -> Option<Vec<u8>> {
    use base64::engine::{DecodePaddingMode, Engine, GeneralPurpose, GeneralPurposeConfig};
    const LENIENT: GeneralPurposeConfig = GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true);
    let digits: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    GeneralPurpose::new(&base64::alphabet::STANDARD, LENIENT).decode(digits).ok()
}

/// The start of `text`, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// Line numbers for offsets that only move forward, in time linear in the text.
pub struct Lines<'a> {
    text: &'a [u8],
    offset: usize,
    line: u32,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str, first_line: u32) -> Self {
        Self { text: text.as_bytes(), offset: 0, line: first_line }
    }

    pub fn at(&mut self, offset: usize) -> u32 {
        let offset = offset.clamp(self.offset, self.text.len());
        let passed = &self.text[self.offset..offset];
        self.line += passed.iter().filter(|&&byte| byte == b'\n').count() as u32;
        self.offset = offset;
        self.line
    }
}

/// The character that follows a backslash in a YAML or JavaScript string.
pub fn unescape(chars: &mut std::str::Chars) -> Option<char> {
    let digits = match chars.next()? {
        'x' => 2,
        'u' => 4,
        'U' => 8,
        'n' | 'r' | 't' => return Some(' '),
        '\n' => return None,
        other => return Some(other),
    };
    let code = u32::from_str_radix(&chars.take(digits).collect::<String>(), 16).ok()?;
    char::from_u32(code)
}
