// Someone who speaks to the API alone, without a browser.
import { once } from "node:events";
import type { Server } from "../support/server";

const PATIENCE = 20_000;

export class Visitor {
  private constructor(
    private readonly origin: string,
    private readonly cookie: string,
  ) {}

  static async arrive(server: Server): Promise<Visitor> {
    return Visitor.by(server, "/api/play/overview", { method: "POST" });
  }

  static async organiser(server: Server): Promise<Visitor> {
    return Visitor.by(server, await server.organiserLink(), { redirect: "manual" });
  }

  static async withCard(server: Server, code: string): Promise<Visitor> {
    return Visitor.by(server, "/api/people/use-card", { method: "POST", body: JSON.stringify({ code }) });
  }

  private static async by(server: Server, path: string, request: RequestInit): Promise<Visitor> {
    const origin = `http://127.0.0.1:${server.port}`;
    const answer = await fetch(origin + path, request);
    return new Visitor(origin, answer.headers.getSetCookie()[0].split(";")[0]);
  }

  async call<T>(path: string, sent: object): Promise<T> {
    const body = sent instanceof Blob ? sent : JSON.stringify(sent);
    const answer = await fetch(`${this.origin}/api/${path}`, {
      method: "POST",
      headers: { cookie: this.cookie },
      body,
    });
    if (!answer.ok) throw new Error(await answer.text());
    return (await answer.json()) as T;
  }

  async id(): Promise<number> {
    return (await this.call<{ me: { id: number } }>("people/me", {})).me.id;
  }

  create(black: unknown, fen?: string, clock?: object): Promise<string> {
    const time_control = clock && { white: clock, black: clock };
    return this.call("play/create", { setup: { boards: [{ white: "me", black, fen }], time_control } });
  }

  act(game: string, revision: number, action: unknown): Promise<null> {
    const seat = { board: 0, color: revision % 2 ? "black" : "white" };
    return this.call("play/command", { game, command: { act: { seat, revision, action } } });
  }

  async open(path: string): Promise<WebSocket> {
    const options = { headers: { cookie: this.cookie, origin: this.origin } };
    const socket = new WebSocket(`${this.origin}/api/${path}`, options as never);
    await once(socket, "open");
    return socket;
  }
}

export function heard(socket: WebSocket, pattern: RegExp): Promise<void> {
  return new Promise((resolve, reject) => {
    socket.onmessage = ({ data }) => pattern.test(data) && resolve();
    setTimeout(() => reject(new Error(`the server never sent ${pattern}`)), PATIENCE).unref();
  });
}

export async function timed(work: Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work;
  return performance.now() - began;
}
