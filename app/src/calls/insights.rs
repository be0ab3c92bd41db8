use crate::review::{Findings, Focus, Insights, Slice};

calls! {
    GetInsights at "insights/summary", for Visitor:
    fn insights(focus: Focus) -> Insights;

    GetFindings at "insights/findings", for Visitor:
    fn findings(focus: Focus, slice: Slice, page: u32) -> Findings;
}
