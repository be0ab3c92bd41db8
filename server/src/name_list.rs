//! The names in a pasted list, or in a CSV file as spreadsheets save it.

use std::ops::RangeInclusive;

use app::organiser::{MAX_CLASS, MAX_CLASS_BYTES, OrganiserFault};
use app::{Error, Result};

/// Headings, in lower case and without spaces or punctuation.
const WHOLE: [&str; 13] = [
    "name",
    "names",
    "fullname",
    "student",
    "studentname",
    "pupil",
    "pupilname",
    "player",
    "child",
    "nom",
    "nombre",
    "姓名",
    "学生",
];
const FIRST: [&str; 7] = ["first", "firstname", "forename", "givenname", "vorname", "prénom", "名"];
const LAST: [&str; 8] =
    ["last", "lastname", "surname", "familyname", "nachname", "apellido", "apellidos", "姓"];
const RATING: [&str; 7] = ["rating", "elo", "rtg", "fide", "dwz", "grade", "等级分"];
const ALSO_SURNAMES: [&str; 5] = ["last", "first", "child", "player", "nom"];
const BIRTH_YEARS: RangeInclusive<u16> = 1930..=2040;
const RATINGS: RangeInclusive<u16> = 100..=3500;

pub fn names(file: &[u8]) -> Result<Vec<String>> {
    let names: Vec<_> = read(file)?.into_iter().map(|(name, _)| name).collect();
    if names.len() <= MAX_CLASS { Ok(names) } else { Err(OrganiserFault::BadClass.into()) }
}

/// A rating has a column of its own, or follows the name as in `Ann Lee 1450` or `Ann Lee (1450)`.
pub fn names_and_ratings(text: &str) -> Result<Vec<(String, Option<u16>)>> {
    let split = |(name, rating): (String, Option<u16>)| {
        let ending = name.rsplit_once([' ', '(', ',', ';']).and_then(|(name, end)| {
            Some((name.trim_end_matches([' ', '-', ':', ',', ';']), rating_in(end)?))
        });
        ending.map_or((name.clone(), rating), |(name, own)| (name.to_owned(), Some(own)))
    };
    Ok(read(text.as_bytes())?.into_iter().map(split).collect())
}

fn rating_in(cell: &str) -> Option<u16> {
    cell.trim_matches(['(', ')']).parse().ok().filter(|rating| RATINGS.contains(rating))
}

fn read(file: &[u8]) -> Result<Vec<(String, Option<u16>)>> {
    if file.len() > MAX_CLASS_BYTES {
        return Err(Error::TooLarge { limit: MAX_CLASS_BYTES as u64 });
    }
    let (text, _, is_garbled) = encoding_rs::UTF_8.decode(file);
    if is_garbled || text.contains('\0') {
        return Err(OrganiserFault::NotUtf8.into());
    }
    let rows = rows(&text)?;
    let headed = rows
        .iter()
        .enumerate()
        .take(5)
        .filter(|&(index, row)| !is_person(row, rows[..index].last()))
        .find_map(|(index, row)| Some((index, name_columns(row)?)));
    let ratings = rating_column(&rows);
    let names: Vec<_> = match headed {
        Some((heading, columns)) => {
            let name =
                |row: &Vec<String>| join(columns.iter().filter_map(|&column| row.get(column)));
            let ratings = rows[heading]
                .iter()
                .position(|cell| RATING.contains(&cell.to_lowercase().as_str()));
            let rating = |row: &Vec<String>| rating_in(row.get(ratings?)?);
            rows[heading + 1..].iter().map(|row| (name(row), rating(row))).collect()
        }
        // Without headings, it is the first two cells that are neither numbers, classes nor addresses.
        None => rows
            .iter()
            .map(|row| {
                let name = join(row.iter().filter(|cell| is_name(cell, row.len())).take(2));
                let mut numbers = row.iter().skip(1).filter_map(|cell| rating_in(cell));
                let rating = match ratings.map(|column| row.get(column)) {
                    Some(Some(cell)) => rating_in(cell),
                    Some(None) => numbers.find(|number| !BIRTH_YEARS.contains(number)),
                    None => numbers.next(),
                };
                (name, rating)
            })
            .collect(),
    };
    let names: Vec<_> =
        names.into_iter().filter(|(name, _)| name.contains(char::is_alphabetic)).collect();
    if names.is_empty() { Err(OrganiserFault::BadClass.into()) } else { Ok(names) }
}

