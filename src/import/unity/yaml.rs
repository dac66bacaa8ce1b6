//! The YAML that Unity writes.
//!
//! A general parser will not do: headers carry a `stripped` that is not YAML, old materials repeat
//! keys, and a scene is mostly objects that are not worth parsing at all.

use std::borrow::Cow;

use crate::import::message::{Message, Result, say};
use crate::import::text::{self, Lines};
use crate::import::tree::{Entry, MAX_DEPTH, Node};

/// One object of a file, not yet parsed.
pub struct Document<'a> {
    pub class: u32,
    pub id: i64,
    /// Stands for an object inside an instance of a prefab, and has no settings of its own.
    pub is_stripped: bool,
    pub line: u32,
    body: &'a str,
}

/// Splits a file at its `--- !u!class &id` lines.
pub fn documents(text: &str) -> Result<Vec<Document<'_>>> {
    let mut lines = Lines::new(text, 1);
    if let Some(offset) = text.find("\n<<<<<<< ") {
        return Err(say!(MergeConflict, lines.at(offset + 1)));
    }
    let starts = text.match_indices("--- !").map(|found| found.0);
    let starts: Vec<_> = starts.filter(|&at| at == 0 || text.as_bytes()[at - 1] == b'\n').collect();
    let ends = starts.iter().skip(1).copied().chain([text.len()]);
    let document = |(&start, end)| {
        let (text, line): (&str, _) = (&text[start..end], lines.at(start));
        let (header, body) = text.split_once('\n').ok_or_else(|| say!(CutShort, line))?;
        let (class, id, is_stripped) =
            read_header(header).ok_or_else(|| say!(Unexpected, line, text::excerpt(header)))?;
        Ok(Document { class, id, is_stripped, line, body })
    };
    starts.iter().zip(ends).map(document).collect()
}

fn read_header(header: &str) -> Option<(u32, i64, bool)> {
    let mut words = header.split_whitespace().skip(1);
    let class = words.next()?.rsplit('!').next()?.parse().ok()?;
    let id = words.next()?.strip_prefix('&')?.parse::<i128>().ok()? as i64;
    Some((class, id, words.next().is_some()))
}

impl<'a> Document<'a> {
    /// The object's settings: what lies under its type name.
    pub fn parse(&self) -> Result<Node<'a>> {
        let root = parse(self.body, self.line + 1)?;
        root.entries().first().map(|entry| entry.1.clone()).ok_or_else(|| say!(CutShort, self.line))
    }
}

/// Parses text with no header, such as a `.meta` file.
pub fn parse(text: &str, first_line: u32) -> Result<Node<'_>> {
    let mut parser = Parser { text, at: 0, line_start: 0, lines: Lines::new(text, first_line) };
    parser.skip_blank();
    let root = parser.block(0)?;
    if parser.rest().is_empty() || parser.rest().starts_with("...") { Ok(root) } else { Err(parser.unexpected()) }
}

/// Between values, `at` rests on the first character of the next one.
struct Parser<'a> {
    text: &'a str,
    at: usize,
    line_start: usize,
    lines: Lines<'a>,
}

