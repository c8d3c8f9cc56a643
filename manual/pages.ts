// Reads the manual's Markdown.
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { marked, type MarkedToken } from "marked";

export const REPOSITORY = join(import.meta.dirname, "..");

/** Writes to a folder the manual as `./dev install` does. */
export function installManual(folder: string): void {
  execFileSync(join(REPOSITORY, "bazel/install_manual.sh"), [folder], { stdio: "inherit" });
}

/** The paths of all the files below a folder, relative to it and in order. */
export function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)))
    .sort();
}

/** Every token of a page, at any depth, in the order written. */
export function tokensOf(markdown: string): MarkedToken[] {
  const tokens: MarkedToken[] = [];
  void marked.walkTokens(marked.lexer(markdown), (token) => void tokens.push(token as MarkedToken));
  return tokens;
}

export interface Link {
  /** As written. */
  href: string;
  /** The file or folder that it leads to, from the same root as the page's own path. */
  target: string;
  /** Without its `#`. Empty if there is none. */
  anchor: string;
}

export function isExternal(href: string): boolean {
  return /^([a-z]+:|\/\/)/i.test(href);
}

export function resolveLink(page: string, href: string): Link {
  const [path = "", anchor = ""] = href.split("#");
  const target = path ? join(page, "..", decodeURI(path)).replace(/\/$/, "") : page;
  return { href, target, anchor };
}

/** A page's links and images, other than those on other hosts. */
export function linksOf(page: string, markdown: string): Link[] {
  return tokensOf(markdown)
    .filter((token) => token.type === "link" || token.type === "image")
    .filter(({ href }) => !isExternal(href))
    .map(({ href }) => resolveLink(page, href));
}
