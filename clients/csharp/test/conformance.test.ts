import { conform } from "../../../tests/conformance/suite.ts";
import { buildProgram } from "./dotnet.ts";

const drivers = Object.entries(buildProgram()).map(([name, command]): [string, string[]] => [
  name,
  [...command, "drive"],
]);
conform(drivers, drivers);
