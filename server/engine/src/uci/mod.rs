//! The text of the Universal Chess Interface, with no I/O.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use rules::{Line, Position, Rules, UciMove};

use crate::job::Program;
use crate::{Analysis, Fault, Job, Limits, Score, Variation};

const MAX_NAME_CHARS: usize = 60;

/// A line from an engine that Rookery has a use for.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Message {
    Name(String),
    /// The name of an option that the engine has.
    Option(String),
    UciOk,
    ReadyOk,
    Info(Info),
    /// `None` when the engine names no move, or something that is not one.
    BestMove(Option<UciMove>),
}

/// An `info` line that carries a score.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Info {
    depth: u32,
    /// 1 for the best variation.
    rank: u8,
    score: Score,
    /// The score is only a limit, from a search that was cut short.
    is_bound: bool,
    nodes: u64,
    moves: Vec<UciMove>,
}

impl Message {
    /// `None` for everything else, which the protocol says to skip.
    pub fn parse(text: &str) -> Option<Self> {
        let mut words = text.split_ascii_whitespace();
        match words.next()? {
            "id" if words.next()? == "name" => {
                let name = words.collect::<Vec<_>>().join(" ");
                Some(Self::Name(name.chars().take(MAX_NAME_CHARS).collect()))
            }
            "option" if words.next()? == "name" => {
                let name: Vec<_> = words.take_while(|&word| word != "type").collect();
                Some(Self::Option(name.join(" ")))
            }
            "uciok" => Some(Self::UciOk),
            "readyok" => Some(Self::ReadyOk),
            "bestmove" => Some(Self::BestMove(words.next().and_then(|word| word.parse().ok()))),
            "info" => Info::parse(words).map(Self::Info),
            _ => None,
        }
    }
}

impl Info {
    /// Goes by keyword, since the order of the fields differs between versions.
    fn parse<'a>(words: impl Iterator<Item = &'a str>) -> Option<Self> {
        let mut words = words.peekable();
        let (mut depth, mut score, mut nodes) = (None, None, 0);
        let (mut rank, mut is_bound, mut moves) = (1, false, Vec::new());
        while let Some(word) = words.next() {
            match word {
                "string" => break,
                "depth" => depth = Some(words.next()?.parse().ok()?),
                "nodes" => nodes = words.next()?.parse().ok()?,
                "multipv" => rank = words.next()?.parse().ok()?,
                "cp" => score = Some(Score::Centipawns(words.next()?.parse().ok()?)),
                "mate" => {
                    let moves: i32 = words.next()?.parse().ok()?;
                    let mate = if moves > 0 { Score::Mates } else { Score::Mated };
                    score = Some(mate(moves.unsigned_abs()));
                }
                "lowerbound" | "upperbound" => is_bound = true,
                "pv" => {
                    while let Some(next) = words.peek().and_then(|word| word.parse().ok()) {
                        moves.push(next);
                        words.next();
                    }
                }
                _ => {}
            }
        }
        Some(Self { depth: depth?, rank, score: score?, is_bound, nodes, moves })
    }

    /// The variation as far as it is legal, or `None` if not even its first move is.
    fn variation(&self, start: &Position) -> Option<Variation> {
        let mut position = start.clone();
        let legal = self.moves.iter().map_while(|uci| {
            let legal = uci.to_move(&position).ok()?;
            position = position.after(legal);
            Some(legal)
        });
        let moves: Vec<_> = legal.collect();
        (!moves.is_empty()).then_some(Variation { depth: self.depth, score: self.score, moves })
    }
}

/// The latest word on each variation of one search.
#[derive(Debug)]
pub struct Findings {
    engine: Arc<str>,
    latest: BTreeMap<u8, Info>,
    nodes: u64,
    /// Over the best variation's scores in centipawns: the sum of each times its nodes, and of the
    /// nodes.
    weighted: (f64, f64),
}

impl Findings {
    pub const fn new(engine: Arc<str>) -> Self {
        Self { engine, latest: BTreeMap::new(), nodes: 0, weighted: (0.0, 0.0) }
    }

