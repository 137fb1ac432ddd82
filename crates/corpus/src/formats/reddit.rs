//! The comments and submissions in dumps from Reddit.

use crate::table::{Row, find_column};

pub(super) struct Reddit {
    /// A submission's text starts with its title.
    title: Option<usize>,
}

impl Reddit {
    pub fn recognise(header: &[String]) -> Option<Self> {
        find_column(header, &["subreddit"]).and(find_column(header, &["body", "selftext"]))?;
        let title = find_column(header, &["selftext"]).and(find_column(header, &["title"]));
        Some(Self { title })
    }

    /// What its author wrote, without Reddit's escapes and placeholders.
    pub fn text(&self, row: &Row, body: &str) -> String {
        let parts = [row.value(self.title).unwrap_or_default(), body.trim()];
        let is_written =
            |part: &&str| !["", "[deleted]", "[removed]", "[deleted by user]"].contains(part);
        let text = parts
            .into_iter()
            .filter(is_written)
            .collect::<Vec<_>>()
            .join("\n\n");
        if !text.contains('&') {
            return text;
        }
        let escapes = [
            ("&lt;", "<"),
            ("&gt;", ">"),
            ("&amp;", "&"),
            ("&#x200B;", ""),
            ("&nbsp;", " "),
        ];
        escapes
            .iter()
            .fold(text, |text, (escape, plain)| text.replace(escape, plain))
    }
}
