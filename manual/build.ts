// Usage: node build.ts MDBOOK FOLDER
// Checks the links of the manual as it is installed, builds it as a site, and checks that too.
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { checkIndexes, writeBook } from "./book.ts";
import { checkMarkdown, checkSite } from "./links.ts";
import { installManual } from "./pages.ts";

/** Returns the faults of the first stage that has any. */
function build(mdbook: string, work: string, site: string): string[] {
  const installed = join(work, "installed");
  installManual(installed);
  const faults = [...checkMarkdown(installed), ...checkIndexes(installed)];
  if (faults.length > 0) return faults;

  writeBook(installed, join(work, "src"));
  for (const file of ["book.toml", "site.css"]) {
    cpSync(join(import.meta.dirname, file), join(work, file));
  }
  execFileSync(mdbook, ["build", work, "--dest-dir", site], {
    env: { MDBOOK_LOG: "warn" },
    stdio: "inherit",
  });
  // Its links work only from the root of a host.
  rmSync(join(site, "404.html"));
  return checkSite(site);
}

const [mdbook, folder] = process.argv.slice(2);
if (!mdbook || !folder) throw new Error("Usage: node build.ts MDBOOK FOLDER");
const work = mkdtempSync(join(tmpdir(), "arbiter-manual-"));
try {
  const faults = build(mdbook, work, resolve(folder));
  for (const fault of faults) console.error(fault);
  if (faults.length > 0) process.exitCode = 1;
  else console.log(`Built the manual. Open ${resolve(folder, "index.html")}`);
} finally {
  rmSync(work, { recursive: true });
}
