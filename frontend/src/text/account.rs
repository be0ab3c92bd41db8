use app::people::AccountFault;

section!(Account {});

pub(super) fn fault(fault: &AccountFault) -> String {
    match *fault {}
}
