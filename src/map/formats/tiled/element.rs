//! A Tiled file as a tree of XML elements.

use std::collections::BTreeMap;
use std::error::Error;
use std::str::FromStr;

use quick_xml::XmlVersion;
use quick_xml::escape::{EscapeError, escape, unescape};
use quick_xml::events::{BytesStart, Event};

use super::TiledProblem;

const DEEPEST: usize = 64;

#[derive(Debug, Default)]
pub(super) struct Element {
    pub name: String,
    pub attributes: BTreeMap<String, String>,
    pub children: Vec<Element>,
    pub text: String,
}

impl Element {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn get(&self, attribute: &str) -> Option<&str> {
        self.attributes.get(attribute).map(String::as_str)
    }

    pub fn set(&mut self, attribute: &str, value: impl ToString) {
        self.attributes.insert(attribute.into(), value.to_string());
    }

    /// A missing number is zero.
    pub fn number<T: FromStr>(&self, attribute: &str) -> Result<T, TiledProblem> {
        let text = self.get(attribute).unwrap_or("0");
        let wrong = || TiledProblem::Invalid(format!("the {attribute} of a {} cannot be `{text}`", self.name));
        text.trim().parse().map_err(|_| wrong())
    }

    pub fn from_xml(text: &str) -> Result<Self, TiledProblem> {
        let mut reader = quick_xml::Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        read_root(&mut reader).map_err(|cause| {
            let read = text.bytes().take(reader.buffer_position() as usize);
            TiledProblem::Xml { line: read.filter(|&byte| byte == b'\n').count() + 1, cause: describe(&*cause) }
        })
    }

    pub fn to_xml(&self) -> String {
        let attributes = self.attributes.iter().map(|(name, value)| format!(" {name}=\"{}\"", escape(value)));
        let (attributes, children): (String, String) =
            (attributes.collect(), self.children.iter().map(Self::to_xml).collect());
        // The crate takes the end tag of a tileset that only names a file for the end of the map.
        if children.is_empty() && self.text.is_empty() {
            return format!("<{}{attributes}/>", self.name);
        }
        format!("<{0}{attributes}>{children}{1}</{0}>", self.name, escape(&self.text))
    }

    fn from_tag(tag: &BytesStart) -> quick_xml::Result<Self> {
        let mut element = Self::new(tag.name().0);
        for attribute in tag.attributes() {
            let attribute = attribute?;
            element.set(attribute.key.0, attribute.normalized_value(XmlVersion::Implicit1_0)?);
        }
        Ok(element)
    }

    /// The reader's own trimming would also drop the spaces round each `&amp;`.
    fn trimmed(mut self) -> Self {
        self.text.truncate(self.text.trim_ascii_end().len());
        self.text.drain(..self.text.len() - self.text.trim_ascii_start().len());
        self
    }

    fn adopt(&mut self, child: Self) {
        // The oldest encoding has an element for each cell, which would take a hundred times the memory.
        if child.name == "tile" && matches!(self.name.as_str(), "data" | "chunk") {
            self.text.extend([child.get("gid").unwrap_or("0"), ","]);
        } else {
            self.children.push(child);
        }
    }
}

/// The reader's own message says only that the XML is wrong, and leaves the reason to its source.
fn describe(error: &(dyn Error + 'static)) -> String {
    match (error.downcast_ref(), error.source()) {
        (Some(EscapeError::UnrecognizedEntity(_, name)), _) => format!("`&{name:.20};` is not one of XML's entities"),
        (Some(EscapeError::UnterminatedEntity(_)), _) => "an `&` must be written `&amp;`".into(),
        (_, Some(source)) => describe(source),
        (_, None) => error.to_string(),
    }
}

fn read_root(reader: &mut quick_xml::Reader<&[u8]>) -> Result<Element, Box<dyn Error>> {
    let mut open: Vec<Element> = Vec::new();
    loop {
        match (reader.read_event()?, open.len(), open.last_mut()) {
            (Event::Start(_), DEEPEST, _) => return Err(format!("elements are nested over {DEEPEST} deep").into()),
            (Event::Start(tag), ..) => open.push(Element::from_tag(&tag)?),
            (Event::Text(text), _, Some(element)) => element.text.push_str(&text),
            (Event::GeneralRef(name), _, Some(element)) => element.text.push_str(&unescape(&format!("&{};", &*name))?),
            (Event::CData(text), _, Some(element)) => element.text.push_str(&text),
            (Event::End(_), ..) => match (open.pop().map(Element::trimmed), open.last_mut()) {
                (Some(closed), Some(parent)) => parent.adopt(closed),
                (root, _) => return Ok(root.unwrap_or_default()),
            },
            (Event::Eof, ..) => return Err("the file is cut off".into()),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Element;

    #[test]
    fn escapes_are_undone_and_the_spaces_round_them_kept() {
        let root = Element::from_xml("<a name='1&#10;&lt;2'>\n <b>\n x &amp; &#233; y\n</b>\n</a>").unwrap();
        assert_eq!((root.get("name"), &*root.text, &*root.children[0].text), (Some("1\n<2"), "", "x & é y"));
    }
}
