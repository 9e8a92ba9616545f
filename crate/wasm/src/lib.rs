//! The boundary between the page and the core: one handle, a few coarse calls, no logic.

use std::sync::Mutex;

use engine::Link;
use steps::view::{Lesson, Map, Position, RunView, Setup, Shared, StepView, StoryView};
use steps::{Format, Session};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::WorkerGlobalScope;

type Answer<T> = Result<Ts<T>, JsError>;

/// A panic reaches JavaScript as a bare trap, so its message waits here.
static LAST_PANIC: Mutex<Option<String>> = Mutex::new(None);

#[wasm_bindgen(js_name = lastPanic)]
pub fn last_panic() -> Option<String> {
    LAST_PANIC.lock().ok()?.take()
}

/// One run, and the story of one of its work-items.
#[wasm_bindgen]
pub struct Playground(Session);

#[wasm_bindgen]
impl Playground {
    #[wasm_bindgen(constructor)]
    #[expect(clippy::new_without_default, reason = "JavaScript calls it")]
    pub fn new() -> Playground {
        std::panic::set_hook(Box::new(|panic| {
            console_error_panic_hook::hook(panic);
            if let Ok(mut last) = LAST_PANIC.lock() {
                *last = Some(panic.to_string());
            }
        }));
        Playground(Session::default())
    }

    /// Starts a run, which `advance` carries on.
    pub fn open(&mut self, setup: Ts<Setup>) -> Result<(), JsError> {
        self.0.open(setup.to_rust()?.try_into()?);
        Ok(())
    }

    /// Starts following a work-item, which `advance` carries on.
    pub fn follow(&mut self, position: Ts<Position>) -> Result<(), JsError> {
        Ok(self.0.follow(&position.to_rust()?)?)
    }

    /// Works for about so many milliseconds. True when no work is left.
    pub fn advance(&mut self, milliseconds: f64) -> Result<bool, JsError> {
        let worker: WorkerGlobalScope = web_sys::js_sys::global().unchecked_into();
        let clock = worker.performance().ok_or_else(|| JsError::new("the worker has no clock"))?;
        let end = clock.now() + milliseconds;
        while !self.0.advance() {
            if clock.now() >= end {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn stop(&mut self) {
        self.0.stop();
    }

    #[wasm_bindgen(js_name = runView)]
    pub fn run_view(&self) -> Answer<RunView> {
        Ok(self.0.view().into_ts()?)
    }

    /// A launch's work-items, summed up into at most so many cells.
    pub fn map(&self, launch: u32, cells: u32) -> Answer<Map> {
        Ok(self.0.map(launch, cells).into_ts()?)
    }

    pub fn story(&self) -> Answer<StoryView> {
        Ok(self.0.story()?.view().into_ts()?)
    }

    pub fn step(&self, index: usize, fine: bool) -> Answer<StepView> {
        Ok(self.0.story()?.step(index, fine).into_ts()?)
    }

    pub fn locate(&self, position: Ts<Position>) -> Answer<StepView> {
        let position = position.to_rust()?;
        self.step(self.0.story()?.locate(&position), position.fine)
    }

    #[wasm_bindgen(js_name = toggleCall)]
    pub fn toggle_call(&self, index: usize) -> Result<String, JsError> {
        Ok(self.0.toggle_call(index)?)
    }

    pub fn markdown(&self, fine: bool) -> Result<String, JsError> {
        Ok(self.0.story()?.to_text(Format::Markdown, fine))
    }
}

#[wasm_bindgen(js_name = readLesson)]
pub fn read_lesson(name: &str, text: &str) -> Result<Option<Ts<Lesson>>, JsError> {
    Ok(Lesson::parse(name, text).map(|lesson| lesson.into_ts()).transpose()?)
}

#[wasm_bindgen(js_name = encodeLink)]
pub fn encode_link(shared: Ts<Shared>) -> Result<String, JsError> {
    Ok(Link::try_from(shared.to_rust()?)?.to_fragment())
}

#[wasm_bindgen(js_name = decodeLink)]
pub fn decode_link(link: &str) -> Answer<Shared> {
    Ok(Shared::from(Link::parse(link)?).into_ts()?)
}
