//! A chart of horizontal bars, in groups, as text or as SVG.

use std::fmt::Write;

use crate::palette::{DARK, INK, PAPER, ROUTE};

/// The cells of the longest bar, in text.
const CELLS: f64 = 30.0;
/// Longer labels lose their start, since commands differ most at their ends.
const LONGEST_LABEL: usize = 24;

const WIDTH: f64 = 720.0;
const MARGIN: f64 = 16.0;
const LINE: f64 = 20.0;
const BAR_HEIGHT: f64 = 14.0;
const BARS_START: f64 = 200.0;
/// It leaves room for a number after it.
const LONGEST_BAR: f64 = WIDTH - BARS_START - 80.0;

/// Bars on one scale. Its texts may be users' own.
#[derive(Clone, Debug)]
pub struct Chart {
    /// What the bars measure.
    pub title: String,
    /// How they were measured.
    pub caption: String,
    /// From the top down.
    pub groups: Vec<Group>,
}

/// Bars that are compared with each other. The first stands out.
#[derive(Clone, Debug)]
pub struct Group {
    /// What they have in common.
    pub heading: String,
    /// From the top down.
    pub bars: Vec<Bar>,
}

/// One measure.
#[derive(Clone, Debug)]
pub struct Bar {
    /// What was measured.
    pub label: String,
    /// Its length.
    pub value: f64,
    /// The lowest and the highest value that were seen.
    pub spread: (f64, f64),
}

impl Chart {
    fn bars(&self) -> impl Iterator<Item = &Bar> {
        self.groups.iter().flat_map(|group| &group.bars)
    }

    fn highest(&self) -> f64 {
        self.bars().map(|bar| bar.spread.1).fold(f64::MIN_POSITIVE, f64::max)
    }

    /// A table with bars.
    pub fn text(&self) -> String {
        let highest = self.highest();
        let labels = self.bars().map(|bar| shortened(&bar.label).chars().count()).max().unwrap_or(0);
        let mut text = format!("{}.\n{}\n", printable(&self.title), printable(&self.caption));
        for Group { heading, bars } in &self.groups {
            _ = writeln!(text, "\n{}", printable(heading));
            for Bar { label, value, spread: (low, high) } in bars {
                let spread = format!("{} to {}", number(*low), number(*high));
                let bar = "█".repeat((CELLS * value / highest).ceil() as usize);
                _ = writeln!(
                    text,
                    "  {:labels$} {:>6} {spread:>16}  {bar}",
                    shortened(label),
                    number(*value)
                );
            }
        }
        text
    }

    /// A self-contained picture.
    pub fn svg(&self) -> String {
        let scale = LONGEST_BAR / self.highest();
        let mut body = String::new();
        let mut y = MARGIN + LINE;
        let write_text = |body: &mut String, x: f64, y: f64, style: &str, words: &str| {
            _ = writeln!(body, r#"<text x="{x:.0}" y="{y:.0}"{style}>{}</text>"#, escaped(words));
        };
        write_text(&mut body, MARGIN, y, r#" font-size="16" font-weight="bold""#, &self.title);
        y += LINE;
        write_text(&mut body, MARGIN, y, "", &self.caption);
        for Group { heading, bars } in &self.groups {
            y += 1.5 * LINE;
            write_text(&mut body, MARGIN, y, r#" font-size="11""#, heading);
            for (nth, Bar { label, value, spread: (low, high) }) in bars.iter().enumerate() {
                y += LINE;
                let [length, low, high] = [value, low, high].map(|measure| measure * scale);
                let colour = if nth == 0 { ROUTE } else { DARK };
                let top = y - BAR_HEIGHT + 2.0;
                let middle = top + BAR_HEIGHT / 2.0;
                write_text(&mut body, BARS_START - 8.0, y, r#" text-anchor="end""#, &shortened(label));
                _ = writeln!(
                    body,
                    r#"<rect x="{BARS_START}" y="{top}" width="{length:.1}" height="{BAR_HEIGHT}" fill="{colour}"/>"#
                );
                _ = writeln!(
                    body,
                    r#"<path d="M{:.1} {middle}m0-4v8m0-4h{:.1}m0-4v8" fill="none" stroke="{INK}"/>"#,
                    BARS_START + low,
                    high - low
                );
                write_text(&mut body, BARS_START + high + 8.0, y, "", &number(*value));
            }
        }
        let height = y + MARGIN;
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" role="img" font-family="sans-serif" font-size="13" fill="{INK}">
<title>{}</title>
<rect width="100%" height="100%" fill="{PAPER}"/>
{body}</svg>
"#,
            escaped(&self.title)
        )
    }
}

/// With three digits that matter, or more.
fn number(value: f64) -> String {
    let decimals = [100.0, 10.0, 1.0].iter().filter(|&&limit| value < limit).count();
    format!("{value:.decimals$}")
}

/// Neither a terminal nor XML may be given control characters.
fn printable(text: &str) -> String {
    text.replace(|symbol: char| symbol.is_control() || matches!(symbol, '\u{fffe}' | '\u{ffff}'), "\u{fffd}")
}

fn shortened(label: &str) -> String {
    let label = printable(label);
    match label.chars().count() {
        ..=LONGEST_LABEL => label,
        len => format!("…{}", String::from_iter(label.chars().skip(len + 1 - LONGEST_LABEL))),
    }
}

fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
