use app::review::ReviewFault;

section!(Review {});

pub(super) fn fault(fault: &ReviewFault) -> String {
    match *fault {}
}
