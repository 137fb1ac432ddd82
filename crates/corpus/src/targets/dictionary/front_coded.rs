//! The format of simplemma's tables.
//!
//! After a signature, a flag byte and a count come the records, sorted by form. Each says how many
//! bytes its form shares with the last one and gives the rest, then gives the lemma as an edit of
//! the form. Numbers are LEB128.

const SIGNATURE: &[u8] = b"SMFC1";
/// Forms and lemmas are written backwards, for a language that inflects by prefixes.
const BACKWARDS: u8 = 1;
/// In place of the number of bytes to drop from the form.
const SAME_LEMMA: u8 = 254;
const WHOLE_LEMMA: u8 = 255;

struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    fn number(&mut self) -> Option<usize> {
        let mut number = 0;
        for shift in [0, 7, 14, 21] {
            let byte = self.byte()?;
            number |= usize::from(byte & 0x7F) << shift;
            if byte < 0x80 {
                return Some(number);
            }
        }
        None
    }

    fn counted_bytes(&mut self) -> Option<&'a [u8]> {
        let count = self.number()?;
        self.0.split_off(..count)
    }
}

/// Calls `each` with every form and its lemma. `None` if the table is damaged.
pub(super) fn read(table: &[u8], mut each: impl FnMut(&str, &str)) -> Option<()> {
    let mut cursor = Cursor(table.strip_prefix(SIGNATURE)?);
    let is_backwards = cursor.byte()? & BACKWARDS != 0;
    let (mut form, mut lemma) = (Vec::new(), Vec::new());
    for _ in 0..cursor.number()? {
        let shared = cursor.number()?;
        form.get(..shared)?;
        form.truncate(shared);
        form.extend(cursor.counted_bytes()?);
        let dropped = cursor.byte()?;
        if dropped != SAME_LEMMA {
            lemma.clear();
            if dropped != WHOLE_LEMMA {
                lemma.extend(&form[..form.len().checked_sub(dropped.into())?]);
            }
            lemma.extend(cursor.counted_bytes()?);
        }
        let text = |bytes| std::str::from_utf8(bytes).ok();
        if is_backwards {
            let [form, lemma] =
                [&form, &lemma].map(|bytes| bytes.iter().rev().copied().collect::<Vec<u8>>());
            each(
                std::str::from_utf8(&form).ok()?,
                std::str::from_utf8(&lemma).ok()?,
            );
        } else {
            each(text(&form)?, text(&lemma)?);
        }
    }
    cursor.0.is_empty().then_some(())
}

/// A table of invented words, for tests: entries such as `mouse mice`, each a lemma and its forms.
#[cfg(test)]
pub(super) fn invented(entries: &str) -> Vec<u8> {
    let mut records = Vec::new();
    for entry in entries.split([',', '\n']) {
        let mut words = entry.split_whitespace().peekable();
        let lemma = words.peek().copied().unwrap_or_default();
        // A star marks a lemma that the table gives to another word.
        for form in words.filter(|word| !word.starts_with('*')) {
            let lemma = lemma.trim_start_matches('*');
            let (form_bytes, lemma_bytes) = (form.len() as u8, lemma.len() as u8);
            records.push(
                [
                    &[0, form_bytes],
                    form.as_bytes(),
                    &[WHOLE_LEMMA, lemma_bytes],
                    lemma.as_bytes(),
                ]
                .concat(),
            );
        }
    }
    let count = [records.len() as u8 | 0x80, (records.len() >> 7) as u8];
    [SIGNATURE, &[0], &count, &records.concat()].concat()
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};

    use super::*;

    const TABLE: &[u8] =
        b"SMFC1\0\x04\0\x03ox\x65\x01\0\x03\x01n\xFE\x02\x04lips\x01\0\0\x02us\xFF\x02we";

    fn pairs(table: &[u8]) -> Option<Vec<String>> {
        let mut pairs = Vec::new();
        read(table, |form, lemma| pairs.push(format!("{form}>{lemma}")))?;
        Some(pairs)
    }

    #[test]
    fn each_kind_of_record_is_read() {
        assert_eq!(
            pairs(TABLE).unwrap(),
            ["oxe>ox", "oxen>ox", "oxlips>oxlip", "us>we"]
        );
        assert_eq!(
            pairs(b"SMFC1\x01\x01\0\x05utmik\x02\0").unwrap(),
            ["kimtu>mtu"]
        );
    }

    #[test]
    fn damaged_tables_never_panic() {
        assert!((0..TABLE.len()).all(|end| pairs(&TABLE[..end]).is_none()));
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        let refused = (0..20_000).filter(|_| {
            let mut table = TABLE.to_vec();
            for _ in 0..random.random_range(1..4) {
                table[random.random_range(5..TABLE.len())] =
                    random.random::<u8>() >> random.random_range(0..8);
            }
            pairs(&table).is_none()
        });
        assert!((5000..20_000).contains(&refused.count()));
    }
}
