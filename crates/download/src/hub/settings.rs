//! The hub's address, cache and token, found as huggingface_hub finds them.

use std::path::PathBuf;
use std::{env, fs};

use crate::environment::{first_set, is_on};
use crate::error::{Error, Result};

pub(super) fn endpoint() -> String {
    let chosen = first_set(&["HF_ENDPOINT"]);
    let endpoint = chosen.as_deref().unwrap_or("https://huggingface.co");
    endpoint.trim_end_matches('/').to_owned()
}

pub(super) fn cache() -> Result<PathBuf> {
    path_in(&["HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE"])
        .or_else(|| Some(home()?.join("hub")))
        .ok_or_else(|| Error::Setting("there is no home folder: set HF_HOME".into()))
}

pub(super) fn token() -> Option<String> {
    if is_on(&["HF_HUB_DISABLE_IMPLICIT_TOKEN"]) {
        return None;
    }
    let clean = |text: String| Some(text.trim().to_owned()).filter(|token| !token.is_empty());
    let from_file = || {
        let path = path_in(&["HF_TOKEN_PATH"]).or_else(|| Some(home()?.join("token")))?;
        clean(fs::read_to_string(path).ok()?)
    };
    let named = first_set(&["HF_TOKEN", "HUGGING_FACE_HUB_TOKEN"]);
    named.and_then(clean).or_else(from_file)
}

/// It is under `.cache` on every system. Without `HOME`, the user database names the home folder.
fn home() -> Option<PathBuf> {
    path_in(&["HF_HOME"]).or_else(|| {
        let caches = path_in(&["XDG_CACHE_HOME"]).or_else(|| Some(env::home_dir()?.join(".cache")));
        Some(caches?.join("huggingface"))
    })
}

fn path_in(variables: &[&str]) -> Option<PathBuf> {
    let path = PathBuf::from(expand(&first_set(variables)?, |name| env::var(name).ok()));
    match (path.strip_prefix("~"), env::home_dir()) {
        (Ok(rest), Some(home)) => Some(home.join(rest)),
        _ => Some(path),
    }
}

/// Python's `expandvars`: replaces each `$NAME` and `${NAME}` that has a value.
fn expand(text: &str, value: impl Fn(&str) -> Option<String>) -> String {
    let replace = |part: &str| {
        let is_past_name = |c: char| !c.is_ascii_alphanumeric() && c != '_';
        let braced = part.strip_prefix('{').and_then(|rest| rest.split_once('}'));
        let (name, rest) =
            braced.unwrap_or_else(|| part.split_at(part.find(is_past_name).unwrap_or(part.len())));
        value(name).map_or_else(|| format!("${part}"), |value| value + rest)
    };
    let mut parts = text.split('$');
    let first = parts.next().map(str::to_owned);
    first.into_iter().chain(parts.map(replace)).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_variables_with_a_value_are_expanded() {
        let value = |name: &str| (name == "A").then(|| "x".to_owned());
        assert_eq!(super::expand("/$A/${A}y/$AB/$", value), "/x/xy/$AB/$");
    }
}
