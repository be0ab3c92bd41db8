import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { HOST } from "./browser";

export const ROOT = join(import.meta.dirname, "../..");

/** No test reaches past this machine: every outside service is at a port where nothing listens. */
const ENV = {
  ...process.env,
  ...Object.fromEntries(
    ["MAIA", "PUZZLES", "LICHESS", "CHESS_COM"].map((name) => [`ROOKERY_${name}_FROM`, "http://127.0.0.1:1"]),
  ),
  NO_PROXY: "*",
};

/** The real binary, on a port and a data folder of its own. */
export class Server {
  readonly data = mkdtempSync(join(tmpdir(), "rookery-"));
  port = 0;
  private child?: ChildProcess;

  constructor(
    private readonly flags: string[] = [],
    private readonly binary = process.env.ROOKERY_BINARY ?? join(ROOT, "target/debug/rookery"),
  ) {}

  get url(): string {
    return `http://${HOST}:${this.port}`;
  }

  get pid(): number | undefined {
    return this.child?.pid;
  }

  /** Starts, or starts again on the same port. */
  async start(): Promise<this> {
    const where = ["--listen", `127.0.0.1:${this.port}`, "--data", this.data, "--allow-host", HOST];
    const child = spawn(this.binary, [...where, ...this.flags], {
      stdio: ["ignore", "pipe", "inherit"],
      env: ENV,
    });
    this.child = child;
    this.port = await new Promise<number>((resolve, reject) => {
      child.once("error", reject).once("exit", (code) => reject(new Error(`the server exited with ${code}`)));
      createInterface(child.stdout).on("line", (line) => {
        const port = /ready at http:.*:(\d+)/.exec(line)?.[1];
        if (port) resolve(Number(port));
      });
    });
    return this;
  }

  signal(signal: NodeJS.Signals): void {
    this.child?.kill(signal);
  }

  async kill(): Promise<void> {
    const child = this.child;
    if (child?.exitCode === null && child.signalCode === null) {
      child.kill("SIGKILL");
      await once(child, "exit");
    }
  }

  /** Runs a command of the same binary on the same data. */
  async command(...words: string[]): Promise<string> {
    return (await promisify(execFile)(this.binary, [...words, "--data", this.data])).stdout;
  }

  async organiserLink(): Promise<string> {
    return JSON.parse(await this.command("organiser-link", "--json")).path;
  }

  async dispose(): Promise<void> {
    await this.kill();
    rmSync(this.data, { recursive: true, force: true });
  }
}
