//! CSS colours: hex, `rgb()`, `hsl()` and the names. A library for this costs 37 KB in the player.

use crate::formula::decimal;
use glam::Vec4;

/// Reads a CSS colour, in any letter case, as sRGB and alpha from 0 to 1.
pub fn parse(text: &str) -> Option<Vec4> {
    let text = text.trim_ascii().as_bytes();
    if let Some(digits) = text.strip_prefix(b"#") {
        return hex(digits);
    }
    if let Some(call) = text.strip_suffix(b")") {
        let open = call.iter().position(|&byte| byte == b'(')?;
        return function(&call[..open], &call[open + 1..]);
    }
    let (_, digits) = named().find(|(name, _)| name.as_bytes().eq_ignore_ascii_case(text))?;
    hex(digits.as_bytes())
}

/// The names that [`parse`] knows, for suggestions.
pub fn names<'a>() -> impl Iterator<Item = &'a str> {
    named().map(|(name, _)| name)
}

fn named<'a>() -> impl Iterator<Item = (&'a str, &'a str)> {
    NAMED.split_ascii_whitespace().filter_map(|entry| {
        let hash = entry.bytes().position(|byte| byte == b'#')?;
        Some((entry.get(..hash)?, entry.get(hash + 1..)?))
    })
}

#[inline(never)]
fn hex(digits: &[u8]) -> Option<Vec4> {
    let width = match digits.len() {
        3 | 4 => 1,
        6 | 8 => 2,
        _ => return None,
    };
    let mut parts = [1.0; 4];
    for (part, pair) in parts.iter_mut().zip(digits.chunks(width)) {
        let digit = |byte: &u8| char::from(*byte).to_digit(16);
        *part = (digit(pair.first()?)? * 16 + digit(pair.last()?)?) as f32 / 255.0;
    }
    Some(parts.into())
}

fn function(name: &[u8], arguments: &[u8]) -> Option<Vec4> {
    let (model, suffix) = name.split_at_checked(3)?;
    let is_hsl = model.eq_ignore_ascii_case(b"hsl");
    if !(is_hsl || model.eq_ignore_ascii_case(b"rgb")) || !matches!(suffix, b"" | b"a" | b"A") {
        return None;
    }
    let commas = arguments.contains(&b',');
    let words = arguments
        .split(|&byte| if commas { byte == b',' } else { byte == b'/' || byte <= b' ' })
        .filter(|word| commas || !word.is_empty());
    let (mut parts, mut count) = ([1.0; 4], 0);
    for word in words {
        let (number, unit) = quantity(word.trim_ascii())?;
        let is_hue = is_hsl && count == 0;
        let whole = match unit {
            _ if is_hue => ANGLES.iter().find(|(name, _)| name.eq_ignore_ascii_case(unit))?.1,
            b"%" => 100.0,
            b"" if count == 3 => 1.0,
            b"" if is_hsl => 100.0,
            b"" => 255.0,
            _ => return None,
        };
        let part = number / whole;
        *parts.get_mut(count)? = if is_hue { part - part.floor() } else { part.clamp(0.0, 1.0) };
        count += 1;
    }
    let color = if is_hsl { from_hsl(parts) } else { parts.into() };
    (count >= 3 && parts[0].is_finite()).then_some(color)
}

/// Splits `-12.5deg` into its number and its unit.
fn quantity(word: &[u8]) -> Option<(f32, &[u8])> {
    let (sign, digits) = match word {
        [b'-', rest @ ..] => (-1.0, rest),
        [b'+', rest @ ..] => (1.0, rest),
        _ => (1.0, word),
    };
    let (number, length) = decimal(digits)?;
    Some((sign * number as f32, digits.get(length..)?))
}

fn from_hsl([hue, saturation, lightness, alpha]: [f32; 4]) -> Vec4 {
    let turns = Vec4::new(0.0, 2.0 / 3.0, 1.0 / 3.0, 0.0) + hue;
    let pure = (((turns - turns.floor()) * 6.0 - 3.0).abs() - 1.0).clamp(Vec4::ZERO, Vec4::ONE);
    let chroma = (1.0 - (2.0 * lightness - 1.0).abs()) * saturation;
    ((pure - 0.5) * chroma + lightness).with_w(alpha)
}

/// How many of each unit make a turn.
const ANGLES: [(&[u8], f32); 5] =
    [(b"", 360.0), (b"deg", 360.0), (b"grad", 400.0), (b"rad", std::f32::consts::TAU), (b"turn", 1.0)];

