//! Rectangles of SVG, and their layout.

use crate::render::words;

pub const INK: &str = "#2b2622";
const FAINT_INK: &str = "#6f655b";
const PAPER: &str = "#faf7f1";
/// The mean width of a character in the widest common sans-serif font, in ems.
const CHARACTER_WIDTH: f64 = 0.56;

/// A drawing with its top left corner at the origin.
#[derive(Default)]
pub struct Block {
    pub width: f64,
    pub height: f64,
    pub body: String,
}

#[derive(Clone, Copy)]
pub struct Font {
    size: f64,
    bold: bool,
    colour: &'static str,
}

impl Font {
    pub const TITLE: Font = Font { size: 24.0, bold: true, colour: INK };
    pub const HEADING: Font = Font { size: 16.0, bold: true, colour: INK };
    pub const LABEL: Font = Font { size: 13.0, bold: true, colour: INK };
    pub const BODY: Font = Font { size: 13.0, bold: false, colour: INK };
    pub const NOTE: Font = Font { size: 12.0, bold: false, colour: FAINT_INK };
}

impl Block {
    /// Text wrapped to a width.
    pub fn text(text: &str, font: Font, width: f64) -> Block {
        let Font { size, bold, colour } = font;
        let (weight, stretch) = if bold { ("bold", 1.15) } else { ("normal", 1.0) };
        let lines = words::wrap(text, (width / (size * CHARACTER_WIDTH * stretch)) as usize);
        let leading = (size * 1.4).round();
        let line = |(row, line): (usize, &String)| {
            let (y, line) = (size + leading * row as f64, escaped(line));
            format!(
                "<text y='{y}' font-size='{size}' font-weight='{weight}' fill='{colour}'>{line}</text>\n"
            )
        };
        let body = lines.iter().enumerate().map(line).collect();
        Block { width, height: leading * lines.len() as f64, body }
    }

    pub fn column(gap: f64, blocks: impl IntoIterator<Item = Block>) -> Block {
        blocks.into_iter().fold(Block::default(), |all, block| {
            let y = if all.body.is_empty() { 0.0 } else { all.height + gap };
            all.with(block, 0.0, y)
        })
    }

    pub fn row(gap: f64, blocks: impl IntoIterator<Item = Block>) -> Block {
        blocks.into_iter().fold(Block::default(), |all, block| {
            let x = if all.body.is_empty() { 0.0 } else { all.width + gap };
            all.with(block, x, 0.0)
        })
    }

    /// Draws another block on this one, which grows to hold it.
    pub fn with(mut self, other: Block, x: f64, y: f64) -> Block {
        self.body += &format!("<g transform='translate({x:.1} {y:.1})'>\n{}</g>\n", other.body);
        Block {
            width: self.width.max(x + other.width),
            height: self.height.max(y + other.height),
            body: self.body,
        }
    }

    pub fn scaled(self, factor: f64) -> Block {
        let body = format!("<g transform='scale({factor:.4})'>\n{}</g>\n", self.body);
        Block { width: self.width * factor, height: self.height * factor, body }
    }

    /// On a white panel, with this much room for it.
    pub fn framed(self, margin: f64, width: f64, height: f64) -> Block {
        let (width, height) = (width + 2.0 * margin, height + 2.0 * margin);
        let body = format!(
            "<rect width='{width:.1}' height='{height:.1}' rx='8' fill='#fff' stroke='#e2d9ca'/>\n"
        );
        Block { width, height, body }.with(self, margin, margin)
    }

    /// A file that fills whatever room a page gives it.
    #[cfg(feature = "service")]
    pub fn image(self) -> String {
        let Block { width, height, body } = self;
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 {width} {height}' \
             font-family='Helvetica, Arial, sans-serif'>{body}</svg>"
        )
    }

    /// A whole file, which needs no other.
    pub fn document(self, title: &str) -> String {
        const MARGIN: f64 = 20.0;
        let [width, height] = [self.width, self.height].map(|side| (side + 2.0 * MARGIN).ceil());
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' \
             viewBox='0 0 {width} {height}' font-family='Helvetica, Arial, sans-serif'>\n\
             <title>{}</title>\n<rect width='{width}' height='{height}' fill='{PAPER}'/>\n{}</svg>\n",
            escaped(title),
            Block::default().with(self, MARGIN, MARGIN).body
        )
    }
}

pub fn escaped(text: &str) -> String {
    words::printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
