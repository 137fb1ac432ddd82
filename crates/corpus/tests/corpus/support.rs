use std::path::{Path, PathBuf};

use clap::Parser;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use sensedrift_corpus::{Input, ReadOptions, Result, Sample, Watch, Word, read};

/// A temporary folder of input files.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files
            .iter()
            .for_each(|(name, content)| folder.write(name, content));
        folder
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn try_read(&self, command_line: &str) -> Result<Sample> {
        read_in(self.0.path(), command_line)
    }

    pub fn read(&self, command_line: &str) -> Sample {
        self.try_read(command_line).unwrap()
    }

    pub fn error(&self, command_line: &str) -> String {
        self.try_read(command_line).unwrap_err().to_string()
    }
}

/// Inputs and options from a command line. `@` stands for `folder`, and `~` for a space.
pub fn parse(folder: &Path, command_line: &str) -> (Vec<Input>, ReadOptions) {
    #[derive(Parser)]
    struct Arguments {
        inputs: Vec<PathBuf>,
        #[command(flatten)]
        options: ReadOptions,
    }
    let expand = |word: &str| {
        word.replace('~', " ")
            .replace('@', &format!("{}/", folder.display()))
    };
    let arguments = Arguments::parse_from(
        ["test"]
            .into_iter()
            .chain(command_line.split(' '))
            .map(expand),
    );
    let inputs = arguments
        .inputs
        .iter()
        .map(|path| Input::Path(folder.join(path)));
    (inputs.collect(), arguments.options)
}

pub fn read_in(folder: &Path, command_line: &str) -> Result<Sample> {
    let (inputs, options) = parse(folder, command_line);
    read(&inputs, &options, &Watch::default())
}

pub fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures")
}

pub fn word<'a>(sample: &'a Sample, name: &str) -> &'a Word {
    sample
        .words
        .iter()
        .find(|word| word.name == name)
        .unwrap_or_else(|| panic!("no word {name}"))
}

/// Every use as `period: text with the [target] marked`, sorted.
pub fn uses(sample: &Sample) -> Vec<String> {
    let show = |word_use| {
        let (text, period) = (
            &sample.passage_of(word_use).text,
            &sample.periods[sample.period_of(word_use)].name,
        );
        let range = word_use.span.range();
        format!(
            "{period}: {}[{}]{}",
            &text[..range.start],
            &text[range.clone()],
            &text[range.end..]
        )
    };
    let mut uses: Vec<String> = sample
        .words
        .iter()
        .flat_map(|word| &word.uses)
        .map(show)
        .collect();
    uses.sort();
    uses
}

pub fn period_names(sample: &Sample) -> Vec<&str> {
    sample.periods.iter().map(|period| &*period.name).collect()
}

pub fn skipped(sample: &Sample, reason: &str) -> u64 {
    let matching = sample
        .skipped
        .iter()
        .filter(|skipped| skipped.reason.contains(reason));
    matching.map(|skipped| skipped.count).sum()
}

/// Forty dated documents of distinct sentences, with some boilerplate, as name and text.
pub fn documents() -> Vec<(String, String)> {
    let nouns = [
        "river", "rivers", "bank", "horse", "letter", "garden", "engine", "window", "market",
        "song",
    ];
    let mut random = rand_pcg::Pcg64::seed_from_u64(1);
    let document = |number: u32| {
        let mut text = String::from("All rights in this letter are reserved.\n");
        for _ in 0..random.random_range(5..if number < 2 { 2000 } else { 60 }) {
            let [a, b] = [(); 2].map(|()| nouns.choose(&mut random).unwrap());
            text += &format!(
                "The {a} was {} yards from the {b} in Ruritania.\n",
                random.random::<u32>()
            );
        }
        (
            format!("{}-{number}.txt", 1900 + number % 2 * 100 + number / 2),
            text,
        )
    };
    (0..40).map(document).collect()
}

pub fn corpus() -> Folder {
    let folder = Folder::with(&[]);
    documents()
        .iter()
        .for_each(|(name, text)| folder.write(&format!("texts/{name}"), text));
    folder
}

pub const CENTURIES: &str = "--periods 1900-1999,2000-2099";

pub const USES_HEADER: &str = "lemma\tpos\tdate\tgrouping\tidentifier\tdescription\tcontext\tindexes_target_token\tindexes_target_sentence\n";

/// A use table from rows of grouping, context and offsets.
pub fn use_table(lemma: &str, rows: &[(&str, &str, &str)]) -> String {
    let line = |((group, context, offsets), number): (&(&str, &str, &str), u32)| {
        format!("{lemma}\t \t \t{group}\tu{number}\t \t{context}\t{offsets}\t0:1\n")
    };
    USES_HEADER.to_owned() + &rows.iter().zip(1..).map(line).collect::<String>()
}
