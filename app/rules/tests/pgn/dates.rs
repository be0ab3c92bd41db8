//! Dates as browsers and people spell them.

use rookery_rules::pgn::{Doubt, TagDate};

use crate::game;

#[test]
fn as_much_of_a_date_is_read_as_is_certain() {
    for (date, spellings) in [
        (
            Some((2024, 3, 9)),
            "2024.03.09|2024-3-9|20240309|2024/03/09|2024-03-09T10:00:00.000Z|2024年3月9日|09.03.2024|\
             9-3-2024|9 March 2024|March 9th, 2024|09-Mar-2024|9. März 2024|mardi 9 mars 2024|\
             9 de marzo de 2024|9 марта 2024|Sat Mar 09 2024|3/9/2024, 2:39:21 PM|\
             Sat Mar 09 2024 14:39:21 GMT+0100 (Central European Time)|Sat Mar 9 14:39:21 2024",
        ),
        (Some((2024, 3, 25)), "3/25/2024|25/03/2024|25/03/2024, 14:39:21|3/25/2024, 2:39:21 PM"),
        (Some((2024, 3, 0)), "2024.03.??|2024-03|March 2024|03/2024|2024.03.32|??.03.2024"),
        (Some((2024, 0, 0)), "2024|2024.??.??|2024.??.12|2024.13.01|03/09/2024"),
        (None, "????.??.??|19??.01.01|12|3/9/24|"),
    ] {
        for text in spellings.split('|') {
            let read = TagDate::read(text).map(|date| (date.year, date.month, date.day));
            assert_eq!(read, date, "{text}");
        }
    }
}

#[test]
fn a_date_that_could_be_two_days_is_warned_of() {
    assert_eq!(game("[Date \"03/09/2024\"] 1. e4 *").warnings[0].doubt, Doubt::AmbiguousDate);
    assert_eq!(game("[Date \"03/03/2024\"] 1. e4 *").warnings, []);
}
