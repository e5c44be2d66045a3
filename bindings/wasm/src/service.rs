//! The web board's messages.

use caravan::Canceller;
use js_sys::Function;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Default)]
pub struct Service(caravan::service::Service);

#[wasm_bindgen]
impl Service {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Service {
        Service::default()
    }

    #[wasm_bindgen(js_name = addNetwork)]
    pub fn add_network(&self, bytes: &[u8]) -> Result<(), String> {
        self.0.add_network(bytes)
    }

    pub fn answer(
        &self,
        request: &str,
        #[wasm_bindgen(unchecked_param_type = "(line: string) => void")] progress: &Function,
    ) -> String {
        let canceller = Canceller::new();
        self.0.answer(request, &canceller, &mut |line| {
            if progress.call1(&JsValue::NULL, &line.into()).is_err() {
                canceller.cancel();
            }
        })
    }
}
