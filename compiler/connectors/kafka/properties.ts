// The `properties.*` options, which Flink hands to Kafka's Java client.
import type { SpecValues } from "../../../templates/connectors/endpoints.ts";
import { unsupported } from "../../diagnostics/diagnostic.ts";
import { LATE_NAME } from "../late-name.ts";
import { BOOLEAN, integerFrom, LATE_TEXT, oneOf, TEXT, type OptionKind } from "../option-kinds.ts";
import type { TableOptions } from "../options.ts";

/** Kafka's requests hold sizes and times in 32 bits. */
export function int32From(least: number): OptionKind<number> {
  const whole = integerFrom(least);
  return {
    expected: `a whole number from ${least} to 2147483647`,
    parse: (text) => (Number(text) < 2 ** 31 ? whole.parse(text) : undefined),
  };
}

/** These tune parts of the Java client that we do not have, and change no result. */
const WITHOUT_EFFECT = [
  "allow.auto.create.topics",
  "buffer.memory",
  "check.crcs",
  "client.dns.lookup",
  "client.rack",
  "connections.max.idle.ms",
  "enable.metrics.push",
  "flink.disable-metrics",
  "group.protocol",
  "linger.ms",
  "max.block.ms",
  "max.in.flight.requests.per.connection",
  "max.poll.records",
  "max.request.size",
  "partition.assignment.strategy",
  "receive.buffer.bytes",
  "reconnect.backoff.max.ms",
  "reconnect.backoff.ms",
  "register.consumer.metrics",
  "retries",
  "retry.backoff.max.ms",
  "retry.backoff.ms",
  "send.buffer.bytes",
  "socket.connection.setup.timeout.max.ms",
  "ssl.protocol",
];

/** The rest of the Java client's settings. */
const JAVA_ONLY =
  /^(?:(?:sasl|ssl|metrics?|metadata|partitioner|compression|config)\.|(?:key|value)\.(?:de)?serializer$|(?:interceptor\.classes|security\.providers|transactional\.id|group\.instance\.id|group\.remote\.assignor|exclude\.internal\.topics)$)/;

const HONOURED_SECURITY =
  /^(?:sasl\.(?:mechanism|jaas\.config)|ssl\.(?:(?:trust|key)store\.(?:location|password|type)|truststore\.certificates|keystore\.(?:key|certificate\.chain)|key\.password|endpoint\.identification\.algorithm|enabled\.protocols|protocol)|metadata\.max\.age\.ms|compression\.type)$/;

/** The runtime's `ClusterSpec`, but for its patience. */
export function readCluster(properties: TableOptions): SpecValues {
  const javaOnly = properties.keys().find((key) => JAVA_ONLY.test(key) && !HONOURED_SECURITY.test(key));
  if (javaOnly !== undefined)
    throw unsupported(properties.spanOf(javaOnly), `the option '${properties.fullKey(javaOnly)}'`);
  for (const key of WITHOUT_EFFECT) properties.get(key, LATE_TEXT);
  const protocol = properties.get("security.protocol", oneOf("PLAINTEXT", "SSL", "SASL_PLAINTEXT", "SASL_SSL")) ?? "";
  const [tls, sasl] = [readTls(properties), readSasl(properties)];
  return {
    servers: properties.require("bootstrap.servers", LATE_NAME),
    clientId: properties.get("client.id", LATE_TEXT) ?? properties.get("client.id.prefix", LATE_TEXT),
    connectMillis: properties.get("socket.connection.setup.timeout.ms", int32From(1)),
    requestMillis: properties.get("request.timeout.ms", int32From(1)),
    tls: protocol.endsWith("SSL") ? tls : undefined,
    sasl: protocol.startsWith("SASL") ? sasl() : undefined,
  };
}

