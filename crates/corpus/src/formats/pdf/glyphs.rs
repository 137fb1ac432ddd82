//! From the glyphs that a page draws to lines of words, in the order in which it draws them.

use hayro_interpret::font::{Glyph, GlyphRun};
use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::hayro_syntax::page;
use hayro_interpret::kurbo::{Affine, BezPath, Point, Rect, Vec2};
use hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps,
    InterpreterCache, InterpreterSettings, RenderContent, SoftMask, interpret_page,
};

/// Glyph space has this many units to the em.
const EM: f64 = 1000.0;
/// Forms that draw each other twice over would take for ever. A dense page has 30,000 glyphs.
const MOST_GLYPHS: usize = 1_000_000;
const MOST_CLIPS: usize = 200_000;

#[derive(Default)]
pub(super) struct Page {
    pub lines: Vec<Line>,
    pub glyphs: usize,
    /// The glyphs that their font maps to no character.
    pub unknown: usize,
    clips: usize,
    /// Where the last glyph ended, and its size.
    pen: Option<(Point, f64)>,
    /// Where the last run began, and its length.
    run: Option<(Point, usize)>,
}

pub(super) struct Line {
    pub text: String,
    /// The height of its baseline, in the direction that is up for its glyphs.
    pub height: f64,
    pub size: f64,
}

impl Page {
    pub fn draw<'a>(source: &page::Page<'a>, cache: &InterpreterCache<'a>) -> Self {
        let settings = InterpreterSettings {
            render_content: RenderContent::PAGE,
            ..InterpreterSettings::default()
        };
        let everything = Rect::new(-1e6, -1e6, 1e6, 1e6);
        let mut context =
            Context::new(Affine::IDENTITY, everything, cache, source.xref(), settings);
        let mut page = Self::default();
        interpret_page(source, &mut context, &mut page);
        page
    }

    /// The interpreter has no way to be stopped but by unwinding.
    fn check(&self) {
        if self.glyphs > MOST_GLYPHS || self.clips > MOST_CLIPS {
            std::panic::resume_unwind(Box::new(()));
        }
    }

    fn add(&mut self, text: &str, place: Affine, advance: f64) {
        let (start, end) = (place * Point::ZERO, place * Point::new(advance, 0.0));
        let up = place * Point::new(0.0, EM) - start;
        let size = up.length().max((end - start).length());
        let forward = (place * Point::new(EM, 0.0) - start).normalize();
        let upward = Vec2::new(-forward.y, forward.x) * forward.cross(up).signum();
        let step = self
            .pen
            .replace((end, size))
            .map(|(pen, last_size)| (start - pen, size.max(last_size)));
        let on_line = step.filter(|(step, size)| step.dot(upward).abs() < 0.6 * size);
        match on_line.zip(self.lines.last_mut()) {
            Some(((step, size), line)) => {
                let gap = step.dot(forward) / size;
                // TeX draws an accent, and then steps back to put the letter under it.
                let accent = line
                    .text
                    .chars()
                    .next_back()
                    .and_then(combining)
                    .filter(|_| gap < -0.1);
                if accent.is_some() {
                    line.text.pop();
                } else if !(-2.0..=0.14).contains(&gap) {
                    line.text.push(' ');
                }
                line.text.push_str(if accent.is_some() && text == "ı" {
                    "i"
                } else {
                    text
                });
                line.text.extend(accent);
            }
            None => self.lines.push(Line {
                text: text.to_owned(),
                height: start.to_vec2().dot(upward),
                size,
            }),
        }
    }
}

fn combining(accent: char) -> Option<char> {
    let mut marks = "`´ˆ˜¯˘˙¨˚˝ˇ¸".chars().zip(
        "\u{300}\u{301}\u{302}\u{303}\u{304}\u{306}\u{307}\u{308}\u{30A}\u{30B}\u{30C}\u{327}"
            .chars(),
    );
    Some(marks.find(|(spacing, _)| *spacing == accent)?.1)
}

impl<'a> Device<'a> for Page {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, _: &DrawMode) {
        let Some(first) = run
            .glyphs()
            .first()
            .map(|glyph| props.transform * glyph.transform())
        else {
            return;
        };
        self.glyphs += run.glyphs().len();
        self.check();
        // Outlined and mock bold text is drawn twice in nearly one place.
        let (start, count) = (first * Point::ZERO, run.glyphs().len());
        let reach = (first * Point::new(0.0, EM / 20.0)).distance(start);
        if self
            .run
            .replace((start, count))
            .is_some_and(|last| count > 1 && last.1 == count && last.0.distance(start) <= reach)
        {
            return;
        }
        for glyph in run.glyphs() {
            let advance = match &**glyph {
                Glyph::Outline(glyph) => glyph.advance_width(),
                Glyph::Type3(glyph) => glyph.advance_width(),
            };
            let text = match glyph.as_unicode() {
                Some(BfString::Char(c)) => c.to_string(),
                Some(BfString::String(text)) => text,
                None => {
                    self.unknown += 1;
                    " ".into()
                }
            };
            self.add(
                &text,
                props.transform * glyph.transform(),
                advance.map_or(EM / 2.0, f64::from),
            );
        }
    }

    fn push_clip_path(&mut self, _: &ClipPath) {
        self.clips += 1;
        self.check();
    }

    fn draw_path(&mut self, _: &BezPath, _: DrawProps<'a>, _: &DrawMode) {}

    fn push_transparency_group(
        &mut self,
        _: f32,
        _: Option<SoftMask<'a>>,
        _: BlendMode,
        _: bool,
        _: bool,
    ) {
    }

    fn draw_image(&mut self, _: Image<'a, '_>, _: ImageDrawProps<'a>) {}

    fn pop_clip(&mut self) {}

    fn pop_transparency_group(&mut self) {}
}
