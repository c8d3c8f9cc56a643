// Turns the installed manual into the sources of an mdBook.
//
// The pages of docs/ keep their paths. Each other file or folder that is linked gets a page under
// source/, so that the site needs no repository beside it. The index pages give the sidebar's order.
import { cpSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, extname, join, relative } from "node:path";
import { filesIn, linksOf } from "./pages.ts";

const FRONT_PAGE = "docs/README.md";
const isBinary = (path: string) => /\.(png|xlsx|binpb)$/.test(path);

/** Where a file or folder of the installed manual is in the book. */
function placeOf(path: string): string {
  if (path.startsWith("docs/")) return path.slice("docs/".length).replace("README.md", "index.md");
  // mdBook takes a README for its folder's index, and does not follow links to it.
  const place = join("source", path).replace("README.md", "about");
  return isBinary(path) || place.endsWith(".md") ? place : `${place}.md`;
}

/** A file or folder as a page, whose links are relative to the file's own path. */
function pageOf(root: string, path: string): string {
  const whole = join(root, path);
  if (statSync(whole).isDirectory()) {
    const items = filesIn(whole).map((file) => `- [\`${file}\`](${basename(path)}/${file})\n`);
    return `# \`${path}\`\n\n${items.join("")}`;
  }
  const text = readFileSync(whole, "utf8");
  if (path.endsWith(".md")) return text;
  const fence = "`".repeat(8);
  return `# \`${path}\`\n\n${fence}${extname(path).slice(1)}\n${text.trimEnd()}\n${fence}\n`;
}

/** The manual's pages in reading order: each group's index, and then the pages that it links to. */
function chaptersOf(root: string): { path: string; depth: number }[] {
  const targets = (index: string) => [
    ...new Set(linksOf(index, pageOf(root, index)).map((link) => link.target)),
  ];
  const groups = targets(FRONT_PAGE).filter((path) => /^docs\/\w+\/README\.md$/.test(path));
  const chapters = groups.flatMap((index) => [
    { path: index, depth: 0 },
    ...targets(index)
      .filter((path) => dirname(path) === dirname(index) && path !== index)
      .map((path) => ({ path, depth: 1 })),
  ]);
  return [{ path: FRONT_PAGE, depth: 0 }, ...chapters];
}

/** Finds the pages that a reader cannot reach from their group's index. */
export function checkIndexes(root: string): string[] {
  const listed = chaptersOf(root).map(({ path }) => path);
  return filesIn(root)
    .filter((path) => path.startsWith("docs/") && path.endsWith(".md") && !listed.includes(path))
    .map(
      (path) => `${path}: is not in the manual's contents. Link to it from its group's README.md`,
    );
}

export function writeBook(root: string, out: string): void {
  const chapters = chaptersOf(root);
  // It grows as it is read, by what each page links to.
  const paths = new Set(chapters.map(({ path }) => path));
  for (const path of paths) {
    const place = placeOf(path);
    mkdirSync(join(out, dirname(place)), { recursive: true });
    if (isBinary(path)) {
      cpSync(join(root, path), join(out, place));
      continue;
    }
    let text = pageOf(root, path);
    const moved = new Map<string, string>();
    for (const { href, target, anchor } of linksOf(path, text)) {
      paths.add(target);
      moved.set(href, relative(dirname(place), placeOf(target)) + (anchor && `#${anchor}`));
    }
    text = text.replace(/\]\(([^)]+)\)/g, (_, href: string) => `](${moved.get(href) ?? href})`);
    writeFileSync(join(out, place), text);
  }

  const entry = (title: string, path: string, depth: number) =>
    `${"  ".repeat(depth)}- [${title}](${placeOf(path)})\n`;
  const titleOf = (path: string) => /^# (.+)/.exec(pageOf(root, path))?.[1] ?? path;
  const sources = [...paths].filter((path) => !path.startsWith("docs/") && !isBinary(path)).sort();
  writeFileSync(
    join(out, "source/index.md"),
    "# Linked files\n\nThese are the files of the repository that the manual links to.\n",
  );
  writeFileSync(
    join(out, "SUMMARY.md"),
    [
      ...chapters.map(({ path, depth }) => entry(titleOf(path), path, depth)),
      "- [Linked files](source/index.md)\n",
      ...sources.map((path) => entry(path, path, 1)),
    ].join(""),
  );
}
