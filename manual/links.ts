// Finds dead links. Each check returns one line for each fault.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import GithubSlugger from "github-slugger";
import { filesIn, isExternal, linksOf, resolveLink, tokensOf, type Link } from "./pages.ts";

/** The anchors of a page's headings, as GitHub and most editors make them. */
function headingAnchors(markdown: string): string[] {
  const slugger = new GithubSlugger();
  return tokensOf(markdown)
    .filter((token) => token.type === "heading")
    .map(({ text }) => slugger.slug(text));
}

function readPages(root: string, extension: string): Map<string, string> {
  const pages = filesIn(root).filter((file) => file.endsWith(extension));
  return new Map(pages.map((page) => [page, readFileSync(join(root, page), "utf8")]));
}

function faultOf(root: string, anchors: Map<string, string[]>, link: Link): string | undefined {
  if (link.href.startsWith("/") || link.target.startsWith("..")) return "it leaves the manual";
  if (!existsSync(join(root, link.target))) return "there is no such file";
  if (link.anchor && !anchors.get(link.target)?.includes(link.anchor)) {
    return "there is no such heading";
  }
  return undefined;
}

/** Checks every Markdown file below a folder. */
export function checkMarkdown(root: string): string[] {
  const pages = [...readPages(root, ".md")];
  const anchors = new Map(pages.map(([page, text]) => [page, headingAnchors(text)]));
  return pages.flatMap(([page, text]) =>
    linksOf(page, text).flatMap((link) => {
      const fault = faultOf(root, anchors, link);
      if (!fault) return [];
      const line = text.split("\n").findIndex((each) => each.includes(`](${link.href})`)) + 1;
      return `${page}:${line}: dead link to ${link.href}: ${fault}`;
    }),
  );
}

/** Checks a built site, which must also load nothing from another host. */
export function checkSite(root: string): string[] {
  const pages = [...readPages(root, ".html")];
  const anchors = new Map(
    pages.map(([page, html]) => [
      page,
      [...html.matchAll(/<\w[^<>]* id="([^"]+)"/g)].map(([, id = ""]) => id),
    ]),
  );
  return pages.flatMap(([page, html]) =>
    [...html.matchAll(/<(\w+)[^<>]* (?:href|src)="([^"]+)"/g)].flatMap(([, tag, href = ""]) => {
      if (isExternal(href)) return tag === "a" ? [] : `${page}: loads ${href} from another host`;
      const fault = faultOf(root, anchors, resolveLink(page, href));
      return fault ? `${page}: dead link to ${href}: ${fault}` : [];
    }),
  );
}
