//! Keyword arguments, read by the command line's own parser so that the two cannot differ.

use std::ffi::OsString;

use clap::{Args, Command, FromArgMatches};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use sensedrift_pipeline::settings::Settings;

use crate::call::exception;

/// A keyword with its values, as text.
pub type Keyword = (String, Vec<OsString>);

pub fn parse(keywords: Vec<Keyword>) -> PyResult<Settings> {
    let mut command = Settings::augment_args(
        Command::new("")
            .no_binary_name(true)
            .disable_help_flag(true),
    );
    command.build();
    let mut flags: Vec<OsString> = Vec::new();
    for (name, values) in keywords {
        let long = name.replace('_', "-");
        let mut known = command.get_arguments();
        let Some(argument) = known.find(|argument| argument.get_long() == Some(&long)) else {
            let names = command.get_arguments().filter_map(|known| known.get_long());
            let names = names.collect::<Vec<_>>().join(", ").replace('-', "_");
            return Err(PyTypeError::new_err(format!(
                "unexpected keyword argument '{name}'; the options are {names}"
            )));
        };
        for value in values {
            if argument.get_action().takes_values() {
                flags.push(OsString::from_iter([format!("--{long}=").into(), value]));
            } else if value == "True" {
                flags.push(format!("--{long}").into());
            } else if value != "False" {
                return Err(PyTypeError::new_err(format!("{name} is True or False")));
            }
        }
    }
    let matches = command.try_get_matches_from(flags);
    let parsed = matches.and_then(|matches| Ok((Settings::from_arg_matches(&matches)?, matches)));
    let (settings, given) = parsed.map_err(|error| {
        // The first paragraph has the cause; the rest is advice on the command line.
        let text = error.to_string();
        let cause = text.split("\n\n").next().unwrap_or_default();
        PyValueError::new_err(cause.trim_start_matches("error: ").trim().to_owned())
    })?;
    settings.check(&given).map_err(exception)?;
    Ok(settings)
}
