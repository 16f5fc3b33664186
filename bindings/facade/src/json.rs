//! Reading JSON that is no scene.

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::Error;

/// Reads by way of a `Value`, as saved games are read. A second way would add a tenth to the WebAssembly.
pub(crate) fn read<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    let value: Value = serde_json::from_str(text).map_err(Error::new)?;
    serde_path_to_error::deserialize(value).map_err(Error::new)
}
