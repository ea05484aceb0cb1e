import type { OperatorContext } from "../job/operator.ts";
import { plainCodec, type Codec } from "./codec.ts";
import { Decoder } from "./decoder.ts";
import { Encoder } from "./encoder.ts";

/**
 * State that has no key and is small, such as a counter or a position: one object, changed in place and stored whole in
 * each checkpoint. It is `initial` unless the job is resuming.
 */
export function operatorState<Value extends object>(
  context: OperatorContext,
  name: string,
  initial: Value,
  codec: Codec<Value> = plainCodec(),
): Value {
  return sharedState(context, name, ([stored = initial]) => stored, codec);
}

/**
 * As `operatorState`, for a step that may have several copies. `adopt` makes this copy's value from those that all the
 * copies stored. There are none unless the job is resuming, and there may have been more or fewer copies than now.
 */
export function sharedState<Value extends object>(
  context: OperatorContext,
  name: string,
  adopt: (stored: readonly Value[]) => Value,
  codec: Codec<Value> = plainCodec(),
): Value {
  const value = adopt(context.lastRestored(name, codec.schema).map((part) => codec.read(new Decoder(part))));
  const save = (): Uint8Array[] => {
    const encoder = new Encoder();
    codec.write(value, encoder);
    return [encoder.take()];
  };
  context.register(name, { size: 1, stored: { schema: codec.schema, save } });
  return value;
}
