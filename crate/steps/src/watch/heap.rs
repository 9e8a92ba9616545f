//! The running program's heap, for the inspector that also looks at captures.

use std::rc::Rc;

use capture::{HeapClass, ObjectFormat};
use engine::VmClasses;
use vm::layout::BASE;
use vm::{Oop, Vm};

pub struct VmObjects<'a>(pub &'a Vm);

impl capture::Objects for VmObjects<'_> {
    fn format(&self) -> ObjectFormat {
        ObjectFormat::default()
    }

    fn read(&self, address: u64, bytes: &mut [u8]) -> Option<()> {
        let start = usize::try_from(address.checked_sub(BASE)?).ok()?;
        bytes.copy_from_slice(self.0.memory().get(start..)?.get(..bytes.len())?);
        Some(())
    }

    fn class_of(&self, address: u64) -> Result<Rc<HeapClass>, String> {
        let id = self.0.class_of(Oop(address)).map_err(|error| error.to_string())?;
        let class = self.0.class(id);
        let (name, fields) = (class.name.to_string(), VmClasses(self.0).fields(class));
        Ok(Rc::new(HeapClass { klass: id.narrow_klass(), name, fields, elements_offset: None }))
    }
}
