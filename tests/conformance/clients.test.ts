// The C# client's run is among its own tests.
import { join } from "node:path";
import { REPOSITORY } from "../../clients/typescript/test/harness/stack.ts";
import { conform } from "./suite.ts";

const CPP = [join(REPOSITORY, "bazel-bin/tests/conformance/drivers/cpp/driver")];

conform(
  [
    ["TypeScript", [process.execPath, join(import.meta.dirname, "drivers/typescript.ts")]],
    ["C++", CPP],
  ],
  [["C++", CPP]],
);
