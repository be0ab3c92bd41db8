//! Decodes one game's bytes. PGN declares no encoding, and joined files mix them.

use std::borrow::Cow;

/// Windows-1252 from 0x80 to 0x9F. The rest is Latin-1.
const WESTERN: &str = "€\u{fffd}‚ƒ„…†‡ˆ‰Š‹Œ\u{fffd}Ž\u{fffd}\u{fffd}‘’“”•–—˜™š›œ\u{fffd}žŸ";
/// Windows-1251 from 0x80 to 0xBF. The rest is the Russian alphabet in order.
const CYRILLIC: &str = "ЂЃ‚ѓ„…†‡€‰Љ‹ЊЌЋЏђ‘’“”•–—\u{fffd}™љ›њќћџ\
    \u{a0}ЎўЈ¤Ґ¦§Ё©Є«¬\u{ad}®Ї°±Ііґµ¶·ё№є»јЅѕї";
/// Windows-1250 from 0x80 on.
const CENTRAL: &str = "€\u{fffd}‚\u{fffd}„…†‡\u{fffd}‰Š‹ŚŤŽŹ\u{fffd}‘’“”•–—\u{fffd}™š›śťžź\
    \u{a0}ˇ˘Ł¤Ą¦§¨©Ş«¬\u{ad}®Ż°±˛ł´µ¶·¸ąş»Ľ˝ľż\
    ŔÁÂĂÄĹĆÇČÉĘËĚÍÎĎĐŃŇÓÔŐÖ×ŘŮÚŰÜÝŢßŕáâăäĺćçčéęëěíîďđńňóôőö÷řůúűüýţ˙";

/// `äöüÿéèàçñåøæáíóú` and `ß`: a row of only these is more likely western than a Russian word.
const WESTERN_FAVOURITES: &[u8] =
    b"\xe4\xf6\xfc\xff\xe9\xe8\xe0\xe7\xf1\xe5\xf8\xe6\xe1\xed\xf3\xfa";

#[derive(Debug, Clone, Copy)]
enum CodePage {
    Western,
    Central,
    Cyrillic,
}

impl CodePage {
    /// Western unless the text would be nonsense in it.
    fn guess(bytes: &[u8]) -> Self {
        let is_high_letter = |byte: &u8| *byte >= 0xc0 && *byte != 0xd7;
        let (mut cyrillic, mut latin, mut central) = (0, 0, false);
        for word in bytes.split(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric()) {
            let high = word.iter().filter(|byte| is_high_letter(byte)).count();
            match word {
                _ if high == 0 => {}
                // A Russian piece letter before a square.
                [0xca | 0xcb | 0xd1 | 0xd4, .., b'1'..=b'8'] => cyrillic += 3,
                _ if word.iter().any(u8::is_ascii_alphabetic) => latin += high,
                _ if high >= 3
                    && !word.iter().all(|byte| WESTERN_FAVOURITES.contains(&(byte | 0x20))) =>
                {
                    cyrillic += high
                }
                _ => {}
            }
            // Polish and Slovak letters that would be signs such as `³` in the middle of a word.
            central |= word.windows(2).any(|pair| match *pair {
                [0x8d | 0x8f | 0x9d | 0x9f | 0xa3 | 0xa5 | 0xaf | 0xb3 | 0xb9 | 0xbe, next]
                    if next.is_ascii_lowercase() =>
                {
                    !word.iter().any(u8::is_ascii_digit)
                }
                [b'a'..=b'z', 0x9d | 0xb3 | 0xb9 | 0xbf] => true,
                _ => false,
            });
            // Czech: `ø` or `è` in a word with `á`, `í` or `ý` fits no western language.
            central |= word.iter().any(|byte| matches!(byte, 0xf8 | 0xe8 | 0xec | 0xc8 | 0xd8))
                && word.iter().any(|byte| matches!(byte, 0xe1 | 0xed | 0xfd | 0x9a | 0x9e));
        }
        // Spanish `ñ` stands before a vowel, where Polish never has `ń`.
        let spanish = bytes.windows(2).any(|pair| pair[0] == 0xf1 && b"aeiou".contains(&pair[1]));
        match (cyrillic > latin, central && !spanish) {
            (true, _) => Self::Cyrillic,
            (_, true) => Self::Central,
            _ => Self::Western,
        }
    }

    fn decode(self, byte: u8) -> char {
        let table = match self {
            _ if byte.is_ascii() => return byte.into(),
            Self::Western if byte >= 0xa0 => return byte.into(),
            Self::Western => WESTERN,
            Self::Central => CENTRAL,
            Self::Cyrillic if byte >= 0xc0 => {
                return ('А'..='я').nth(usize::from(byte - 0xc0)).unwrap_or(byte.into());
            }
            Self::Cyrillic => CYRILLIC,
        };
        table.chars().nth(usize::from(byte - 0x80)).unwrap_or(byte.into())
    }
}

/// Reads each line as UTF-8 if it is that, and otherwise in the game's most likely code page.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let lines = || bytes.split_inclusive(|&byte| byte == b'\n');
    let legacy: Vec<u8> =
        lines().filter(|line| str::from_utf8(line).is_err()).flatten().copied().collect();
    let page = CodePage::guess(&legacy);
    let mut text = String::with_capacity(bytes.len() + legacy.len() / 2);
    for line in lines() {
        // Two bytes of a code page can pass for UTF-8 by chance, but those are few in their line.
        let (wide, stray) = line.utf8_chunks().fold((0, 0), |(wide, stray), chunk| {
            let valid = chunk.valid().chars().filter(|c| !c.is_ascii()).count();
            (wide + valid, stray + chunk.invalid().len())
        });
        if wide < stray {
            text.extend(line.iter().map(|&byte| page.decode(byte)));
            continue;
        }
        for chunk in line.utf8_chunks() {
            text.push_str(chunk.valid());
            text.extend(chunk.invalid().iter().map(|&byte| page.decode(byte)));
        }
    }
    text.into()
}

/// The first character and its length, for code that runs before the encoding is known.
pub fn first_char(bytes: &[u8]) -> Option<(char, usize)> {
    let chunk = bytes[..bytes.len().min(4)].utf8_chunks().next()?;
    Some(match chunk.valid().chars().next() {
        Some(c) => (c, c.len_utf8()),
        None => (CodePage::Western.decode(bytes[0]), 1),
    })
}
