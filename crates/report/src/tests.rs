use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::ZlibDecoder;
use sensedrift_analysis::findings::PairDrift;
use sensedrift_analysis::findings::{
    Caution, Contrast, Figures, Pair, Sense, UseResult, WordResult,
};
use sensedrift_analysis::word::Place;
use sensedrift_corpus::{ByteSpan, Document, Origin, Passage, Period, Sample, Skipped, Use, Word};
use sensedrift_pipeline::result::{Comparison, Run};
use sensedrift_pipeline::settings::{Settings, SpaceKind};
use serde_json::Value;

use crate::paths::Paths;
use crate::{contents, methods, page};

/// An invented comparison in which each word has these counts for each sense, old and new.
fn invented(words: usize, senses: &[[u64; 2]]) -> Comparison {
    let periods = ["1", "2"].map(|name| Period {
        name: name.into(),
        ..Period::default()
    });
    let document = |period: u32| Document {
        name: format!("/home/ada/texts/{period}.txt"),
        date: Some(format!("19{period}5-03-01")),
        period,
        ..Document::default()
    };
    let mut sample = Sample {
        periods: periods.to_vec(),
        documents: vec![document(0), document(1)],
        min_uses: 2,
        ..Sample::default()
    };
    let (mut word, mut result) = (
        Word {
            counts: vec![0; 2],
            ..Word::default()
        },
        WordResult::default(),
    );
    for (sense, counts) in senses.iter().enumerate() {
        for document in (0..2).flat_map(|period| vec![period; counts[period as usize] as usize]) {
            let passage = sample.passages.len() as u32;
            let text = format!("word {passage} </script> {}", "and so on ".repeat(20));
            sample.passages.push(Passage {
                text,
                document,
                ..Passage::default()
            });
            word.uses.push(Use {
                passage,
                span: ByteSpan { start: 0, end: 4 },
                details: None,
            });
            result.uses.push(Some(UseResult {
                sense: sense as u32,
                place: [0.1, 0.2],
                typicality: 0.9,
                novelty: 0.1,
                branch: 1,
                confidence: None,
            }));
        }
        result.senses.push(Sense {
            name: (sense + 1).to_string(),
            context_words: vec![format!("near{sense}")],
            ..Sense::default()
        });
    }
    let figures = Figures {
        score: 0.5,
        threshold: Some(0.25),
        changed: true,
        ..Figures::default()
    };
    result.pairs = vec![Contrast {
        figures: Some(figures),
        cautions: vec![Caution::OneDocument],
        ..Contrast::of_pair([0, 1], [0, 0])
    }];
    result.take_overall_from_pairs();
    let place = |passage: &Passage| Place {
        period: passage.document,
        unit: passage.document.into(),
        ..Place::default()
    };
    result.count_shares(&Vec::from_iter(sample.passages.iter().map(place)), 2, 0);
    sample.words = (0..words)
        .map(|index| Word {
            name: format!("w{index}"),
            ..word.clone()
        })
        .collect();
    let drift = PairDrift {
        words: 40,
        ordinary: 0.1,
        threshold: 0.25,
    };
    let run = Run {
        sensedrift: "1.0.0".into(),
        inputs: vec!["/home/ada/texts".into()],
        settings: Settings {
            space: Some(SpaceKind::Sense),
            ..Settings::default()
        },
        origin: Origin::UseTables,
        periods: periods.to_vec(),
        pairs: vec![Pair {
            periods: [0, 1],
            drift: Some(drift),
            tested_in_stretches: false,
        }],
        ..Run::default()
    };
    Comparison {
        run,
        sample,
        words: vec![result; words],
        vectors: None,
    }
}

fn element(html: &str, id: &str) -> Value {
    let (before, rest) = html.split_once(&format!("\" id=\"{id}\">")).unwrap();
    let (text, _) = rest.split_once("</script>").unwrap();
    if before.ends_with("json") {
        return serde_json::from_str(text).unwrap();
    }
    let deflated = BASE64_STANDARD.decode(text).unwrap();
    serde_json::from_reader(ZlibDecoder::new(&deflated[..])).unwrap()
}

fn paragraph(comparison: &Comparison) -> String {
    methods::paragraph(comparison, &Paths::of(&comparison.run.settings, &[]))
}

fn story(senses: &[[u64; 2]], adjust: impl Fn(&mut Contrast)) -> String {
    let mut comparison = invented(1, senses);
    adjust(&mut comparison.words[0].overall);
    let story = comparison.story(0, &comparison.period_labels());
    story.replace("Between period 1 (1905) and period 2 (1915), “w0” ", "")
}

#[test]
fn the_story_follows_the_senses() {
    assert_eq!(
        story(&[[10, 4], [0, 6]], |pair| pair.gained = vec![1]),
        "gained a sense: sense 2 (near near1) rose from 0% to 60% of its uses, while sense 1 (near near0) fell from 100% to 40%."
    );
    assert!(
        story(&[[4, 10], [6, 0]], |pair| pair.lost = vec![1])
            .starts_with("lost a sense: sense 2 (near near1) fell from 60% to 0%")
    );
    assert!(story(&[[8, 2], [2, 8]], |_| ()).starts_with("shifted between its senses: sense 2"));
    assert!(story(&[[10, 10]], |_| ()).starts_with("came to be used in different contexts"));
}

#[test]
fn the_story_names_every_gained_sense_and_the_largest_fall() {
    let told = story(&[[6, 4], [14, 2], [0, 8], [0, 6]], |pair| {
        pair.gained = vec![2, 3]
    });
    for part in [
        "gained 2 senses",
        "sense 3 (near near2) rose",
        "sense 4 (near near3) rose",
        "sense 2 (near near1) fell from 70% to 10%",
    ] {
        assert!(told.contains(part), "{told}");
    }
}

