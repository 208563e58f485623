//! Choices for formats that leave something unsaid.

use super::FileProblem;
use crate::map::MAX_HEIGHT;

/// How a heightmap becomes land. What is `None` is chosen from the picture. Other formats take no notice.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ImportOptions {
    /// Tiles of height from the darkest pixel to the lightest, up to [`MAX_HEIGHT`].
    pub relief: Option<f32>,
    /// The sea's surface, from 0 at the darkest pixel to 1 at the lightest. 0 gives no sea.
    pub sea_level: Option<f32>,
    /// Where snow begins, from 0 at the darkest pixel to 1 at the lightest. 1 gives no snow.
    pub snow_line: Option<f32>,
}

impl ImportOptions {
    pub(super) fn validate(&self) -> Result<(), FileProblem> {
        let check = |option, value: Option<f32>, most| match value {
            Some(value) if !(0.0..=most).contains(&value) => Err(FileProblem::Option { option, value, most }),
            _ => Ok(()),
        };
        check("relief", self.relief, MAX_HEIGHT)?;
        check("sea level", self.sea_level, 1.0)?;
        check("snow line", self.snow_line, 1.0)
    }
}