    /// The most nodes that the engine has said it searched.
    pub const fn nodes(&self) -> u64 {
        self.nodes
    }

    /// A bound, which is often the last thing a search prints, never replaces an exact score.
    pub fn record(&mut self, info: Info) {
        self.nodes = self.nodes.max(info.nodes);
        if let (1, Score::Centipawns(centipawns)) = (info.rank, info.score) {
            self.weighted.0 += f64::from(centipawns) * info.nodes as f64;
            self.weighted.1 += info.nodes as f64;
        }
        if !info.is_bound || self.latest.get(&info.rank).is_none_or(|known| known.is_bound) {
            self.latest.insert(info.rank, info);
        }
    }

    /// The answer so far, if all the job's variations have exact scores from one depth.
    pub fn at_whole_depth(&self, job: &Job) -> Option<Analysis> {
        let (position, first) = (job.line.position(), self.latest.get(&1)?);
        if self.latest.values().any(|info| info.is_bound || info.depth != first.depth) {
            return None;
        }
        let expected = position.legal_moves().len().min(job.variations.get().into());
        let analysis = self.conclude(first.moves.first().copied(), position).ok()?;
        (analysis.variations.len() == expected).then_some(analysis)
    }

    /// Checks the engine's answer against the position that it was asked about.
    pub fn conclude(&self, best: Option<UciMove>, position: &Position) -> Result<Analysis, Fault> {
        let best = best.and_then(|uci| uci.to_move(position).ok()).ok_or(Fault::IllegalMove)?;
        let mut variations: Vec<Variation> = Vec::new();
        for found in self.latest.values().filter_map(|info| info.variation(position)) {
            // When the last depth was cut short, a move can hold two ranks from two depths.
            if variations.iter().all(|known| known.moves[0] != found.moves[0]) {
                variations.push(found);
            }
        }
        if variations.is_empty() {
            return Err(Fault::Rubbish);
        }
        let (sum, nodes) = self.weighted;
        let mean_score = match variations[0].score {
            Score::Centipawns(_) if nodes > 0.0 => Score::Centipawns((sum / nodes).round() as i32),
            last => last,
        };
        Ok(Analysis {
            best,
            variations,
            mean_score,
            engine: Arc::clone(&self.engine),
            was_stopped: false,
        })
    }
}

/// The `setoption` commands that describe a job in full.
pub fn options(job: &Job) -> Vec<String> {
    let is_chess960 = job.line.start().castles().mode().is_chess960();
    let mut options = vec![
        format!("setoption name Skill Level value {}", job.skill.level()),
        format!("setoption name MultiPV value {}", job.variations),
        format!("setoption name UCI_Chess960 value {is_chess960}"),
    ];
    if job.program() == Program::Fairy {
        options.push("setoption name UCI_Variant value crazyhouse".into());
    }
    options
}

/// The start and every move, because a FEN alone hides repetitions.
pub fn position(line: &Line) -> String {
    let moves: String = line.uci_moves().map(|played| format!(" {played}")).collect();
    format!("position fen {} moves{moves}", line.start().fen())
}

/// The `go` command for a search that starts with `time` left to its deadline.
pub fn go(limits: Limits, time: Option<Duration>) -> String {
    // A timer this short can fire before depth 1 is done, and then the move is arbitrary.
    const SHORTEST_TIMER: Duration = Duration::from_millis(20);
    const GLANCE_NODES: u64 = 2_000;

    // To Stockfish a limit of 0 is no limit.
    let nodes = limits.nodes.max(1);
    let depth = limits.depth.map(|depth| format!(" depth {}", depth.max(1))).unwrap_or_default();
    match time {
        None => format!("go nodes {nodes}{depth}"),
        Some(time) if time < SHORTEST_TIMER => {
            format!("go nodes {}{depth}", nodes.min(GLANCE_NODES))
        }
        Some(time) => format!("go nodes {nodes}{depth} movetime {}", time.as_millis()),
    }
}

#[cfg(test)]
mod tests;
