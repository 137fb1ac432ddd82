//! Choosing the sentences of one word in one period.
//!
//! Every sentence has a random priority, a seeded hash of its text, and a word takes its lowest.
//! That is a uniform sample (a bottom-k sketch) in which repeats count once, order does not
//! matter, and words choose the same sentences wherever they can.
//!
//! One document gives at most a fifth of the sample until the others have given what they have:
//! a document's sentences fall into tiers of that size, and lower tiers go first.

use foldhash::HashMap;

/// A sentence as sampling sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ticket {
    pub priority: u64,
    pub document: u64,
}

fn tier_size(size: usize) -> usize {
    (size / 5).max(1)
}

/// The first `size` by tier and priority, as tier and index. `tickets` are sorted and distinct.
fn spread(tickets: &[Ticket], size: usize) -> Vec<(usize, usize)> {
    let mut seen: HashMap<u64, usize> = HashMap::default();
    let tier = |(index, ticket): (usize, &Ticket)| {
        let earlier = seen.entry(ticket.document).or_default();
        *earlier += 1;
        ((*earlier - 1) / tier_size(size), index)
    };
    let mut tiers: Vec<_> = tickets.iter().enumerate().map(tier).collect();
    tiers.sort_unstable();
    tiers.truncate(size);
    tiers
}

/// The first `size` distinct sentences, which make up for repeats across documents in [`spread`].
fn uniform(tickets: &[Ticket], size: usize) -> impl Iterator<Item = usize> {
    let is_first =
        |&index: &usize| index == 0 || tickets[index - 1].priority != tickets[index].priority;
    (0..tickets.len()).filter(is_first).take(size)
}

/// The indices of the sample, best first. `tickets` are sorted and distinct, and may be any
/// superset of what reservoirs kept: the result is the same.
pub(super) fn choose(tickets: &[Ticket], size: usize) -> Vec<usize> {
    let mut seen = foldhash::HashSet::default();
    let best = spread(tickets, size).into_iter().map(|(_, index)| index);
    let distinct = best
        .chain(uniform(tickets, size))
        .filter(|&index| seen.insert(tickets[index].priority));
    distinct.take(size).collect()
}

/// Holds on to whatever [`choose`] may yet choose.
pub(super) struct Reservoir<T> {
    size: usize,
    entries: Vec<(Ticket, T)>,
    prune_at: usize,
    /// No sentence above this priority can be chosen.
    limit: u64,
    /// Tighter limits for documents that have filled a tier.
    document_limits: Vec<(u64, u64)>,
}

impl<T: Ord> Reservoir<T> {
    pub fn new(size: usize) -> Self {
        Self {
            size,
            entries: Vec::new(),
            prune_at: size.saturating_add(size / 2),
            limit: u64::MAX,
            document_limits: Vec::new(),
        }
    }

    /// Of equal tickets the least item is kept. `item` is called only if the ticket has a chance.
    pub fn offer(&mut self, ticket: Ticket, item: impl FnOnce() -> T) {
        let excludes = |&(document, limit): &(u64, u64)| {
            document == ticket.document && ticket.priority > limit
        };
        if ticket.priority > self.limit || self.document_limits.iter().any(excludes) {
            return;
        }
        self.entries.push((ticket, item()));
        if self.entries.len() >= self.prune_at {
            self.prune();
        }
    }

    pub fn into_items(mut self) -> impl Iterator<Item = T> {
        self.prune();
        self.entries.into_iter().map(|(_, item)| item)
    }

    fn prune(&mut self) {
        self.entries.sort();
        self.entries.dedup_by_key(|(ticket, _)| *ticket);
        let tickets: Vec<Ticket> = self.entries.iter().map(|(ticket, _)| *ticket).collect();
        let spread = spread(&tickets, self.size);
        let uniform: Vec<usize> = uniform(&tickets, self.size).collect();
        if let (Some(&worst), Some(&last)) = (spread.get(self.size - 1), uniform.get(self.size - 1))
        {
            self.tighten(&tickets, &spread, worst, tickets[last].priority);
        }
        let mut kept = vec![false; tickets.len()];
        spread
            .iter()
            .map(|(_, index)| index)
            .chain(&uniform)
            .for_each(|&index| kept[index] = true);
        let mut kept = kept.into_iter();
        self.entries.retain(|_| kept.next() == Some(true));
        self.prune_at = self.entries.len().saturating_add(self.size / 2 + 1);
    }

    fn tighten(
        &mut self,
        tickets: &[Ticket],
        spread: &[(usize, usize)],
        (worst_tier, worst): (usize, usize),
        uniform_limit: u64,
    ) {
        let floor = uniform_limit.max(tickets[worst].priority);
        if worst_tier == 0 {
            self.limit = floor;
            return self.document_limits.clear();
        }
        let mut documents: HashMap<u64, (usize, u64)> = HashMap::default();
        for ticket in spread.iter().map(|&(_, index)| tickets[index]) {
            let (count, highest) = documents.entry(ticket.document).or_default();
            (*count, *highest) = (*count + 1, ticket.priority.max(*highest));
        }
        // Such a document's next sentence would fall in the worst tier or beyond.
        let full = documents
            .into_iter()
            .filter(|(_, (count, _))| count / tier_size(self.size) >= worst_tier);
        self.document_limits = full
            .map(|(document, (_, highest))| (document, highest.max(floor)))
            .collect();
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn chosen(mut tickets: Vec<Ticket>, size: usize) -> Vec<Ticket> {
        tickets.sort();
        tickets.dedup();
        choose(&tickets, size)
            .into_iter()
            .map(|index| tickets[index])
            .collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 1000, ..ProptestConfig::default() })]

        #[test]
        fn shards_of_a_stream_keep_what_the_whole_would_choose(
            offers in prop::collection::vec((0..300_u64, 0..40_u64, 0..3_usize), 0..400),
            documents in 1..40_u64,
            size in 2..30_usize,
        ) {
            // Squaring makes some documents much larger than others.
            let ticket = |&(priority, document, _): &(u64, u64, usize)| Ticket { priority, document: document * document * documents / 1600 };
            let mut shards = [(); 3].map(|()| Reservoir::new(size));
            offers.iter().for_each(|offer| shards[offer.2].offer(ticket(offer), || ticket(offer)));
            let kept = shards.into_iter().flat_map(Reservoir::into_items).collect();
            prop_assert_eq!(chosen(kept, size), chosen(offers.iter().map(ticket).collect(), size));
        }
    }
}
