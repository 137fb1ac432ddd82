//! Token files put together at random must give a sound sample or an error, never a panic.
//! Set `SENSEDRIFT_FUZZ_ROUNDS` for a longer run.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use sensedrift_corpus::Preprocess;

use crate::support::*;

const CELLS: &str = "1 1 2 1-2 1.1 4711 mill mill mills Mills mill-n wind#mill wind|mill |mill|mull| | || # _ - -- ‐ mill- -n @ @ @ @@1 ## . \
    <eos> <p> </s> <g/> < > <> &amp; &#0; NN VERB word lemma lempos ID SpaceAfter=No İ ı ſ ß ẞ é|é ä#ö ..1 a_^ \u{301} \u{AD} 病  ";
const LINES: [&str; 9] = [
    "",
    "<s>",
    "<g/>",
    "<text year=\"1900\">",
    "</text>",
    "<!-- #vrt positional-attributes: pos lempos word -->",
    "# global.columns = LEMMA FORM ID",
    "# newdoc id = a",
    "@\t@\t@\n@\t@\t@\n@\t@\t@",
];

#[test]
fn random_token_files_never_panic() {
    let cells: Vec<&str> = CELLS.split(' ').collect();
    let rounds =
        std::env::var("SENSEDRIFT_FUZZ_ROUNDS").map_or(400, |rounds| rounds.parse().unwrap());
    let mut with_uses = 0;
    for round in 0..rounds {
        let random = &mut rand_pcg::Pcg64::seed_from_u64(round);
        let (name, start) = *[("t.vrt", ""), ("t.txt", ""), ("t.conllu", "1\t")]
            .choose(random)
            .unwrap();
        let (mut text, width) = (String::new(), random.random_range(1..6));
        for _ in 0..random.random_range(1..30) {
            let mut cell = |_| {
                Vec::from_iter(
                    cells
                        .choose_multiple(random, 1 + usize::from(round % 4 == 0))
                        .copied(),
                )
                .concat()
            };
            let row = format!(
                "{start}{}",
                Vec::from_iter((0..width).map(&mut cell)).join("\t")
            );
            text += if random.random_ratio(1, 8) {
                LINES.choose(random).unwrap()
            } else {
                &*row
            };
            text.push('\n');
        }
        let options = [
            "--words mill,wind-mill,mill~mill --lang en",
            "--min-uses 2 --lang de --neighbours",
            "--min-uses 2 --lang tr --lemmas stemmer",
        ];
        let command_line = format!("{name} {}", options.choose(random).unwrap());
        let check = || {
            let sample = Folder::with(&[(name, &text)])
                .try_read(&command_line)
                .ok()?;
            assert!(sample.is_consistent());
            assert!(
                sample
                    .preprocessed(Preprocess::Lemma)
                    .iter()
                    .all(|sample| sample.is_consistent())
            );
            uses(&sample).pop()
        };
        let outcome = std::panic::catch_unwind(check);
        with_uses += u64::from(
            outcome
                .unwrap_or_else(|_| panic!("{command_line}: {text:?}"))
                .is_some(),
        );
    }
    assert!(8 * with_uses > rounds, "too few files had a use");
}
