//! Live analysis.

use app::services::AnalysisService;

use crate::http::Routes;
use crate::services::Parts;

pub struct Analyst {}

impl Analyst {
    pub fn new(_parts: &Parts) -> Self {
        Self {}
    }
}

impl AnalysisService for Analyst {}

pub fn routes() -> Routes {
    Vec::new()
}