fn rows(text: &str) -> Result<Vec<Vec<String>>> {
    let text = text.trim_start();
    // Excel's own way of naming the separator.
    let text = text
        .strip_prefix("sep=")
        .map_or(text, |rest| rest.trim_start_matches(|c| c != '\n' && c != '\r'));
    // The one that most lines have, since a name may hold another.
    let lines_with = |&separator: &u8| {
        text.split(['\n', '\r']).filter(|line| line.contains(char::from(separator))).count()
    };
    let separator = [b',', b';', b'\t'].into_iter().max_by_key(lines_with).unwrap_or(b',');
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes());
    let cells = |row: csv::StringRecord| {
        row.iter().map(|cell| cell.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
    };
    reader.records().map(|row| row.map(cells).or(Err(OrganiserFault::BadClass.into()))).collect()
}

/// Whether a row with a heading's word in it is a person, such as Tom Child.
fn is_person(row: &[String], above: Option<&Vec<String>>) -> bool {
    // A title has fewer cells than the headings under it.
    let filled = |row: &[String]| row.iter().filter(|cell| !cell.is_empty()).count();
    let continues_list = above.is_some_and(|above| filled(above) >= filled(row));
    let has =
        |words: &[&str]| row.iter().filter(|cell| words.contains(&plain(cell).as_str())).count();
    let headings: usize = [&WHOLE[..], &FIRST, &LAST, &RATING].map(has).iter().sum();
    row.iter().any(|cell| rating_in(cell).is_some()) && headings == has(&ALSO_SURNAMES)
        || continues_list && headings == 1 && has(&ALSO_SURNAMES) == 1
}

/// Where rows have several numbers, the last of the columns that are least like years of birth.
fn rating_column(rows: &[Vec<String>]) -> Option<usize> {
    let numbers = |row: &Vec<String>| row.iter().skip(1).filter_map(|cell| rating_in(cell)).count();
    let example = rows.iter().find(|row| numbers(row) > 1)?;
    let unlike_years = |&column: &usize| {
        let values = rows.iter().filter_map(|row| rating_in(row.get(column)?));
        values.filter(|value| !BIRTH_YEARS.contains(value)).count()
    };
    (1..example.len())
        .filter(|&column| rating_in(&example[column]).is_some())
        .max_by_key(unlike_years)
}

fn plain(cell: &str) -> String {
    cell.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "")
}

/// If this row is the headings, the columns that make up a name.
fn name_columns(row: &[String]) -> Option<Vec<usize>> {
    let column =
        |headings: &[&str]| row.iter().position(|cell| headings.contains(&plain(cell).as_str()));
    match (column(&FIRST), column(&LAST).or(column(&WHOLE))) {
        (Some(first), Some(last)) if row[last] == "姓" => Some(vec![last, first]),
        (None, Some(last)) => {
            Some(column(&WHOLE).filter(|&whole| whole != last).into_iter().chain([last]).collect())
        }
        (Some(first), last) => Some([first].into_iter().chain(last).collect()),
        (None, None) => None,
    }
}

fn is_name(cell: &str, cells: usize) -> bool {
    let words = cell
        .rsplit_once(' ')
        .filter(|(_, end)| rating_in(end).is_some())
        .map_or(cell, |(words, _)| words);
    words.contains(char::is_alphabetic)
        && (cells == 1 || !words.contains(|c: char| c.is_ascii_digit() || c == '@'))
}

