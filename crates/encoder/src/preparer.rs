//! Turns a passage into the model's inputs.

use crate::checkpoint::Checkpoint;
use crate::error::{Error, Result};
use crate::marking::Marking;
use crate::pieces::Splitter;
use crate::request::{ByteRange, Passage, Request};
use crate::segments::{self, Segment};

pub(crate) struct Preparer {
    pub splitter: Splitter,
    pub marking: Option<Marking>,
    max_pieces: usize,
}

impl Preparer {
    pub fn load(checkpoint: &Checkpoint) -> Result<Self> {
        let splitter = checkpoint.splitter()?;
        let marking = (checkpoint.marked_pieces).map(|most| Marking::new(&splitter, most));
        Ok(Self {
            marking: marking.transpose()?,
            splitter,
            max_pieces: checkpoint.config.max_pieces(),
        })
    }

    /// A passage's piece ids, and the segments that its spans need.
    pub fn prepare(
        &self,
        passage: &Passage,
        request: &Request,
    ) -> Result<(Vec<u32>, Vec<Segment>)> {
        for &ByteRange { start, end } in passage.targets.iter().chain(&passage.bystanders) {
            if passage.text.get(start..end).is_none() {
                let length = passage.text.len();
                return Err(Error::BadRequest(format!(
                    "bytes {start} to {end} are not whole characters of a text of {length} bytes"
                )));
            }
        }
        if let Some(marking) = &self.marking {
            return marking.mark(&self.splitter, passage);
        }
        let seen = segments::within_reach(passage, request.window, self.max_pieces);
        let pieces = self.splitter.split(&passage.text[seen.start..seen.end])?;
        let locate = |(index, span): (usize, &ByteRange)| {
            let (start, end) = (
                span.start.checked_sub(seen.start)?,
                span.end.checked_sub(seen.start)?,
            );
            Some((index, pieces.covering(ByteRange { start, end })?))
        };
        let targets = (0..).zip(&passage.targets).filter_map(locate).collect();
        let mut segments = segments::cut(
            pieces.ids.len(),
            targets,
            request.window,
            self.max_pieces - 2,
        );
        for (index, found) in (passage.targets.len()..)
            .zip(&passage.bystanders)
            .filter_map(locate)
        {
            segments::add_bystander(&mut segments, index, found);
        }
        Ok((pieces.ids, segments))
    }
}
