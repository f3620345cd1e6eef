//! SLC, the XML format. No DTD is ever loaded, and only XML's own entities are known.

use std::fmt::Write;

use encoding_rs::{Encoding, UTF_8};
use quick_xml::{
    Reader, XmlVersion,
    escape::{escape, resolve_predefined_entity},
    events::{BytesRef, BytesStart, Event},
};

use super::{
    LineCounter,
    reading::{Reading, check_lines},
    rows::{Row, Written},
};
use crate::{
    files::Fault,
    sokoban::{Collection, Draft},
};

pub fn recognises(text: &str) -> bool {
    text.trim_start().starts_with('<') && text.contains("<L>")
        || text.trim_start().starts_with("<?xml")
}

/// The old encoding that the XML declaration names, if there is one.
pub fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let first = bytes.trim_ascii_start().split_inclusive(|&byte| byte == b'>').next()?;
    let Event::Decl(declaration) = Reader::from_reader(first).read_event().ok()? else {
        return None;
    };
    let encoding = Encoding::for_label(declaration.encoding()?.ok()?.as_bytes())?;
    Some(encoding).filter(|encoding| encoding.output_encoding() != UTF_8)
}

/// A `Level` element that is still open.
struct OpenLevel {
    line: usize,
    details: Draft,
    rows: Vec<Row<'static>>,
}

pub fn read(text: &str, reading: &mut Reading) -> Result<(), Fault> {
    let mut xml = Reader::from_str(text);
    let config = xml.config_mut();
    config.expand_empty_elements = true;
    // Slips in one level's markup must not hide the levels after it.
    config.allow_dangling_amp = true;
    config.allow_unmatched_ends = true;
    config.check_end_names = false;

    let mut lines = LineCounter::new(text);
    let mut level: Option<OpenLevel> = None;
    let mut content = String::new();
    loop {
        let line = lines.line_at(xml.buffer_position() as usize);
        match xml.read_event() {
            Ok(Event::Start(tag)) => {
                content.clear();
                match tag.local_name().as_ref() {
                    "LevelCollection" => reading.collection.author = attribute(&tag, "Copyright"),
                    "Level" => {
                        let (title, author) = (attribute(&tag, "Id"), attribute(&tag, "Copyright"));
                        let details = Draft { title, author, ..Draft::default() };
                        let open = OpenLevel { line, details, rows: Vec::new() };
                        close(level.replace(open), reading)?;
                    }
                    _ => {}
                }
            }
            Ok(Event::Text(piece)) => content.push_str(&piece.xml10_content()),
            Ok(Event::CData(piece)) => content.push_str(&piece.xml10_content()),
            Ok(Event::GeneralRef(entity)) => content.push_str(&resolved(&entity)),
            Ok(Event::End(tag)) => match (tag.local_name().as_ref(), &mut level) {
                ("L", Some(level)) => {
                    level.rows.push(Row { line, text: std::mem::take(&mut content).into() });
                    check_lines(level.rows.len(), line)?;
                }
                ("Level", _) => close(level.take(), reading)?,
                ("Title", None) => reading.collection.title = content.trim().into(),
                ("Description", None) => reading.collection.description = content.trim().into(),
                ("Email" | "Url", None) if !content.trim().is_empty() => {
                    let description = &mut reading.collection.description;
                    description.extend((!description.is_empty()).then_some('\n'));
                    description.push_str(std::mem::take(&mut content).trim());
                }
                _ => {}
            },
            Ok(Event::Eof) => {
                if let Some(OpenLevel { line, .. }) = level {
                    let number = reading.next_number();
                    reading.warn(Fault::at(line, format!("level {number}: the file is cut short")));
                }
                return close(level, reading);
            }
            Ok(_) => {}
            Err(error) => {
                let fault = Fault::at(line, format!("the XML cannot be read from here: {error}"));
                if reading.collection.entries.is_empty() {
                    return Err(fault);
                }
                let details = level.map(|level| level.details).unwrap_or_default();
                return reading.add(Err(fault), &[], details);
            }
        }
    }
}

fn close(level: Option<OpenLevel>, reading: &mut Reading) -> Result<(), Fault> {
    let Some(OpenLevel { line, details, rows }) = level else { return Ok(()) };
    let board = reading.board(&rows, line)?.board;
    reading.add(board, &rows, details)
}

/// An entity that XML does not define stays as it was written.
fn resolved(entity: &BytesRef) -> String {
    let name = entity.xml10_content();
    match (entity.resolve_char_ref(), resolve_predefined_entity(&name)) {
        (Ok(Some(symbol)), _) => symbol.into(),
        (_, Some(text)) => text.into(),
        _ => format!("&{name};"),
    }
}

fn attribute(tag: &BytesStart, name: &str) -> String {
    let Ok(Some(attribute)) = tag.try_get_attribute(name) else { return String::new() };
    let value = attribute.normalized_value(XmlVersion::Implicit1_0);
    value.as_deref().unwrap_or(&attribute.value).trim().into()
}

/// Text that XML can carry: it has no way to write most control characters.
fn escaped(text: &str) -> String {
    escape(text.replace(|symbol: char| symbol.is_control() && symbol != '\n', " ")).into_owned()
}

pub fn write(collection: &Collection) -> String {
    let mut levels = String::new();
    let (mut max_width, mut max_height) = (0, 0);
    for level in collection.levels() {
        let rows = Written::of(&level.board).rows;
        let (width, height) = (rows.iter().map(String::len).max().unwrap_or(0), rows.len());
        (max_width, max_height) = (max_width.max(width), max_height.max(height));
        let title = escaped(&level.title);
        let _ = write!(levels, "    <Level Id=\"{title}\" Width=\"{width}\" Height=\"{height}\"");
        if level.author != collection.author {
            let _ = write!(levels, " Copyright=\"{}\"", escaped(&level.author));
        }
        levels.push_str(">\n");
        levels.extend(rows.iter().flat_map(|row| ["      <L>", row, "</L>\n"]));
        levels.push_str("    </Level>\n");
    }
    let [title, description, author] =
        [&collection.title, &collection.description, &collection.author].map(|text| escaped(text));
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<SokobanLevels>
  <Title>{title}</Title>
  <Description>{description}</Description>
  <LevelCollection Copyright="{author}" MaxWidth="{max_width}" MaxHeight="{max_height}">
{levels}  </LevelCollection>
</SokobanLevels>
"#
    )
}