impl<'a> Parser<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn rest_of_line(&self) -> &'a str {
        self.rest().split('\n').next().unwrap_or_default().trim_end()
    }

    fn line(&mut self) -> u32 {
        self.lines.at(self.at)
    }

    /// The indentation of the next value; `None` at the end.
    fn column(&self) -> Option<usize> {
        (self.at < self.text.len()).then_some(self.at - self.line_start)
    }

    fn unexpected(&mut self) -> Message {
        match self.rest().trim_end().contains('\n') {
            true => say!(Unexpected, self.line(), text::excerpt(self.rest_of_line())),
            false => say!(CutShort, self.line()),
        }
    }

    /// Skips spaces, line ends and comments.
    fn skip_blank(&mut self) {
        loop {
            match self.rest().as_bytes().first() {
                Some(b' ' | b'\t') => self.at += 1,
                Some(b'\n') => (self.at, self.line_start) = (self.at + 1, self.at + 1),
                Some(b'#') => self.at += self.rest_of_line().len(),
                _ => return,
            }
        }
    }

    fn eat(&mut self, mark: char) -> bool {
        let is_next = self.rest().starts_with(mark);
        if is_next {
            self.at += 1;
            self.skip_blank();
        }
        is_next
    }

    fn is_at_dash(&self) -> bool {
        matches!(self.rest().as_bytes(), [b'-'] | [b'-', b' ' | b'\n', ..])
    }

    /// The key that starts here, if one does.
    fn key(&self) -> Option<&'a str> {
        let line = self.rest_of_line();
        let key = line.split_once(": ").map(|parts| parts.0).or_else(|| line.strip_suffix(':'))?;
        (!key.starts_with(['{', '[', '"', '\''])).then_some(key)
    }

    fn block(&mut self, depth: usize) -> Result<Node<'a>> {
        let (line, column) = (self.line(), self.column());
        if depth == MAX_DEPTH {
            return Err(say!(TooDeep, line, MAX_DEPTH));
        }
        let Some(indent) = column else { return Ok(Node::text("", line)) };
        if self.is_at_dash() {
            let mut items = Vec::new();
            while self.column() == column && self.is_at_dash() {
                self.eat('-');
                let is_empty = self.column() <= column;
                items.push(if is_empty { Node::text("", line) } else { self.block(depth + 1)? });
            }
            return Ok(Node::list(items, line));
        }
        if self.key().is_none() {
            return self.inline(indent.saturating_sub(1), depth);
        }
        let mut entries = Vec::new();
        while self.column() == column && !self.is_at_dash() && !self.rest().starts_with("...") {
            entries.push(self.entry(indent, depth)?);
        }
        Ok(Node::map(entries, line))
    }

    fn entry(&mut self, indent: usize, depth: usize) -> Result<Entry<'a>> {
        let (line, line_start) = (self.line(), self.line_start);
        let key = self.key().ok_or_else(|| self.unexpected())?;
        self.at += key.len();
        self.eat(':');
        let value = match self.column() {
            Some(_) if self.line_start == line_start => self.inline(indent, depth)?,
            // Unity sets a list's dashes level with its key.
            Some(column) if column > indent || column == indent && self.is_at_dash() => self.block(depth + 1)?,
            _ => Node::text("", line),
        };
        Ok((key.trim_end().into(), value))
    }

    /// A value on the line of its key. Lines indented beyond `indent` continue it.
    fn inline(&mut self, indent: usize, depth: usize) -> Result<Node<'a>> {
        if self.rest().starts_with(['{', '[', '"', '\'']) {
            return self.flow(depth);
        }
        let (line, mut text) = (self.line(), Cow::from(self.take_line()));
        while self.column() > Some(indent) {
            if self.key().is_some() {
                return Err(self.unexpected());
            }
            text.to_mut().extend([" ", self.take_line()]);
        }
        Ok(Node::text(text, line))
    }

    fn take_line(&mut self) -> &'a str {
        let line = self.rest().split('\n').next().unwrap_or_default();
        self.at += line.len();
        self.skip_blank();
        line.split(" #").next().unwrap_or(line).trim_end()
    }

    fn flow(&mut self, depth: usize) -> Result<Node<'a>> {
        let line = self.line();
        if depth >= MAX_DEPTH {
            Err(say!(TooDeep, line, MAX_DEPTH))
        } else if self.eat('{') {
            let entries = self.sequence('}', |parser| {
                let key = parser.flow_text(b":,{}[]\n")?;
                if parser.eat(':') { Ok((key, parser.flow(depth + 1)?)) } else { Err(parser.unexpected()) }
            })?;
            Ok(Node::map(entries, line))
        } else if self.eat('[') {
            Ok(Node::list(self.sequence(']', |parser| parser.flow(depth + 1))?, line))
        } else {
            Ok(Node::text(self.flow_text(b",{}[]\n")?, line))
        }
    }

    fn sequence<T>(&mut self, close: char, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            items.push(item(self)?);
            if !self.eat(',') && !self.rest().starts_with(close) {
                return Err(self.unexpected());
            }
        }
        Ok(items)
    }

    fn flow_text(&mut self, ends: &[u8]) -> Result<Cow<'a, str>> {
        let rest = self.rest();
        let text = if let Some(quote @ ('"' | '\'')) = rest.chars().next() {
            let (text, length) = unquote(&rest[1..], quote).ok_or_else(|| say!(CutShort, self.line()))?;
            self.at += 1 + length;
            text.into()
        } else {
            // Unity puts a space after a comma, so a comma before a digit is a decimal mark.
            let bytes = rest.as_bytes();
            let is_decimal = |i: usize| bytes[i] == b',' && bytes.get(i + 1).is_some_and(u8::is_ascii_digit);
            let length = (0..bytes.len()).find(|&i| ends.contains(&bytes[i]) && !is_decimal(i));
            let text = &rest[..length.unwrap_or(rest.len())];
            self.at += text.len();
            text.trim_end().into()
        };
        self.skip_blank();
        Ok(text)
    }
}

/// The text up to the closing `quote`, and how many bytes that took.
fn unquote(source: &str, quote: char) -> Option<(String, usize)> {
    let (mut text, mut chars) = (String::new(), source.chars());
    loop {
        match chars.next()? {
            '\'' if quote == '\'' && chars.as_str().starts_with('\'') => text.extend(chars.next()),
            mark if mark == quote => return Some((text, source.len() - chars.as_str().len())),
            '\\' if quote == '"' => text.extend(text::unescape(&mut chars)),
            '\n' => {
                chars = chars.as_str().trim_start().chars();
                text.push(' ');
            }
            other => text.push(other),
        }
    }
}
