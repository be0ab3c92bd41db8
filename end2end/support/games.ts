/** A small library for tests. The first two games reach the same Queen's Gambit by different orders. */
export const CLUB = [
  ["Müller, Zoë", "Ng, Bo", "1-0", "2021.03.01", "Spring Open", 2100, "1. d4 d5 2. c4 e6 3. Nc3 Nf6 4. Bg5"],
  [
    "Ng, Bo",
    "Müller, Zoë",
    "1/2-1/2",
    "2022.05.09",
    "Spring Open",
    1900,
    "1. c4 e6 2. Nc3 d5 3. d4 Nf6 4. Nf3",
  ],
  ["Okafor, Ada", "Müller, Zoë", "0-1", "2023.11.20", "Winter Blitz", 1500, "1. e4 c5 2. Nf3 d6"],
  ["Okafor, Ada", "Ng, Bo", "1-0", "2024.01.15", "Winter Blitz", 1700, "1. e4 e5 2. Nf3 Nc6 3. Bb5"],
]
  .map(([white, black, result, date, event, rating, moves]) => {
    const tags = { Event: event, Date: date, White: white, Black: black, Result: result, WhiteElo: rating };
    const head = Object.entries(tags).map(([name, value]) => `[${name} "${value}"]`);
    return `${head.join("\n")}\n\n${moves} ${result}\n\n`;
  })
  .join("");

export const ANNOTATED = `[Event "Lesson <b>one</b>"]
[White "Pupil"]
[Black "Teacher"]
[Result "1-0"]

{An opening trap.} 1. e4 {[%clk 0:05:00] [%cal Gg1f3]} e5 (1... c5 {The <i>Sicilian</i>} 2. Nf3 (2. c3 d5) d6)
2. Bc4 Nc6 3. Qh5?! Nf6?? {[%eval #1]} 4. Qxf7# 1-0
`;

/** Many distinct games, to give an import some length. */
export function manyGames(count: number): string {
  const moves = "1. Nf3 Nf6 2. g3 g6 3. Bg2 Bg7 4. O-O O-O 5. d3 d6 6. e4 e5 7. Nc3 Nc6 8. h3 h6 *";
  return Array.from(
    { length: count },
    (_, n) => `[White "Player ${n}"]\n[Black "Rival"]\n\n${moves}\n\n`,
  ).join("");
}

/** A lichess study: a lesson from Black's side, and two problems. */
export const STUDY = [
  ["The Sicilian", '[Orientation "black"]', "1. e4 c5 {Fighting for d4. [#]} 2. Nf3 (2. c3 d5) d6 3. d4 *"],
  ["Back rank", '[FEN "3r2k1/5ppp/8/8/8/8/4R3/4R1K1 w - - 0 1"]', "{Mate in two.} 1. Re8+ Rxe8 2. Rxe8# *"],
  ["Fork", '[FEN "r3k3/8/8/3N4/8/8/4P3/4K3 w - - 0 1"]', "1. Nc7+ {Both at once.} Kd7 2. Nxa8 *"],
]
  .map(
    ([chapter, tag, moves]) =>
      `[Event "Club night: ${chapter}"]\n[StudyName "Club night"]\n[ChapterName "${chapter}"]\n${tag}\n\n${moves}\n\n`,
  )
  .join("");
