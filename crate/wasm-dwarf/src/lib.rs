//! The page's DWARF explorer. One call turns an object, a state and the user's choices into all that is drawn.

mod explore;
mod trace;
mod view;

use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use view::{Request, View};

/// An object file. With no bytes, expressions are evaluated for a bare machine.
#[wasm_bindgen]
pub struct Explorer(Vec<u8>);

#[wasm_bindgen]
impl Explorer {
    #[wasm_bindgen(constructor)]
    pub fn new(object: Vec<u8>) -> Explorer {
        Explorer(object)
    }

    pub fn view(&self, request: Ts<Request>) -> Result<Ts<View>, JsError> {
        Ok(explore::view(&self.0, &request.to_rust()?)?.into_ts()?)
    }
}
