// How to set embedded Flink up for many jobs over tiny tables.

/** Nearly all the time goes to planning, and to loading classes that run once. */
export const SMALL_JOB_FLAGS = [
  "-XX:TieredStopAtLevel=1",
  "-XX:ReservedCodeCacheSize=400m",
  "-XX:MetaspaceSize=512m",
  "-XX:+UseSerialGC",
  "-Xmx3g",
  "-Xmn1g",
  "-XX:+UnlockDiagnosticVMOptions",
  "-XX:-BytecodeVerificationRemote",
];

export const SMALL_JOB_CONFIG = {
  "parallelism.default": "1",
  "table.exec.resource.default-parallelism": "1",
  "restart-strategy.type": "none",
  "taskmanager.memory.network.min": "8m",
  "taskmanager.memory.network.max": "8m",
  "taskmanager.memory.segment-size": "4kb",
  "taskmanager.memory.managed.size": "1g",
  "taskmanager.network.sort-shuffle.min-buffers": "16",
};
