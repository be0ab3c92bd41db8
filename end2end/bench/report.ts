import { join } from "node:path";
import { ROOT, Server } from "../support/server";

export function releaseServer(): Server {
  return new Server([], join(ROOT, "target/release/rookery"));
}

export function quantile(samples: number[], share: number): number {
  const sorted = samples.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))];
}

export function mean(samples: number[]): number {
  return samples.reduce((sum, sample) => sum + sample, 0) / samples.length;
}

export function heading(): void {
  console.log("| Measure | Result | Target | |\n|---|---|---|---|");
}

/** Prints a row of the table. A miss makes the run fail, once every row is out. */
export function row(measure: string, result: string, target: string, met: boolean): void {
  console.log(`| ${measure} | ${result} | ${target} | ${met ? "met" : "MISSED"} |`);
  if (!met) process.exitCode = 1;
}
