//! Turns a stream into bytes in which ASCII means ASCII and `\n` ends each line.

/// How many bytes are needed to recognise a change of encoding.
const SNIFF: usize = 24;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Width {
    /// UTF-8 or a code page: each game decides that for itself.
    Bytes,
    Utf16Le,
    Utf16Be,
}

/// Converts UTF-16 and line ends. Files that were joined may change encoding on the way.
#[derive(Debug, Default)]
pub struct Stream {
    /// Unknown until the first bytes have come.
    width: Option<Width>,
    held: Vec<u8>,
    after_cr: bool,
    at_line_start: bool,
}

impl Stream {
    /// Appends to `out`, holding back the last few bytes unless the stream ends here.
    pub fn convert(&mut self, chunk: &[u8], is_last: bool, out: &mut Vec<u8>) {
        let mut input = std::mem::take(&mut self.held);
        input.extend_from_slice(chunk);
        let end = if is_last { input.len() } else { input.len().saturating_sub(SNIFF) };
        let mut at = 0;
        while at < end {
            let rest = &input[at..];
            at += match *self.width.get_or_insert_with(|| first_width(rest)) {
                Width::Bytes => self.bytes(rest, end - at, out),
                Width::Utf16Le => self.unit(rest, u16::from_le_bytes, out),
                Width::Utf16Be => self.unit(rest, u16::from_be_bytes, out),
            };
        }
        input.drain(..at);
        self.held = input;
    }

    /// Copies up to `limit` bytes and returns how many it used.
    fn bytes(&mut self, input: &[u8], limit: usize, out: &mut Vec<u8>) -> usize {
        if let Some(width) = marked_width(input) {
            self.width = Some(width);
            return 2;
        }
        if !self.after_cr && input.starts_with(b"\r\n") {
            return 1;
        }
        if self.after_cr || matches!(input[0], b'\r' | 0) {
            self.byte(input[0], out);
            return 1;
        }
        // Both byte order marks hold 0xFE, so a run stops a byte short of it.
        let stop = memchr::memchr3(b'\r', 0, 0xfe, &input[1..input.len().min(limit + 1)]);
        let run =
            stop.map_or(limit, |stop| if input[stop + 1] == 0xfe { stop.max(1) } else { stop + 1 });
        out.extend_from_slice(&input[..run]);
        run
    }

    /// Converts one character and returns how many bytes it used.
    fn unit(&mut self, input: &[u8], read: fn([u8; 2]) -> u16, out: &mut Vec<u8>) -> usize {
        if self.at_line_start && input.starts_with(b"\xef\xbb\xbf") {
            self.width = Some(Width::Bytes);
            return 0;
        }
        // Text before the game may have left it in the middle of a unit, and was read as nonsense.
        let near = &input[..input.len().min(SNIFF)];
        if let Some(skipped) = (0..2).find(|&skipped| starts_byte_game(&near[skipped..])) {
            self.width = Some(Width::Bytes);
            self.byte(b' ', out);
            return skipped;
        }
        if let Some(width) = marked_width(input) {
            self.width = Some(width);
            return 2;
        }
        let units = input.as_chunks().0.iter().map(|&pair| read(pair));
        let Some(decoded) = char::decode_utf16(units).next() else { return input.len() };
        let c = decoded.unwrap_or(char::REPLACEMENT_CHARACTER);
        c.encode_utf8(&mut [0; 4]).bytes().for_each(|byte| self.byte(byte, out));
        self.at_line_start = matches!(c, '\r' | '\n');
        2 * c.len_utf16()
    }

    fn byte(&mut self, byte: u8, out: &mut Vec<u8>) {
        match byte {
            0 => return,
            b'\n' if self.after_cr => {}
            b'\r' => out.push(b'\n'),
            _ => out.push(byte),
        }
        self.after_cr = byte == b'\r';
    }
}

/// Whether a tag or a first move starts here in single bytes. As UTF-16 those are no real text.
fn starts_byte_game(input: &[u8]) -> bool {
    match input.trim_ascii_start() {
        [b'[', rest @ ..] => {
            let name = rest.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
            name >= 3 && rest[name..].starts_with(b" \"")
        }
        [b'1', b'.', rest @ ..] => matches!(
            rest.trim_ascii_start(),
            [b'a'..=b'h', b'2'..=b'4', ..] | [b'A'..=b'Z', b'a'..=b'h', b'1'..=b'8', ..]
        ),
        _ => false,
    }
}

/// A byte order mark counts in mid-stream only before ASCII: its bytes are letters in code pages.
fn marked_width(input: &[u8]) -> Option<Width> {
    match input {
        [0xff, 0xfe, 1..0x80, 0, ..] => Some(Width::Utf16Le),
        [0xfe, 0xff, 0, 1..0x80, ..] => Some(Width::Utf16Be),
        _ => None,
    }
}

fn first_width(input: &[u8]) -> Width {
    match input {
        [0xff, 0xfe, ..] | [1..=255, 0, 1..=255, 0, ..] | [_, 4, _, 4, ..] => Width::Utf16Le,
        [0xfe, 0xff, ..] | [0, 1..=255, 0, 1..=255, ..] | [4, _, 4, _, ..] => Width::Utf16Be,
        _ => Width::Bytes,
    }
}
