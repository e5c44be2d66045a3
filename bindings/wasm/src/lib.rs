//! The engine in WebAssembly. `index.ts` is the package's face, and the web board uses `Service`.

mod analyser;
mod board;
mod service;

use caravan::ErrorKind;
use wasm_bindgen::JsValue;

/// An `Error` whose name tells its kind, such as `FenError`.
fn throw(error: caravan::Error) -> JsValue {
    let thrown = js_sys::Error::new(&error.to_string());
    match error.kind() {
        ErrorKind::Argument => thrown.set_name("RangeError"),
        kind => thrown.set_name(&format!("{kind:?}Error")),
    }
    thrown.into()
}