#[test]
fn the_story_says_why_a_word_did_not_change() {
    let unchanged = |q| {
        story(&[[5, 5]], |pair| {
            pair.figures = Some(Figures {
                q: Some(q),
                ..Figures::default()
            })
        })
    };
    assert!(unchanged(0.5).ends_with("could be chance."));
    assert!(unchanged(0.01).starts_with("differs by more than chance"));
}

#[test]
fn words_share_their_sentences() {
    let html = page(&invented(3, &[[200, 200]])).unwrap();
    assert!(html.contains("application/zlib\" id=\"passages-0"));
    let passages = &element(&html, "passages-0")["passages"];
    assert_eq!(passages.as_array().unwrap().len(), 400);
    let last = &element(&html, "words-0")[2][1]["passage"][399];
    let text = passages[last.as_u64().unwrap() as usize][0].as_str();
    assert!(text.unwrap().starts_with("word 399 </script> and so on"));
}

#[test]
fn a_caution_has_its_warning() {
    let overview = element(&page(&invented(1, &[[3, 4]])).unwrap(), "overview");
    let caution = overview["words"][0]["row"]["cautions"][0].as_str().unwrap();
    let warning = overview["warnings"][caution].as_str().unwrap();
    assert!(warning.contains("one document"));
}

#[test]
fn text_that_packs_badly_still_keeps_to_the_limit() {
    let mut comparison = invented(100, &[[10, 10]]);
    let sample = &mut comparison.sample;
    for word_use in sample.words.iter_mut().flat_map(|word| &mut word.uses) {
        let mut passage = sample.passages[word_use.passage as usize].clone();
        word_use.passage = sample.passages.len() as u32;
        let noise =
            |seed| xxhash_rust::xxh3::xxh3_64_with_seed(&word_use.passage.to_le_bytes(), seed);
        let noise: Vec<u8> = (0..40).flat_map(|seed| noise(seed).to_le_bytes()).collect();
        passage.text = format!("word {}", BASE64_STANDARD.encode(noise));
        sample.passages.push(passage);
    }
    let frame = page::assemble(&[], &[]).len();
    let html = contents::html(&comparison, 700_000);
    assert!((500_000..701_000).contains(&(html.len() - frame)));
    let coverage = &element(&html, "layout")["coverage"];
    assert_eq!(coverage["summary"], 100);
    assert!((1..100).contains(&coverage["everything"].as_u64().unwrap()));
}

#[test]
fn five_thousand_words_can_be_mailed() {
    let html = page(&invented(5000, &[[15, 5], [5, 15]])).unwrap();
    assert!(html.len() < 17_000_000);
    assert_eq!(element(&html, "layout")["coverage"]["everything"], 5000);
}

#[test]
fn no_folder_is_named() {
    let mut comparison = invented(1, &[[3, 3]]);
    let run = &mut comparison.run;
    run.settings.model = Some("/home/ada/models/bert".into());
    run.settings.head = Some("../ada/head.safetensors".into());
    run.settings.read.words = vec!["/home/ada/lists/words.txt".into()];
    let examples = vec![
        "/home/ada/texts/a.txt, line 3".into(),
        "x in /home/ada/lists/words.txt".into(),
    ];
    run.skipped = vec![Skipped {
        reason: "lines".into(),
        count: 2,
        examples,
    }];
    let html = page(&comparison).unwrap();
    assert!(
        !html.contains("application/zlib\" id"),
        "all is in plain sight"
    );
    assert!(!html.contains("ada/"));
    assert_eq!(
        element(&html, "passages-0")["documents"][0]["source"],
        "texts/0.txt"
    );
    assert_eq!(
        element(&html, "overview")["skipped"][0]["examples"][1],
        "x in words.txt"
    );
}

#[test]
fn the_methods_follow_the_settings() {
    let mut comparison = invented(2, &[[3, 3]]);
    let default = paragraph(&comparison);
    assert!(default.contains("FacebookAI/xlm-roberta-base") && default.contains("SemCor"));
    assert!(default.contains("the 12 uses supplied") && default.contains("a threshold (0.25)"));

    let settings = &mut comparison.run.settings;
    (settings.space, settings.layers) = (Some(SpaceKind::Raw), "12".parse().ok());
    comparison.run.pairs[0].tested_in_stretches = true;
    comparison.run.settings.read.max_uses = Some(3);
    comparison.sample.words[0].counts = vec![50, 3];
    let other = paragraph(&comparison);
    assert!(
        other.contains("layer 12;")
            && other.contains("stretches")
            && other.contains("up to 3 uses")
    );
    assert!(!other.contains("head") && !other.contains("standardised"));

    comparison.run.settings.pooling = "marked".parse().ok();
    comparison.run.settings.device = "cuda".parse().unwrap();
    assert!(
        paragraph(&comparison)
            .contains("16-bit arithmetic), given its passage with the target marked")
    );
}

#[test]
fn a_share_is_written_alike_in_the_story_and_beside_its_sense() {
    // 12.5% rounds to even in one language and upwards in another.
    let word = &element(&page(&invented(1, &[[7, 1], [1, 7]])).unwrap(), "words-0")[0][0];
    let [old, new] = [0, 1].map(|period| word["senses"][1]["shares"][period][3].as_str().unwrap());
    assert!(
        word["story"]
            .as_str()
            .unwrap()
            .contains(&format!("rose from {old} to {new}"))
    );
}
