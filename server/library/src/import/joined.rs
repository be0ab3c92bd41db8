//! Packed streams that follow each other, perhaps with zeros between or after them.

use std::io::{self, BufRead, Read};

/// What `zstd --long=31` needs. The window is only filled as far as the text goes.
const ZSTD_WINDOW_LOG: u32 = if cfg!(target_pointer_width = "64") { 31 } else { 30 };

/// A decoder of one stream, which reads no further than its end.
pub trait Member<R>: Read + Sized {
    fn open(packed: R) -> io::Result<Self>;
    fn close(self) -> R;
}

impl<R: BufRead> Member<R> for flate2::bufread::GzDecoder<R> {
    fn open(packed: R) -> io::Result<Self> {
        Ok(Self::new(packed))
    }

    fn close(self) -> R {
        self.into_inner()
    }
}

impl<R: BufRead> Member<R> for bzip2::bufread::BzDecoder<R> {
    fn open(packed: R) -> io::Result<Self> {
        Ok(Self::new(packed))
    }

    fn close(self) -> R {
        self.into_inner()
    }
}

impl<R: BufRead> Member<R> for zstd::Decoder<'static, R> {
    fn open(packed: R) -> io::Result<Self> {
        let mut decoder = Self::with_buffer(packed)?.single_frame();
        decoder.window_log_max(ZSTD_WINDOW_LOG).map(|()| decoder)
    }

    fn close(self) -> R {
        self.finish()
    }
}

/// All the streams of `packed` as one.
pub fn joined<'a, R: BufRead + 'a, M: Member<R> + 'a>(packed: R) -> io::Result<Box<dyn Read + 'a>> {
    Ok(Box::new(Joined { member: Some(M::open(packed)?), next: next::<R, M> }))
}

struct Joined<M> {
    member: Option<M>,
    next: fn(M) -> io::Result<Option<M>>,
}

fn next<R: BufRead, M: Member<R>>(member: M) -> io::Result<Option<M>> {
    let mut packed = member.close();
    loop {
        match packed.fill_buf()? {
            [] => return Ok(None),
            bytes @ [0, ..] => {
                let zeros = bytes.iter().take_while(|&&byte| byte == 0).count();
                packed.consume(zeros);
            }
            _ => return M::open(packed).map(Some),
        }
    }
}

impl<M: Read> Read for Joined<M> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.member {
            match member.read(buffer)? {
                0 if !buffer.is_empty() => {
                    self.member = self.member.take().map_or(Ok(None), self.next)?
                }
                count => return Ok(count),
            }
        }
        Ok(0)
    }
}
