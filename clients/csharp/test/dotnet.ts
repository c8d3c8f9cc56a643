import { execFileSync } from "node:child_process";
import { join } from "node:path";

export const ROOT = join(import.meta.dirname, "..");

// Where the runtimes look for libarbiter, which `./dev test` installs there.
process.env.LD_LIBRARY_PATH = join(ROOT, "../../dist/library/lib");

/** Returns what it printed, and puts that in the error if it fails. */
export function dotnet(folder: string, ...words: string[]): string {
  try {
    return execFileSync("dotnet", words, { cwd: folder, encoding: "utf8" });
  } catch (cause) {
    throw new Error((cause as { stdout: string }).stdout, { cause });
  }
}

/** Builds the tests' program, and gives the command that runs it on each runtime. */
export function buildProgram(): Record<string, string[]> {
  dotnet(ROOT, "build", "test/program", "--configuration=Release");
  const program = join(ROOT, "dist/bin/Arbiter.Tests/release/Arbiter.Tests.dll");
  const settings = join(ROOT, "test/program/net8.runtimeconfig.json");
  return {
    ".NET": ["dotnet", "exec", "--runtimeconfig", settings, program],
    Mono: ["mono", program],
  };
}
