export {
  block,
  chain,
  code,
  commas,
  constant,
  declare,
  declareExport,
  fragmentsOf,
  isEmpty,
  local,
  NOTHING,
  operatorConstant,
} from "./code.ts";
export type { Code, Hole, UserExport } from "./code.ts";
export { importOf, importsFrom, nodeRuntime, runtime, runtimeType } from "./imports.ts";
export {
  docComment,
  fleetingLiteral,
  lineComment,
  literal,
  object,
  property,
  propertyName,
  regexLiteral,
  type Literal,
} from "./literals.ts";
export { typeHint, variableHint } from "./names.ts";
export { renderModule, sameCode, type RenderOptions } from "./render.ts";
