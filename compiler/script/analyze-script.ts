import type { Operation } from "../analyze/operation.ts";
import { createSession } from "../analyze/session.ts";
import type { Warn } from "../diagnostics/diagnostic.ts";
import type { SourceFile } from "../diagnostics/span.ts";
import { analyzeStatements } from "./analyze-statements.ts";
import { statisticsBeside } from "./load-statistics.ts";

export interface Script {
  readonly file: SourceFile;
  /** Files of shared declarations, whose statements come before the script's own. */
  readonly schemas?: readonly SourceFile[] | undefined;
  /** Whether it is to run by itself, with no program to supply the tables that have no connector. */
  readonly standalone?: boolean | undefined;
  /** Whether its module is to be kept. That cites no line numbers, which every edit above them would change. */
  readonly committed?: boolean | undefined;
  /** Where the generated module is to be, if not beside the script. It imports users' files from there. */
  readonly folder?: string | undefined;
  readonly warn: Warn;
}

/** Takes the DDL into account, in order, and returns what the other statements ask for. */
export function analyzeScript({ file, schemas = [], warn }: Script): Operation[] {
  const session = createSession(warn, statisticsBeside(file));
  return analyzeStatements([...schemas, file], session);
}