/// One string is half the size of a table of slices.
const NAMED: &str = "\
    aliceblue#f0f8ff antiquewhite#faebd7 aqua#00ffff aquamarine#7fffd4 azure#f0ffff beige#f5f5dc \
    bisque#ffe4c4 black#000000 blanchedalmond#ffebcd blue#0000ff blueviolet#8a2be2 brown#a52a2a \
    burlywood#deb887 cadetblue#5f9ea0 chartreuse#7fff00 chocolate#d2691e coral#ff7f50 \
    cornflowerblue#6495ed cornsilk#fff8dc crimson#dc143c cyan#00ffff darkblue#00008b \
    darkcyan#008b8b darkgoldenrod#b8860b darkgray#a9a9a9 darkgreen#006400 darkgrey#a9a9a9 \
    darkkhaki#bdb76b darkmagenta#8b008b darkolivegreen#556b2f darkorange#ff8c00 \
    darkorchid#9932cc darkred#8b0000 darksalmon#e9967a darkseagreen#8fbc8f darkslateblue#483d8b \
    darkslategray#2f4f4f darkslategrey#2f4f4f darkturquoise#00ced1 darkviolet#9400d3 \
    deeppink#ff1493 deepskyblue#00bfff dimgray#696969 dimgrey#696969 dodgerblue#1e90ff \
    firebrick#b22222 floralwhite#fffaf0 forestgreen#228b22 fuchsia#ff00ff gainsboro#dcdcdc \
    ghostwhite#f8f8ff gold#ffd700 goldenrod#daa520 gray#808080 green#008000 greenyellow#adff2f \
    grey#808080 honeydew#f0fff0 hotpink#ff69b4 indianred#cd5c5c indigo#4b0082 ivory#fffff0 \
    khaki#f0e68c lavender#e6e6fa lavenderblush#fff0f5 lawngreen#7cfc00 lemonchiffon#fffacd \
    lightblue#add8e6 lightcoral#f08080 lightcyan#e0ffff lightgoldenrodyellow#fafad2 \
    lightgray#d3d3d3 lightgreen#90ee90 lightgrey#d3d3d3 lightpink#ffb6c1 lightsalmon#ffa07a \
    lightseagreen#20b2aa lightskyblue#87cefa lightslategray#778899 lightslategrey#778899 \
    lightsteelblue#b0c4de lightyellow#ffffe0 lime#00ff00 limegreen#32cd32 linen#faf0e6 \
    magenta#ff00ff maroon#800000 mediumaquamarine#66cdaa mediumblue#0000cd mediumorchid#ba55d3 \
    mediumpurple#9370db mediumseagreen#3cb371 mediumslateblue#7b68ee mediumspringgreen#00fa9a \
    mediumturquoise#48d1cc mediumvioletred#c71585 midnightblue#191970 mintcream#f5fffa \
    mistyrose#ffe4e1 moccasin#ffe4b5 navajowhite#ffdead navy#000080 oldlace#fdf5e6 olive#808000 \
    olivedrab#6b8e23 orange#ffa500 orangered#ff4500 orchid#da70d6 palegoldenrod#eee8aa \
    palegreen#98fb98 paleturquoise#afeeee palevioletred#db7093 papayawhip#ffefd5 \
    peachpuff#ffdab9 peru#cd853f pink#ffc0cb plum#dda0dd powderblue#b0e0e6 purple#800080 \
    rebeccapurple#663399 red#ff0000 rosybrown#bc8f8f royalblue#4169e1 saddlebrown#8b4513 \
    salmon#fa8072 sandybrown#f4a460 seagreen#2e8b57 seashell#fff5ee sienna#a0522d silver#c0c0c0 \
    skyblue#87ceeb slateblue#6a5acd slategray#708090 slategrey#708090 snow#fffafa \
    springgreen#00ff7f steelblue#4682b4 tan#d2b48c teal#008080 thistle#d8bfd8 tomato#ff6347 \
    turquoise#40e0d0 violet#ee82ee wheat#f5deb3 white#ffffff whitesmoke#f5f5f5 yellow#ffff00 \
    yellowgreen#9acd32 transparent#0000";

#[cfg(test)]
mod tests {
    use super::*;

    fn bytes(text: &str) -> Option<[u8; 4]> {
        parse(text).map(|color| color.to_array().map(|part| (part * 255.0).round() as u8))
    }

    #[test]
    fn reads_every_css_form() {
        for (text, expected) in [
            ("#f80", [255, 136, 0, 255]),
            ("#F808", [255, 136, 0, 136]),
            (" #102030 ", [16, 32, 48, 255]),
            ("#10203040", [16, 32, 48, 64]),
            ("rgb(1, 2, 3)", [1, 2, 3, 255]),
            ("RGBA(300,-5,20%,.2)", [255, 0, 51, 51]),
            ("rgb(1 2 3 / 40%)", [1, 2, 3, 102]),
            ("hsl(120, 100%, 25%)", [0, 128, 0, 255]),
            ("hsl(-90deg 50% 40%)", [102, 51, 153, 255]),
            ("hsla(0.5turn, 100%, 50%, 0)", [0, 255, 255, 0]),
            ("RebeccaPurple", [102, 51, 153, 255]),
            ("aliceblue", [240, 248, 255, 255]),
            ("transparent", [0, 0, 0, 0]),
        ] {
            assert_eq!(bytes(text), Some(expected), "{text}");
        }
    }

    #[test]
    fn knows_all_148_names_and_transparent() {
        assert_eq!(names().filter_map(parse).count(), 149);
    }

    #[test]
    fn rejects_everything_else() {
        let bad = "|#|#12|#12345|#ggg|#é1|re|rgb()|rgb(1,2)|rgb(1,2,3,4,5)|rgb(1,,2,3)|rgb(1,2,x)|\
                   rgb(1px,2,3)|rgb(4 -3,0,0)|hsl(1%,2%,3%)|hsl(1e99,2%,3%)|hsv(0,1,1)|rgb(1,2,3";
        for text in bad.split('|') {
            assert_eq!(parse(text), None, "{text}");
        }
    }
}
