//! `--encoding`, for the commands that read PGN.

use rookery_library::Encoding;

#[derive(Debug, Clone, Copy, clap::Args)]
pub struct EncodingArg {
    /// The encoding of text that is not UTF-8, such as windows-1250, gbk or cp850 [default: guessed]
    #[arg(long, value_name = "NAME")]
    pub encoding: Option<Encoding>,
}
