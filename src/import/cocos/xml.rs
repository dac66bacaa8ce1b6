//! XML property lists and `.pex` files, read into the same flat map.
//!
//! `<gravity x="1"/>` becomes `gravityx`, and `<startColor red="1"/>` becomes `startColorred`,
//! which is how a plist spells them but for letter case.

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};

use super::Dialect;
use crate::import::message::{Result, say};
use crate::import::text::Lines;
use crate::import::tree::{Entry, Node};

pub fn parse(text: &str) -> Result<(Node<'static>, Dialect)> {
    let mut reader = quick_xml::Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    reader.config_mut().check_end_names = false;
    let mut lines = Lines::new(text, 1);
    let (mut entries, mut depth, mut is_plist) = (Vec::new(), 0, false);
    // The depth of the elements that hold settings: the children of the first `dict`, or of the root.
    let mut settings_depth = 2;
    let (mut key, mut content) = (None, String::new());
    loop {
        let event = reader.read_event();
        let line = lines.at(reader.buffer_position() as usize);

        let explain = |error| match error {
            // Its syntax errors are all marks that the file ends without closing.
            quick_xml::Error::Syntax(_) => say!(CutShort, line),
            other => say!(Unexpected, line, other),
        };
        match event.map_err(explain)? {
            Event::Start(tag) => {
                depth += 1;
                content.clear();
                if !is_plist && is_named(tag.local_name().as_ref(), "dict") {
                    (is_plist, settings_depth) = (true, depth + 1);
                } else if !is_plist && depth == settings_depth {
                    read_attributes(&tag, line, &mut entries)?;
                }
            }
            Event::Text(text) => content.push_str(&text.into_inner()),
            Event::CData(text) => content.push_str(&text.into_inner()),
            Event::GeneralRef(name) => {
                let entity = format!("&{};", name.into_inner());
                content.push_str(&quick_xml::escape::unescape(&entity).unwrap_or_default());
            }
            Event::End(tag) => {
                let (name, value) = (tag.local_name(), std::mem::take(&mut content));
                let name: &str = name.as_ref();
                if depth != settings_depth {
                    // A nested list or dictionary is kept as an empty value, to be reported.
                } else if !is_plist {
                    if !value.trim().is_empty() {
                        entries.push((name.to_owned().into(), Node::text(value, line)));
                    }
                } else if is_named(name, "key") {
                    key = Some(value.trim().to_owned());
                } else if let Some(key) = key.take() {
                    let is_flag = is_named(name, "true") || is_named(name, "false");
                    let value = if is_flag { name.to_owned() } else { value };
                    entries.push((key.into(), Node::text(value, line)));
                }
                depth -= 1;
                // Some editors leave the tail of an older, longer file after the root.
                if depth <= 0 {
                    return Ok((Node::map(entries, 1), if is_plist { Dialect::Plist } else { Dialect::Pex }));
                }
            }
            Event::Eof => return Err(say!(CutShort, line)),
            _ => {}
        }
    }
}

fn is_named(name: &str, expected: &str) -> bool {
    name.eq_ignore_ascii_case(expected)
}

fn read_attributes(tag: &BytesStart, line: u32, entries: &mut Vec<Entry>) -> Result<()> {
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(|error| say!(Unexpected, line, error))?;
        let (element, name) = (tag.local_name(), attribute.key.local_name());
        let (element, name): (&str, &str) = (element.as_ref(), name.as_ref());
        let key = if is_named(name, "value") { element.to_owned() } else { format!("{element}{name}") };
        let value = attribute.normalized_value(XmlVersion::Implicit1_0);
        let value = value.unwrap_or_else(|_| attribute.value.clone()).into_owned();
        entries.push((key.into(), Node::text(value, line)));
    }
    Ok(())
}
