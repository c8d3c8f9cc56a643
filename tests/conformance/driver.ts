import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { createInterface } from "node:readline";
import type { TestContext } from "node:test";
import { Reason } from "@arbiter/client";
import { CommandSchema } from "@arbiter/client/api";
import { fromJson, toBinary, type JsonObject } from "@bufbuild/protobuf";
import { until } from "../../clients/typescript/test/harness/until.ts";

/** A client in a process of its own, and all that it has shown. README.md has the protocol. */
export class Driver {
  lines: [subject: string, value: string][] = [];
  /** Gets each message of the session that a driver with the library relays. */
  onReply: (message: Uint8Array) => void = () => undefined;
  readonly #process: ChildProcessWithoutNullStreams;
  readonly #names: string[] = [];
  #unanswered = 0;

  constructor(t: TestContext, [program = "", ...words]: string[]) {
    this.#process = spawn(program, words);
    this.#process.stderr.pipe(process.stderr);
    t.after(() => this.#process.kill());
    createInterface(this.#process.stdout).on("line", (line) => {
      const [subject = "", value = ""] = line.split("\t");
      const reasonOf = (number: string) => String(Reason[Number(number)]).toLowerCase();
      if (subject === "done") this.#unanswered--;
      else if (subject === "reply") this.onReply(Buffer.from(value, "base64"));
      else this.lines.push([subject, value.replace(/(?<=^refused )\d+/, reasonOf)]);
    });
  }

  shown(subject: string): string[] {
    return this.lines.flatMap(([its, value]) => (its === subject ? [value] : []));
  }

  sent(name: string): number {
    return this.#names.filter((each) => each === name).length;
  }

  post(...words: string[]): void {
    this.#unanswered++;
    if (!this.#process.killed) this.#process.stdin.write(`${words.join("\t")}\n`);
  }

  async tell(...words: string[]): Promise<void> {
    this.post(...words);
    await until(() => this.#unanswered === 0);
  }

  send(name: string, command: JsonObject): Promise<void> {
    this.#names.push(name);
    const bytes = toBinary(CommandSchema, fromJson(CommandSchema, command));
    return this.tell("execute", name, Buffer.from(bytes).toString("base64"));
  }

  /** Waits for every result, and for the replica to have all that has happened. */
  async catchUp(entity: string): Promise<void> {
    await this.send("idle", { input: { entity, action: "ACTION_RELEASE", input: "Input.None" } });
    await until(() => this.#names.every((name) => this.shown(name).length === this.sent(name)));
    this.lines = this.lines.filter(([subject]) => subject !== "idle");
  }
}
