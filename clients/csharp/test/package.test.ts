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
  return start(folder, ...words);
}

async function start(folder: string, ...words: string[]): Promise<string> {
  const program = join(folder, "out/RealmPlayer.dll");
  return (await promisify(execFile)("dotnet", [program, ...words], { cwd: folder })).stdout;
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

const REALM = join(REPOSITORY, "examples/realm");

function blocksOf(language: string): string[] {
  const page = readFileSync(join(REPOSITORY, "examples/realm_player/README.md"), "utf8");
  return [...page.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))].map(
    ([, text = ""]) => text,
  );
}

test("the example plays the realm, and goes on", async () => {
  const folder = project("realm", REALM);
  const tokens = [
    stack.token("admin", "host"),
    stack.token("player", "ann"),
    stack.token("player", "bob"),
  ];
  const [first, second] = blocksOf("text");
  assert.equal(await run(folder, stack.url, ...tokens), first);
  assert.equal(await start(folder, stack.url, ...tokens), second);
});

test("with one line changed it plays offline, saves and goes on, but not from a damaged save", async () => {
  const online = readFileSync(join(REPOSITORY, "examples/realm_player/Program.cs"), "utf8");
  const offline = online.replace(/^.*new Online\(args\).*\n/m, blocksOf("csharp")[0] ?? "");
  const folder = project("offline", REALM, offline);
  execFileSync("arbiter", ["bundle", REALM, join(folder, "realm.pack")]);
  const [first, second] = blocksOf("text");
  assert.equal(await run(folder), first);
  assert.equal(await start(folder), second);
  assert.match(await start(folder), /^Ann is back in town/);

  const save = join(folder, "realm.save");
  const half = readFileSync(save).subarray(0, 1000);
  writeFileSync(save, half);
  await assert.rejects(start(folder), /save: has been cut short/);
  assert.deepEqual(readFileSync(save), half);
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
