//! Times a move of the net in three ways, in turn and on one core. It takes the folder of outside data.

#[path = "../tests/plain/mod.rs"]
mod plain;

use std::error::Error;
use std::fs::File;
use std::hint::black_box;
use std::io::Read;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use ndarray::{Array2, ArrayView1};
use rookery_maia::{Convolution, Kernel, Net, Tiles};
use rules::Line;

const MOVES: usize = 400;
const TARGET: f64 = 2.0;

/// The usual way with a matrix crate: each square's neighbourhood is a row, times the weights.
struct Product {
    inputs: usize,
    weights: Array2<f32>,
    bias: Vec<f32>,
}

impl From<Kernel> for Product {
    fn from(Kernel { inputs, weights, bias }: Kernel) -> Self {
        let weight = |(at, output): (usize, usize)| {
            weights[(output * inputs + at % inputs) * 9 + at / inputs]
        };
        Self { inputs, weights: Array2::from_shape_fn((9 * inputs, bias.len()), weight), bias }
    }
}

impl Convolution for Product {
    fn apply(&self, input: &[f32]) -> Vec<f32> {
        let mut rows = vec![0.0; 64 * 9 * self.inputs];
        for (at, to) in rows.chunks_mut(self.inputs).enumerate() {
            if let Some(from) = plain::neighbour(at / 9, at % 9) {
                to.copy_from_slice(&input[from * self.inputs..][..self.inputs]);
            }
        }
        let rows = Array2::from_shape_vec((64, 9 * self.inputs), rows).expect("a row a square");
        (rows.dot(&self.weights) + ArrayView1::from(&self.bias)).into_raw_vec_and_offset().0
    }
}

fn milliseconds<C: Convolution>(net: &Net<C>, line: &Line) -> f64 {
    let started = Instant::now();
    black_box(net.predict(line));
    started.elapsed().as_secs_f64() * 1000.0
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let data = PathBuf::from(std::env::args_os().nth(1).ok_or("name the folder of outside data")?);
    let mut file = Vec::new();
    flate2::read::GzDecoder::new(File::open(data.join("maia/maia-1500.pb.gz"))?)
        .read_to_end(&mut file)?;
    let nets = (
        Net::<plain::Plain>::read(&file)?,
        Net::<Product>::read(&file)?,
        Net::<Tiles>::read(&file)?,
    );
    let (mut line, mut times) = (Line::default(), [const { Vec::new() }; 3]);
    for _ in 0..MOVES {
        times[0].push(milliseconds(&nets.0, &line));
        times[1].push(milliseconds(&nets.1, &line));
        times[2].push(milliseconds(&nets.2, &line));
        line.push(nets.2.predict(&line)[0].0);
        if line.forced_ending().is_some() {
            line.truncate(0);
        }
    }
    let [plain, product, tiles] = times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[MOVES / 2]
    });
    println!("| Convolution | Median move | Speed |\n|---|---|---|");
    for (name, time) in [("Plain loops", plain), ("`ndarray`", product), ("Rookery's", tiles)] {
        println!("| {name} | {time:.2} ms | {:.1} times |", plain / time);
    }
    let is_met = plain / tiles >= TARGET;
    println!("\nThe target of {TARGET} times is {}.", if is_met { "met" } else { "MISSED" });
    Ok(if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
