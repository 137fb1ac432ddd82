//! Named values, as in a VRT tag, a CoNLL-U comment or a document's properties.

use super::sink::Heading;
use crate::options::ReadOptions;
use crate::table::name_key;
use crate::table::names::{DATE, GROUP};

/// Later values take precedence.
#[derive(Clone, Default)]
pub(super) struct Facts(Vec<Fact>);

#[derive(Clone)]
struct Fact {
    key: String,
    name: String,
    value: String,
}

impl Facts {
    pub fn set(&mut self, name: &str, value: &str) {
        let (key, value) = (name_key(name), value.trim());
        self.0.retain(|other| other.key != key);
        if !value.is_empty() && self.0.len() < 200 {
            self.0.push(Fact {
                key,
                name: name.trim().to_owned(),
                value: value.to_owned(),
            });
        }
    }

    /// Adds a value to any that the name has, as for several authors.
    pub fn add(&mut self, name: &str, value: &str) {
        let value = value.split_whitespace().collect::<Vec<_>>().join(" ");
        match self.0.iter_mut().find(|fact| fact.key == name_key(name)) {
            Some(fact) if fact.value.len() > 1000 || fact.value.contains(&value) => {}
            Some(fact) => fact.value.extend(["; ", &value]),
            None => self.set(name, &value),
        }
    }

    fn find(&self, option: &Option<String>, usual: &[&str]) -> Option<&Fact> {
        let find = |name: &str| {
            let key = name_key(name);
            self.0.iter().find(|fact| fact.key == key)
        };
        match option {
            _ if self.0.is_empty() => None,
            Some(name) => find(name),
            None => usual.iter().find_map(|name| find(name)),
        }
    }

    /// The value that an option names, or else the one with a usual name.
    pub fn get(&self, option: &Option<String>, usual: &[&str]) -> Option<String> {
        self.find(option, usual).map(|fact| fact.value.clone())
    }

    pub fn date_and_group(&self, options: &ReadOptions) -> (Option<String>, Option<String>) {
        (
            self.get(&options.date_column, &DATE),
            self.get(&options.group_column, &GROUP),
        )
    }

    /// All that these values say of a document, but for its name and line.
    pub fn heading(&self, options: &ReadOptions) -> Heading {
        let (date, group) = self.date_and_group(options);
        let date_key = self.find(&options.date_column, &DATE).map(|fact| &fact.key);
        let is_other =
            |fact: &&Fact| Some(&fact.key) != date_key && !["id", "xmlid"].contains(&&*fact.key);
        Heading {
            date,
            group,
            fields: self
                .0
                .iter()
                .filter(is_other)
                .map(|fact| (&fact.name, &fact.value))
                .collect(),
            ..Heading::default()
        }
    }
}
