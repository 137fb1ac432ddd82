use std::collections::BTreeSet;

use sensedrift_corpus::{PartialSample, Sample, Scan, Shard, Watch, WordCounts};

use crate::support::*;

fn only(mut sample: Sample, name: &str) -> Vec<String> {
    sample.words.retain(|word| word.name == name);
    uses(&sample)
}

fn background(sample: &Sample) -> Vec<&str> {
    sample
        .background
        .iter()
        .map(|&passage| &*sample.passages[passage as usize].text)
        .collect()
}

/// As it arrives from another machine.
fn sent<T: serde::Serialize + serde::de::DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

#[test]
fn threads_and_shards_do_not_change_the_sample() {
    let folder = corpus();
    let row = |(number, (name, _)): (usize, &(String, String))| {
        let kept = if number % 7 == 6 { "no" } else { "yes" };
        format!("{name},{kept},g{},a{}\n", number % 3, number / 2 % 4)
    };
    let rows: String = documents().iter().enumerate().map(row).collect();
    folder.write("m.csv", format!("file,kept,genre,author\n{rows}"));
    for words in [
        "--min-uses 5",
        "--words river,letter",
        "--min-uses 5 --metadata @m.csv --where kept=yes --by genre --balance author --exclude the~bank",
    ] {
        let command_line = format!("texts {CENTURIES} --max-uses 25 {words}");
        let with_threads = |threads| {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap()
                .install(|| folder.read(&command_line))
        };
        let whole = with_threads(1);
        assert_eq!(word(&whole, "river").uses.len(), 50);
        assert_eq!(whole, with_threads(5));

        let ((inputs, options), watch) = (parse(&folder.path(""), &command_line), Watch::default());
        let mut scan = Scan::plan(&inputs, &options, &watch).unwrap().unwrap();
        let shards = [2, 0, 1].map(|index| Shard { index, of: 3 });
        if scan.needs_counts() {
            let mut counts = WordCounts::default();
            shards.iter().for_each(|&shard| {
                counts.merge(sent(&sent(&scan).count(shard, &[], &watch).unwrap()))
            });
            scan.choose_words(&counts).unwrap();
        }
        let mut partial = PartialSample::default();
        shards.iter().for_each(|&shard| {
            partial.merge(sent(&sent(&scan).sample(shard, &[], &watch).unwrap()))
        });
        assert_eq!(scan.finish(partial).unwrap(), whole);
    }
}

#[test]
fn the_order_of_rows_does_not_change_the_sample() {
    let mut rows: Vec<String> = documents()
        .iter()
        .map(|(name, text)| format!("{},\"{text}\"\n", &name[..4]))
        .collect();
    let read = |rows: &[String]| {
        let mut sample = Folder::with(&[("t.csv", &format!("year,text\n{}", rows.concat()))])
            .read(&format!("t.csv {CENTURIES} --words letter --max-uses 20"));
        sample
            .documents
            .iter_mut()
            .for_each(|document| document.name.clear());
        sample
    };
    let forwards = read(&rows);
    rows.reverse();
    assert_eq!(forwards, read(&rows));
}

#[test]
fn a_words_sample_depends_on_the_seed_and_not_on_other_words() {
    let folder = corpus();
    let read = |options: &str| folder.read(&format!("texts {CENTURIES} --max-uses 30 {options}"));
    let (alone, listed) = (read("--words river"), read("--words horse,river,bank"));
    assert_eq!(background(&alone), background(&listed));
    assert!(alone.background.len() > 900);
    assert_eq!(uses(&alone), only(listed, "river"));
    assert_ne!(uses(&alone), uses(&read("--words river --seed 1")));
}

#[test]
fn repeats_count_once_and_no_document_dominates() {
    let folder = Folder::with(&[(
        "c/big.txt",
        &(0..5000)
            .map(|n| format!("A cat {n} sat.\n"))
            .collect::<String>(),
    )]);
    for file in 0..20 {
        let own: String = (0..5)
            .map(|n| format!("The cat {file} ran {n} miles.\n"))
            .collect();
        folder.write(
            &format!("c/{file}.txt"),
            own + &"Buy our cat food.\n".repeat(50),
        );
    }
    let sample = folder.read("c --words cat --max-uses 100");
    let texts = uses(&sample);
    assert_eq!(texts.iter().collect::<BTreeSet<_>>().len(), 100);
    assert!(texts.iter().filter(|text| text.contains("sat")).count() <= 40);
    assert_eq!(sample.words[0].counts, [6100]);
}

#[test]
fn uses_are_drawn_evenly_whatever_else_their_sentence_holds() {
    // A quarter of the cats come late, and share their sentence with another target.
    let line = |n| {
        if n < 3000 {
            format!("A cat {n} sat.\n")
        } else {
            format!("A cat {n} saw a dog.\n")
        }
    };
    let folder = Folder::with(&[("t.txt", &(0..4000).map(line).collect::<String>())]);
    let late = |seed| {
        only(
            folder.read(&format!("t.txt --words cat,dog --lang en --seed {seed}")),
            "cat",
        )
        .iter()
        .filter(|text| text.contains("dog"))
        .count()
    };
    let total: usize = (0..10).map(late).sum();
    assert!((440..560).contains(&total), "{total} of 2,000");
}
