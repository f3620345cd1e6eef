use crate::{
    cli::io::{self, Failure, Outcome},
    maze::{
        formats,
        generator::{Generator, Recipe, generate},
    },
};

#[derive(clap::Args)]
pub struct Arguments {
    /// In tiles, walls included, up to 4097x4097
    #[arg(long, value_name = "WxH", default_value = "31x21", value_parser = io::size)]
    size: (usize, usize),
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    algorithm: Generator,
    /// The share of dead ends to open into loops
    #[arg(long, value_name = "PERCENT", default_value_t = 0)]
    #[arg(value_parser = clap::value_parser!(u8).range(..=100))]
    loops: u8,
    /// The same seed gives the same maze [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write a RON file for the maze lab instead of plain rows
    #[arg(long)]
    ron: bool,
}

impl Arguments {
    pub fn run(self) -> Outcome {
        let (width, height) = self.size;
        let seed = self.seed.unwrap_or_else(|| rand::random::<u32>().into());
        let recipe = Recipe { generator: self.algorithm, width, height, loops: self.loops, seed };
        let maze = generate(recipe)
            .map_err(|error| Failure::new(format!("--size {width}x{height}: {error}")))?;
        if self.ron {
            io::print(formats::to_ron(&maze).trim_end())?;
        } else {
            io::print(formats::to_rows(&maze).join("\n"))?;
        }
        Ok(true)
    }
}