function readTls(properties: TableOptions): SpecValues {
  const ssl = properties.within("ssl.");
  // What a store holds says how it is read.
  for (const key of ["truststore.type", "keystore.type"]) ssl.get(key, oneOf("JKS", "PKCS12", "PEM"));
  const versions = ssl
    .get("enabled.protocols", TEXT)
    ?.match(/TLSv1\.[23]/g)
    ?.sort();
  if (versions === undefined && ssl.get("enabled.protocols", TEXT) !== undefined)
    throw ssl.invalid("enabled.protocols", "a list that has TLSv1.2 or TLSv1.3");
  return {
    trustStore: ssl.get("truststore.location", LATE_NAME),
    trustStorePassword: ssl.get("truststore.password", LATE_TEXT),
    certificates: ssl.get("truststore.certificates", LATE_NAME),
    keyStore: ssl.get("keystore.location", LATE_NAME),
    keyStorePassword: ssl.get("keystore.password", LATE_TEXT),
    chain: ssl.get("keystore.certificate.chain", LATE_NAME),
    key: ssl.get("keystore.key", LATE_NAME),
    keyPassword: ssl.get("key.password", LATE_TEXT),
    anyHostName: ssl.get("endpoint.identification.algorithm", oneOf("https", "")) === "" || undefined,
    minVersion: versions?.[0],
    maxVersion: versions?.at(-1),
  };
}

function readSasl(properties: TableOptions): () => SpecValues {
  const mechanisms = oneOf("PLAIN", "SCRAM-SHA-256", "SCRAM-SHA-512", "GSSAPI", "OAUTHBEARER", "AWS_MSK_IAM");
  const mechanism = properties.get("sasl.mechanism", mechanisms) ?? "GSSAPI";
  properties.get("sasl.jaas.config", LATE_TEXT);
  return () => {
    if (mechanism !== "PLAIN" && !mechanism.startsWith("SCRAM"))
      throw unsupported(properties.spanOf("sasl.mechanism"), `the SASL mechanism ${mechanism}`);
    return { mechanism, jaas: properties.require("sasl.jaas.config", LATE_TEXT) };
  };
}

export function readConsumer(properties: TableOptions): SpecValues {
  const autoCommitMillis = properties.get("auto.commit.interval.ms", integerFrom(1)) ?? 5000;
  return {
    patienceMillis: properties.get("default.api.timeout.ms", integerFrom(0)),
    group: properties.get("group.id", LATE_NAME),
    keepGroupOffsets: properties.get("commit.offsets.on.checkpoint", BOOLEAN) === false || undefined,
    autoCommitMillis: properties.get("enable.auto.commit", BOOLEAN) ? autoCommitMillis : undefined,
    readUncommitted:
      properties.get("isolation.level", oneOf("read_committed", "read_uncommitted")) === "read_uncommitted" ||
      undefined,
    sessionMillis: properties.get("session.timeout.ms", int32From(1)),
    heartbeatMillis: properties.get("heartbeat.interval.ms", int32From(1)),
    rebalanceMillis: properties.get("max.poll.interval.ms", int32From(1)),
    fetchWaitMillis: properties.get("fetch.max.wait.ms", int32From(0)),
    fetchMinBytes: properties.get("fetch.min.bytes", int32From(0)),
    fetchBytes: properties.get("fetch.max.bytes", int32From(1)),
    partitionBytes: properties.get("max.partition.fetch.bytes", int32From(1)),
  };
}

/** What cannot be done is refused only if the table is written. */
export function readProducer(properties: TableOptions): (transactional: boolean) => SpecValues {
  const compression = properties.get("compression.type", oneOf("none", "gzip", "snappy", "lz4", "zstd"));
  const acks = properties.get("acks", oneOf("all", "-1", "1", "0"));
  const leaderAck = acks === "1" || acks === "0" || undefined;
  const unsequenced = leaderAck ?? (properties.get("enable.idempotence", BOOLEAN) === false || undefined);
  if (leaderAck && properties.get("enable.idempotence", BOOLEAN))
    throw properties.conflict("acks", "enable.idempotence");
  const spec = {
    patienceMillis: properties.get("delivery.timeout.ms", integerFrom(0)),
    metadataMillis: properties.get("metadata.max.age.ms", integerFrom(0)),
    batchBytes: properties.get("batch.size", int32From(0)),
    compression,
    leaderAck,
    unsequenced,
  };
  return (transactional) => {
    if (compression === "zstd")
      throw unsupported(properties.spanOf("compression.type"), "writing Kafka messages with zstd");
    if (transactional && leaderAck) throw properties.invalid("acks", "'all' for 'exactly-once'");
    if (transactional && unsequenced) throw properties.invalid("enable.idempotence", "'true' for 'exactly-once'");
    return spec;
  };
}
