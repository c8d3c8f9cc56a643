// The packages, as a user gets them.
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { promisify } from "node:util";
import { Clock } from "@arbiter/client";
import { Match } from "../../typescript/test/harness/match.ts";
import { REPOSITORY, Stack } from "../../typescript/test/harness/stack.ts";
import { generatedFiles, PACKAGE } from "../tools/package.ts";
import { dotnet, ROOT } from "./dotnet.ts";

const NAMES = join(REPOSITORY, "tests/conformance/names");
const stack = new Stack(
  [],
  [join(REPOSITORY, "examples/realm"), join(REPOSITORY, "examples/duel"), NAMES],
);
const packages = join(stack.folder, "packages");

before(() => dotnet(ROOT, "pack", "library", "--output", packages));

/** The example's project outside the checkout, with the pack's names and perhaps another program. */
function project(name: string, pack: string, program?: string): string {
  const folder = join(stack.folder, name);
  mkdirSync(folder);
  cpSync(join(REPOSITORY, "examples/realm_player"), folder, { recursive: true });
  writeFileSync(
    join(folder, "Names.cs"),
    execFileSync("arbiter", ["generate", pack, "--language=csharp"]),
  );
  if (program) writeFileSync(join(folder, "Program.cs"), program);
  dotnet(folder, "restore", "--source", packages, "--packages", join(stack.folder, "installed"));
  return folder;
}

async function run(folder: string, ...words: string[]): Promise<string> {
  dotnet(folder, "build", "--no-restore", "--output=out", "-p:UseSharedCompilation=false");
  return (await promisify(execFile)("dotnet", [join(folder, "out/RealmPlayer.dll"), ...words]))
    .stdout;
}

test("the Unity package has its generated files, and no others", () => {
  const files = generatedFiles();
  for (const [path, text] of files)
    assert.ok(readFileSync(join(PACKAGE, path), "utf8") === text, `${path} is out of date`);
  const all = readdirSync(PACKAGE, { recursive: true, encoding: "utf8" });
  assert.deepEqual(
    all.filter((path) => /\.(meta|g\.cs)$/.test(path) && !files.has(path)),
    [],
  );
});

test("both packages have the program's version", () => {
  const version = execFileSync("arbiter", ["--version"], { encoding: "utf8" }).trim();
  assert.deepEqual(readdirSync(packages), [`Arbiter.Client.${version}.nupkg`]);
  assert.match(
    readFileSync(join(PACKAGE, "package.json"), "utf8"),
    new RegExp(`"version": "${version}"`),
  );
});

test("the example plays the realm", async () => {
  const folder = project("realm", join(REPOSITORY, "examples/realm"));
  const tokens = [
    stack.token("admin", "host"),
    stack.token("player", "ann"),
    stack.token("player", "bob"),
  ];
  const expected = /```text\n(.*?)```/s.exec(readFileSync(join(folder, "README.md"), "utf8"))?.[1];
  assert.equal(await run(folder, stack.url, ...tokens), expected);
});

test("the manual's program runs", async (t) => {
  const page = readFileSync(join(REPOSITORY, "docs/connect/client-csharp.md"), "utf8");
  const [program, expected] = ["csharp", "text"].map(
    (kind) => new RegExp(`\`\`\`${kind}\n(.*?)\`\`\``, "s").exec(page)?.[1],
  );
  const folder = project("manual", join(REPOSITORY, "examples/duel"), program);
  const match = await Match.duel(t, stack, { clock: Clock.REAL_TIME });
  assert.equal(await run(folder, stack.url, match.token("ann"), match.id), expected);
});

test("any name gives code that compiles and reaches the rules, and a misspelt one does not compile", async (t) => {
  const program = readFileSync(join(NAMES, "use.cs"), "utf8");
  const folder = project("names", NAMES, program);
  const match = await Match.create(t, stack, { pack: "names" });
  await match.spawn("ann", "ann", { archetype: "class" });
  assert.equal(
    await run(folder, stack.url, match.token("ann"), match.id),
    readFileSync(join(NAMES, "expected.txt"), "utf8"),
  );

  writeFileSync(
    join(folder, "Program.cs"),
    program.replace("Items.SmallPotion", "Items.SmalPotion"),
  );
  await assert.rejects(run(folder), /CS0117.*SmalPotion/);
});
