use app::analysis::AnalysisFault;

section!(Analysis {});

pub(super) fn fault(fault: &AnalysisFault) -> String {
    match *fault {}
}
