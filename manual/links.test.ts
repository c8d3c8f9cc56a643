import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test, type TestContext } from "node:test";
import { checkIndexes } from "./book.ts";
import { checkMarkdown, checkSite } from "./links.ts";
import { filesIn, installManual } from "./pages.ts";

function folderWith(t: TestContext, files: Record<string, string>): string {
  const folder = mkdtempSync(join(tmpdir(), "arbiter-links-"));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

test("the installed manual has no dead link, and is small enough for the image", (t) => {
  const folder = folderWith(t, {});
  installManual(folder);
  assert.deepEqual(checkMarkdown(folder), []);
  const files = filesIn(folder);
  assert.ok(files.includes("helm/arbiter/values.yaml"));
  const bytes = files.reduce((sum, file) => sum + statSync(join(folder, file)).size, 0);
  assert.ok(bytes < 3_000_000, `${bytes} bytes. Does a page link to a large folder?`);
});

test("a missing file, image or heading is found, wherever the link is", (t) => {
  const folder = folderWith(t, {
    "docs/a.md": [
      "# The `up` command's flags",
      "[Self](#the-up-commands-flags), [second](b.md#b-1), [folder](../docs), [web](https://a.example)",
      "`[code](no.md)`\n",
      "| [Gone](gone.md) |\n|---|\n| ![](gone.png) |\n",
      "- [Heading](b.md#comment), [outside](../../a.md)",
    ].join("\n"),
    "docs/b.md": "# B\n## B\n```sh\n# Comment\n```\n",
  });
  assert.deepEqual(checkMarkdown(folder), [
    "docs/a.md:5: dead link to gone.md: there is no such file",
    "docs/a.md:7: dead link to gone.png: there is no such file",
    "docs/a.md:9: dead link to b.md#comment: there is no such heading",
    "docs/a.md:9: dead link to ../../a.md: it leaves the manual",
  ]);
});

test("a site may link to another host, but not load from one", (t) => {
  const folder = folderWith(t, {
    "a.html": `<h1 id="top"></h1> <a href="#top"></a> <a href="https://a.example"></a>
               <a class="x" href="a.html#end"></a> <script src="//a.example/a.js"></script>`,
  });
  assert.deepEqual(checkSite(folder), [
    "a.html: dead link to a.html#end: there is no such heading",
    "a.html: loads //a.example/a.js from another host",
  ]);
});

test("a page that its group's index leaves out is found", (t) => {
  const folder = folderWith(t, {
    "docs/README.md": "[Start](start/README.md)",
    "docs/start/README.md": "[A](a.md)",
    "docs/start/a.md": "[B](b.md)",
    "docs/start/b.md": "",
  });
  assert.deepEqual(
    checkIndexes(folder).map((fault) => fault.split(":")[0]),
    ["docs/start/b.md"],
  );
});
