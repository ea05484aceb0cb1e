/** JSON as it was written. A number is its text, and an object keeps the order of its keys; `JSON.parse` loses both. */
export type Json = null | boolean | string | readonly Json[] | ReadonlyMap<string, Json>;

const TOKEN = /\s*([[\]{}:,"]|-?\d[\d.eE+-]*|true|false|null|$)/y;
const STRING_STOP = /["\\]/g;
const DEEPEST = 1000;

/** Gives `undefined` for text that is not JSON. */
export function parseExactJson(text: string): Json | undefined {
  let position = 0;

  const next = (): string => {
    TOKEN.lastIndex = position;
    const token = TOKEN.exec(text)?.[1];
    if (token === undefined) throw new SyntaxError();
    position = TOKEN.lastIndex;
    return token;
  };

  const string = (): string => {
    const start = position - 1;
    for (;;) {
      STRING_STOP.lastIndex = position;
      if (!STRING_STOP.test(text)) throw new SyntaxError();
      position = STRING_STOP.lastIndex;
      if (text[position - 1] === '"') return JSON.parse(text.slice(start, position)) as string;
      position++;
    }
  };

  const list = <Item>(close: string, item: (token: string) => Item): Item[] => {
    const items: Item[] = [];
    for (let token = next(); token !== close; token = next()) {
      if (items.length > 0 && token !== ",") throw new SyntaxError();
      items.push(item(items.length > 0 ? next() : token));
    }
    return items;
  };

  const member = (token: string, depth: number): [string, Json] => {
    const key = token === '"' ? string() : undefined;
    if (key === undefined || next() !== ":") throw new SyntaxError();
    return [key, value(next(), depth)];
  };

  const value = (token: string, depth: number): Json => {
    if (depth > DEEPEST) throw new SyntaxError();
    if (token === '"') return string();
    if (token === "[") return list("]", (first) => value(first, depth + 1));
    if (token === "{") return new Map(list("}", (first) => member(first, depth + 1)));
    if (token === "true" || token === "false") return token === "true";
    if (token === "null") return null;
    if (!/\d/.test(token)) throw new SyntaxError();
    return token;
  };

  try {
    const whole = value(next(), 0);
    return next() === "" ? whole : undefined;
  } catch (failure) {
    if (failure instanceof SyntaxError) return undefined;
    throw failure;
  }
}

export function isList(json: Json | undefined): json is readonly Json[] {
  return Array.isArray(json);
}

export function isObject(json: Json | undefined): json is ReadonlyMap<string, Json> {
  return json instanceof Map;
}

export function memberOf(json: Json | undefined, key: string): Json | undefined {
  return isObject(json) ? json.get(key) : undefined;
}
