//! The standard streams, as buffers that the VM's caller empties and fills.

use std::collections::VecDeque;

use crate::Vm;

#[derive(Copy, Clone, Debug, PartialEq, Eq)]
pub enum Stream {
    Out,
    Err,
}

/// Bytes that the program wrote to one stream, with nothing on the other in between.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Output {
    pub stream: Stream,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Default)]
pub(crate) struct Console {
    output: Vec<Output>,
    /// For each stream, a high surrogate that waits for its partner.
    surrogates: [Option<u16>; 2],
    pub input: VecDeque<u8>,
    pub input_closed: bool,
}

impl Console {
    pub fn bytes(&mut self, stream: Stream) -> &mut Vec<u8> {
        if self.output.last().is_none_or(|last| last.stream != stream) {
            self.output.push(Output { stream, bytes: Vec::new() });
        }
        let last = self.output.len() - 1;
        &mut self.output[last].bytes
    }

    /// Writes UTF-16 as UTF-8. A lone surrogate becomes `?`, as in the JDK.
    pub fn write(&mut self, stream: Stream, mut units: Vec<u16>) {
        let unfinished = units.pop_if(|unit| (0xd800..0xdc00).contains(unit));
        let waiting = std::mem::replace(&mut self.surrogates[stream as usize], unfinished);
        let text: String = char::decode_utf16(waiting.into_iter().chain(units)).map(|c| c.unwrap_or('?')).collect();
        self.bytes(stream).extend_from_slice(text.as_bytes());
    }
}

impl Vm {
    /// What the program has written since the last call, in order. Writing uses fuel, which bounds it.
    pub fn take_output(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.console.output)
    }

    /// What [`Self::take_output`] would give.
    pub fn output(&self) -> &[Output] {
        &self.console.output
    }

    /// Adds to the standard input.
    pub fn give_input(&mut self, bytes: &[u8]) {
        self.console.input.extend(bytes);
    }

    /// Ends the standard input after what has been given.
    pub fn close_input(&mut self) {
        self.console.input_closed = true;
    }
}
