//! Finds a device that can compute exactly what Java does.

use opencl3::device::{
    CL_DEVICE_TYPE_ALL, CL_DEVICE_TYPE_CPU, CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT, CL_FP_DENORM, CL_FP_INF_NAN,
    CL_FP_ROUND_TO_NEAREST, Device,
};
use opencl3::platform::get_platforms;

use crate::Error;

/// The environment variable that picks a device by a part of its name.
pub const DEVICE_VARIABLE: &str = "DEOPTSCOPE_OPENCL_DEVICE";

const ADVICE: &str = "Install your GPU's OpenCL driver, or PoCL to run on the processor \
    (on Debian: apt-get install pocl-opencl-icd), or use the simulator.";

/// What a device says about itself.
#[derive(Clone, Debug, Default)]
pub struct Description {
    pub name: String,
    pub driver: String,
    pub is_processor: bool,
    /// PoCL's compiler is clang, and does not turn neighbouring work-items of our kernels into vectors by itself.
    pub is_pocl: bool,
    pub divides_floats_exactly: bool,
    /// The first thing that Java needs and the device does not have.
    pub lacks: Option<&'static str>,
}

impl Description {
    fn of(device: &Device) -> opencl3::Result<Description> {
        let (floats, extensions) = (device.single_fp_config()?, device.extensions()?);
        let ieee = CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST;
        let needs = [
            ("doubles", extensions.contains("cl_khr_fp64")),
            ("64-bit atomics", extensions.contains("cl_khr_int64_base_atomics")),
            ("subnormal floats", floats & ieee == ieee),
            ("little-endian memory", device.endian_little()?),
            ("compiler", device.compiler_available()?),
        ];
        Ok(Description {
            name: device.name()?,
            driver: format!("{} {}", device.version()?, device.driver_version()?),
            is_processor: device.dev_type()? & CL_DEVICE_TYPE_CPU != 0,
            is_pocl: device.version()?.to_lowercase().contains("pocl"),
            divides_floats_exactly: floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT != 0,
            lacks: needs.into_iter().find(|(_, has)| !has).map(|(what, _)| what),
        })
    }
}

/// The best device whose name contains `wanted`. A driver that cannot list or describe its devices has none.
pub fn find(wanted: &str) -> Result<(Device, Description), Error> {
    let platforms = get_platforms().unwrap_or_default();
    let ids = platforms.iter().flat_map(|platform| platform.get_devices(CL_DEVICE_TYPE_ALL).unwrap_or_default());
    let (devices, descriptions): (Vec<_>, Vec<_>) =
        ids.map(Device::new).filter_map(|device| Some((device, Description::of(&device).ok()?))).unzip();
    let chosen = choose(&descriptions, wanted).map_err(Error::Driver)?;
    Ok((devices[chosen], descriptions[chosen].clone()))
}

/// Prefers an accelerator to the processor.
fn choose(devices: &[Description], wanted: &str) -> Result<usize, String> {
    if devices.is_empty() {
        return Err(format!("no OpenCL driver with a device is installed. {ADVICE}"));
    }
    let named = devices.iter().enumerate().filter(|(_, it)| it.name.to_lowercase().contains(&wanted.to_lowercase()));
    match named.min_by_key(|(_, device)| (device.lacks.is_some(), device.is_processor)) {
        Some((index, Description { lacks: None, .. })) => Ok(index),
        Some((_, Description { name, lacks: Some(what), .. })) => {
            Err(format!("the OpenCL device {name} has no {what}, so it cannot run Java exactly. {ADVICE}"))
        }
        None => {
            let names: Vec<&str> = devices.iter().map(|device| device.name.as_str()).collect();
            Err(format!("{DEVICE_VARIABLE} is {wanted:?}, but the OpenCL devices are: {}", names.join(", ")))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn device(name: &str, is_processor: bool, lacks: Option<&'static str>) -> Description {
        Description { name: name.to_owned(), is_processor, lacks, ..Description::default() }
    }

    #[test]
    fn prefers_an_accelerator_that_can_run_java() {
        let devices =
            [device("PoCL", true, None), device("Iris", false, Some("doubles")), device("MI300", false, None)];
        assert_eq!(choose(&devices, ""), Ok(2));
        assert_eq!(choose(&devices[..2], ""), Ok(0));
        assert_eq!(choose(&devices, "pocl"), Ok(0));
    }

    #[test]
    fn says_what_is_missing() {
        let devices = [device("Iris", false, Some("doubles"))];
        assert!(choose(&[], "").unwrap_err().starts_with("no OpenCL driver"));
        assert!(choose(&devices, "").unwrap_err().starts_with("the OpenCL device Iris has no doubles"));
        assert!(choose(&devices, "H100").unwrap_err().ends_with("the OpenCL devices are: Iris"));
    }
}
