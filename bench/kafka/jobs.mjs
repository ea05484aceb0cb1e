// The benchmark's scripts. The broker's address and the topics' names come from the environment.
const topic = (name, options = "") =>
  `WITH ('connector' = 'kafka', 'topic' = '\${${name}}', 'properties.bootstrap.servers' = '\${KAFKA}',
    'format' = 'json', 'scan.startup.mode' = 'earliest-offset' ${options})`;

const VIEW = "id BIGINT, visitor INT, url STRING, agent STRING, millis INT, sent DOUBLE";
const ENDS = ", 'scan.bounded.mode' = 'latest-offset'";

/** The job that is measured. It parses every message, changes a few columns, and writes nine in ten. */
const clean = (source) => `
  CREATE TABLE views (${VIEW}) ${topic("INPUT", `, 'properties.client.id' = '\${COPY}' ${source}`)};
  CREATE TABLE cleaned (id BIGINT, visitor INT, url STRING, browser STRING, slow BOOLEAN, sent DOUBLE) ${topic("OUTPUT")};
  INSERT INTO cleaned SELECT id, visitor, LOWER(url), SUBSTRING(agent, 1, 7), millis > 800, sent FROM views WHERE MOD(id, 10) > 0;`;

export const scripts = (messages) => ({
  bounded: clean(ENDS),
  endless: clean(""),
  load: `
    CREATE TABLE numbers (n INT NOT NULL) WITH ('connector' = 'datagen', 'rows-per-second' = '1000000000',
      'fields.n.kind' = 'sequence', 'fields.n.start' = '1', 'fields.n.end' = '${messages}');
    CREATE TABLE views (${VIEW}) ${topic("INPUT")};
    INSERT INTO views SELECT n, MOD(n * 31, 100003), 'https://example.com/Items/' || CAST(MOD(n, 9973) AS STRING),
      'Mozilla/5.0 (X11; Linux x86_64)', MOD(n, 997), 0 FROM numbers;`,
  count: `
    SET 'execution.runtime-mode' = 'batch';
    CREATE TABLE cleaned (id BIGINT) ${topic("OUTPUT", ENDS)};
    SELECT COUNT(*) FROM cleaned;`,
  // A job that can end fills its buffers before it writes, so this one is made endless.
  feed: `
    CREATE TABLE lines (${VIEW}) WITH ('connector' = 'filesystem', 'path' = '-', 'format' = 'json', 'source.monitor-interval' = '1 h');
    CREATE TABLE views (${VIEW}) ${topic("INPUT")};
    INSERT INTO views SELECT * FROM lines;`,
  probe: `
    CREATE TABLE cleaned (id BIGINT, sent DOUBLE) ${topic("OUTPUT")};
    SELECT sent FROM cleaned WHERE MOD(id, 10) > 0;`,
});

/** How many of the ids from 1 to `messages` the job keeps. */
export const kept = (messages) => messages - Math.floor(messages / 10);

export const view = (id, sent) =>
  `{"id":${id},"visitor":${id % 100003},"url":"https://example.com/Items/${id % 9973}","agent":"Mozilla/5.0 (X11; Linux x86_64)","millis":${id % 997},"sent":${sent}}\n`;
