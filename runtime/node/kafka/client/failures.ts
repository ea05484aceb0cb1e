// What the client library's errors mean for a job.
import { AuthenticationError, NetworkError, ProtocolError, ResponseError, TimeoutError } from "@platformatic/kafka";
import { printable } from "../../../job/printable.ts";
import { causesOf, isNetworkFailure } from "../../servers/causes.ts";
import { systemReason } from "../../system-reason.ts";

/** Kafka's names for the errors that a broker answered with, such as `NOT_LEADER_OR_FOLLOWER`. */
export function refusalsOf(failure: unknown): string[] {
  return causesOf(failure).flatMap((cause) => (cause instanceof ProtocolError ? String(cause.apiId) : []));
}

export function isRefusal(failure: unknown, ...names: readonly string[]): boolean {
  return refusalsOf(failure).some((name) => names.includes(name));
}

export function isTransient(failure: unknown): boolean {
  const causes = causesOf(failure);
  if (causes.some((cause) => cause instanceof AuthenticationError)) return false;
  const refusals = causes.filter((cause) => cause instanceof ProtocolError);
  if (refusals.length > 0) return refusals.every((refusal) => refusal.canRetry === true);
  const root = causes.at(-1);
  return root instanceof NetworkError || root instanceof TimeoutError || isNetworkFailure(failure);
}

export function reasonOf(failure: unknown): string {
  const root = causesOf(failure).at(-1) ?? failure;
  const detail: unknown = root instanceof ProtocolError ? root.serverErrorMessage : undefined;
  const sentence = printable(typeof detail === "string" && detail !== "" ? detail : systemReason(root));
  const reason = sentence.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase()).replace(/\.$/, "");
  return root instanceof ProtocolError ? `${reason} (${String(root.apiId)})` : reason;
}

const HINTS: readonly (readonly [sign: RegExp, hint: string])[] = [
  [/MESSAGE_TOO_LARGE|RECORD_LIST_TOO_LARGE/, "raise the topic's max.message.bytes, or lower 'properties.batch.size'"],
  [/INVALID_TRANSACTION_TIMEOUT/, "lower 'properties.transaction.timeout.ms' to the broker's limit"],
  [
    /PRODUCER_FENCED|INVALID_PRODUCER_EPOCH/,
    "another job has the same 'sink.transactional-id-prefix', or a transaction outlasted 'properties.transaction.timeout.ms'",
  ],
  [/INVALID_SESSION_TIMEOUT/, "keep 'properties.session.timeout.ms' within the broker's limits"],
  [/INCONSISTENT_GROUP_PROTOCOL/, "other consumers are using the group: give --shared-group a name of its own"],
  [/SASL/, "check 'properties.sasl.mechanism' and 'properties.sasl.jaas.config'"],
  [/certificate/, "check the 'properties.ssl.truststore.*' and 'properties.ssl.keystore.*' options"],
  [/TLS|connection closed/, "if the broker is up, check that 'properties.security.protocol' is its listener's"],
];

export function hintFor(reason: string): string | undefined {
  return HINTS.find(([sign]) => sign.test(reason))?.[1];
}

/** The library rejects a whole answer for an error in any part of it. This gives the answer, for its parts to be judged. */
export async function partsOf<Answer>(request: Promise<Answer>): Promise<Answer> {
  try {
    return await request;
  } catch (failure) {
    if (failure instanceof ResponseError) return failure.response as Answer;
    throw failure;
  }
}
