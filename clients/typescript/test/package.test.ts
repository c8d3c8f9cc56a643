import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PACKAGE, REPOSITORY, Stack } from "./harness/stack.ts";

const stack = new Stack();

function run(cwd: string, program: string, args: string[], env: NodeJS.ProcessEnv = {}): string {
  // Under `npm test`, variables point npm at this package.
  const outside = Object.entries(process.env).filter(
    ([name]) => name !== "npm_config_local_prefix",
  );
  const options = { cwd, env: { ...Object.fromEntries(outside), ...env }, timeout: 120_000 };
  return execFileSync(program, args, { ...options, encoding: "utf8" });
}

test("the manual's program compiles and runs in an outside project", () => {
  const manual = readFileSync(join(REPOSITORY, "docs/connect/client-typescript.md"), "utf8");
  const block = (language: string) => manual.split(`\`\`\`${language}\n`)[1]?.split("```")[0] ?? "";
  const project = join(stack.folder, "game");
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), JSON.stringify({ type: "module" }));
  writeFileSync(join(project, "main.ts"), block("ts"));
  writeFileSync(
    join(project, "types.ts"),
    `import { Client } from "@arbiter/client";
     export { EntitySchema } from "@arbiter/client/api";
     // @ts-expect-error A request has its own fields, and no others.
     export const wrong = (client: Client) => client.call("getWorld", { entity: "red" });`,
  );

  // It is built already, and other tests are using that build.
  const pack = ["pack", "--silent", "--ignore-scripts", "--pack-destination", project];
  const tarball = run(PACKAGE, "npm", pack).trim();
  run(project, "npm", ["install", "--silent", "--prefer-offline", "--no-audit", `./${tarball}`]);
  const tsc = join(REPOSITORY, "node_modules/.bin/tsc");
  const strict = ["--strict", "--module", "nodenext"];
  const node = ["--lib", "es2022", "--types", "node"];
  const typeRoots = ["--typeRoots", join(REPOSITORY, "node_modules/@types")];
  run(project, tsc, [...strict, ...node, ...typeRoots, "main.ts", "types.ts"]);

  const output = run(project, process.execPath, ["main.js"], {
    ARBITER_URL: stack.url,
    ADMIN_TOKEN: stack.token("admin", "host"),
    ANN_TOKEN: stack.token("player", "ann"),
  });
  assert.equal(output, block("text"));
});

test("the package has the program's version", () => {
  const version = run(PACKAGE, "arbiter", ["--version"]).trim();
  assert.ok(
    readFileSync(join(PACKAGE, "package.json"), "utf8").includes(`"version": "${version}"`),
  );
});

test("the lock file names no registry", () => {
  const lock = readFileSync(join(REPOSITORY, "package-lock.json"), "utf8");
  assert.doesNotMatch(lock, /"resolved": "\w+:/);
});
