import { hasVariables } from "../../../runtime/connectors/variables.ts";
import { quoted } from "../../../runtime/job/printable.ts";
import { notOnFlink } from "../../diagnostics/catalogue/flink-target.ts";
import type { TableOption } from "../../plan/table.ts";

const PATTERN_KEY = "source.path.regex-pattern";
const WILDCARD = /[*?]|\[.+\]|(?<!\$)\{[^{}]*,[^{}]*\}/;

/**
 * Flink has no globs, but can list a folder and keep the files whose whole path matches a regular expression. That
 * takes a folder whose place is known.
 */
export function withoutGlob(options: readonly TableOption[]): TableOption[] {
  return options.flatMap((option) => {
    if (option.key !== "path" || !WILDCARD.test(option.value)) return [option];
    const { span } = option;
    const path = option.value.replace(/^file:(?:\/\/)?/, "");
    if (!path.startsWith("/") || hasVariables(path) || options.some(({ key }) => key === PATTERN_KEY)) {
      const hint = `make it absolute, or name a folder and choose its files with '${PATTERN_KEY}'`;
      throw notOnFlink(span, `the glob ${quoted(path, Infinity)}`, hint);
    }
    const folder = path.slice(0, path.lastIndexOf("/", path.search(WILDCARD))) || "/";
    return [
      { key: "path", value: folder, span },
      { key: PATTERN_KEY, value: `${patternOf(path)}(/.*)?`, span },
    ];
  });
}

function patternOf(glob: string): string {
  return glob.replace(/\/\*\*(?=\/|$)|\[[^\]/]+\]|\{[^{}]*,[^{}]*\}|[^\w/-]/g, (token) => {
    if (token === "/**") return "(/[^/]+)*";
    if (token === "*" || token === "?") return token === "*" ? "[^/]*" : "[^/]";
    if (token.length === 1) return /[\\^$.|+()[\]{}]/.test(token) ? `\\${token}` : token;
    const inside = token.slice(1, -1);
    if (token.startsWith("{")) return `(${inside.split(",").map(patternOf).join("|")})`;
    return `[${inside.replace(/[\\[&]/g, "\\$&").replace(/^[!^]/, "^/")}]`;
  });
}
