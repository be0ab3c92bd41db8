use app::club::ClubFault;

section!(Club {});

pub(super) fn fault(fault: &ClubFault) -> String {
    match *fault {}
}