/// Without the number or bullet of a list.
fn join<'a>(cells: impl Iterator<Item = &'a String>) -> String {
    let name = cells.map(String::as_str).collect::<Vec<_>>().join(" ");
    let unnumbered = name
        .trim_start_matches(|c: char| c.is_ascii_digit())
        .strip_prefix(['.', ')', '、', '-', '•', '*']);
    unnumbered.unwrap_or(&name).trim().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_a_class_gives_the_same_names() {
        let utf_16: Vec<u8> = "\u{feff}Name\tYear\r\nZoë Müller\t4\r\nBo Ng\t5\r\n"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        let files = [
            "Zoë Müller\nBo Ng",
            "\n 1. Zoë  Müller \r\n\r\n2) Bo\u{a0}Ng\r\n",
            "• Zoë Müller\r• Bo Ng\r",
            "\u{feff}Last name,First Name,Class\r\nMüller,Zoë,4b\r\n\"Ng\",\"Bo\",4b\r\n,,\r\n",
            "sep=;\nName;Vorname\nMüller;Zoë\nNg;Bo\n",
            "Chess club 2026,\n#,Student name\n1,Zoë Müller\n2,Bo Ng\n",
            "1\tZoë\tMüller\tzoe@example.org\n2\tBo\tNg\tbo@example.org\n",
            "Zoë Müller,4b\nBo Ng,4b\n",
            "Chess club,\nPlayer,Class\nZoë Müller,4b\nBo Ng,4b\n",
            "```\nName,Note\nZoë\tMüller,a;b\nBo Ng,\n```",
        ];
        for file in files.map(str::as_bytes).into_iter().chain([utf_16.as_slice()]) {
            assert_eq!(
                names(file).unwrap(),
                ["Zoë Müller", "Bo Ng"],
                "{}",
                String::from_utf8_lossy(file)
            );
        }
    }

    #[test]
    fn a_rating_is_found_however_it_is_written() {
        for text in [
            "Zoë Müller 1450\nBo Ng",
            "1. Zoë Müller (1450)\n2. Bo Ng",
            "Zoë Müller, 1450\nBo Ng,",
            "Zoë, Müller 1450\nBo, Ng",
            "1\tZoë Müller\t1450\n2\tBo Ng\t0",
            "Name;Born;Elo\nZoë Müller;2014;1450\nBo Ng;2013;",
            "Zoë Müller,2014,1450\nBo Ng,2013,",
            "Zoë Müller,2014,1450\nBo Ng,2013",
            "Zoë Müller,1450,2014\nBo Ng,,2013",
        ] {
            assert_eq!(
                names_and_ratings(text).unwrap(),
                [("Zoë Müller".into(), Some(1450)), ("Bo Ng".into(), None)],
                "{text}"
            );
        }
    }

    #[test]
    fn a_line_with_another_separator_than_the_rest_keeps_its_rating() {
        let found = names_and_ratings("Bo\t1\nCy\t2\nDi\t3\nAnn,1400\nLee, Diana, 1600").unwrap();
        assert_eq!(found[3..], [("Ann".into(), Some(1400)), ("Lee, Diana".into(), Some(1600))]);
    }

    #[test]
    fn a_shorter_row_keeps_its_rating() {
        let found = names_and_ratings("Ann Lee,2014,1450\nBo Ng,1300").unwrap();
        assert_eq!(found, [("Ann Lee".into(), Some(1450)), ("Bo Ng".into(), Some(1300))]);
    }

    #[test]
    fn a_surname_is_not_taken_for_a_heading() {
        assert_eq!(names(b"Ann\nBo\nLast\nDi").unwrap(), ["Ann", "Bo", "Last", "Di"]);
        assert_eq!(names(b"Tom,Child,1200\nDi,Ng,900").unwrap(), ["Tom Child", "Di Ng"]);
        assert_eq!(names(b"Chess club\nFirst,Last\nDi,Ng").unwrap(), ["Di Ng"]);
    }

    #[test]
    fn an_old_encoding_and_an_empty_list_are_refused_by_cause() {
        assert_eq!(names(b"Zo\xeb M\xfcller\n"), Err(OrganiserFault::NotUtf8.into()));
        assert_eq!(names(b"Name,Class\r\n"), Err(OrganiserFault::BadClass.into()));
    }
}
