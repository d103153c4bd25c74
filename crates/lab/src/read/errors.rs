//! The errors of the log reader.

use penchant::{Error, ErrorCode};

pub const NOT_UTF8: &str =
    "it is not UTF-8; save the log as UTF-8, or name its encoding, as in --encoding windows-1252";

pub fn invalid_log(message: impl ToString) -> Error {
    Error::new(ErrorCode::InvalidLog, message.to_string())
}

pub fn invalid_option(message: impl Into<String>) -> Error {
    Error::new(ErrorCode::InvalidOption, message)
}
