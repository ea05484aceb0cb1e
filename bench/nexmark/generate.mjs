// Writes a seeded Nexmark auction stream as JSON lines or CSV: 2% people, 6% auctions, 92% bids, 10,000 events a second.
import { closeSync, mkdirSync, openSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";

const START = Date.UTC(2025, 0, 1, 7, 58);
const STATES = ["AZ", "CA", "ID", "OR", "WA", "WY"];
const CITIES = ["Phoenix", "Los Angeles", "San José", "Boise", "Portland", "Bend", "Seattle", "Cheyenne"];
const HOT_CHANNELS = ["Google", "Facebook", "Baidu", "Apple"];
/** No value has a comma or a quote in it. */
const SPELLINGS = { json: JSON.stringify, csv: (row) => Object.values(row).join(",") };

export function generate(dir, { events, parts, seed = 1, format = "json" }) {
  let state = seed * 2654435761;
  const random = () => ((state = (Math.imul(state, 1664525) + 1013904223) | 0) >>> 0) / 2 ** 32;
  const below = (limit) => Math.floor(random() * limit);
  const pick = (choices) => choices[below(choices.length)];
  const letters = Array.from({ length: 1 << 16 }, () => String.fromCharCode(97 + below(26))).join("");
  const text = (length) => letters.substr(below(60_000), Math.round(length * (0.8 + 0.4 * random())));
  const price = () => Math.round(10 ** (random() * 6) * 100);
  const stamp = (millis) => new Date(millis).toISOString().slice(0, 23).replace("T", " ");
  const recent = (count, window) => count - 1 - below(Math.min(count, window));
  const hot = (count) => Math.floor((count - 1) / 100) * 100;
  const url = () => `https://shop.example/${text(5)}/${text(5)}/${text(5)}/item.htm?query=1`;
  const hotChannels = HOT_CHANNELS.map((name) => [name, url()]);
  const channels = Array.from({ length: 10_000 }, (_, i) => [
    `channel-${i}`,
    url() + (below(10) ? `&channel_id=${below(2 ** 31)}` : ""),
  ]);

  const tables = Object.fromEntries(
    ["person", "auction", "bid"].map((name) => [name, openTable(join(dir, name), parts, format)]),
  );
  let [people, auctions] = [0, 0];
  for (let i = 0; i < events; i++) {
    // One event in ten is up to three seconds late, which the four-second watermark delay covers.
    const millis = START + Math.floor(i / 10) - (below(10) ? 0 : below(3000));
    const ts = stamp(millis);
    if (i % 50 === 0) {
      const [name, email, card] = [`${text(5)} ${text(7)}`, `${text(7)}@${text(5)}.example`, String(below(1e15))];
      tables.person.write({
        id: 1000 + people++,
        name,
        email,
        card,
        city: pick(CITIES),
        state: pick(STATES),
        ts,
        extra: text(130),
      });
    } else if (i % 50 < 4) {
      const [seller, opening] = [1000 + (below(4) ? hot(people) : recent(people, 1000)), price()];
      const item = {
        id: 1000 + auctions++,
        item: text(12),
        description: text(50),
        opening,
        reserve: opening + price(),
      };
      tables.auction.write({
        ...item,
        ts,
        expires: stamp(millis + 1 + below(4000)),
        seller,
        category: 10 + below(5),
        extra: text(380),
      });
    } else {
      const auction = 1000 + (below(2) ? hot(auctions) : recent(auctions, 100));
      const bidder = 1000 + (below(4) ? hot(people) + 1 : recent(people, 1000));
      const [channel, link] = pick(below(2) ? hotChannels : channels);
      tables.bid.write({ auction, bidder, price: price(), channel, url: link, ts, extra: text(68) });
    }
  }
  Object.values(tables).forEach((table) => table.close());
  writeFileSync(join(dir, "labels.csv"), Array.from({ length: 10_000 }, (_, i) => `${i},label-${i}\n`).join(""));
}

/** Deals rows in turn to `parts` files, the way a producer spreads them over a topic's partitions. */
function openTable(dir, parts, format) {
  mkdirSync(dir, { recursive: true });
  const files = Array.from({ length: parts }, (_, i) => ({
    fd: openSync(join(dir, `part-${i}.${format}`), "w"),
    pending: "",
  }));
  const flush = (file) => (writeSync(file.fd, file.pending), (file.pending = ""));
  let rows = 0;
  return {
    write(row) {
      const file = files[rows++ % parts];
      file.pending += SPELLINGS[format](row) + "\n";
      if (file.pending.length > 1 << 20) flush(file);
    },
    close: () => files.forEach((file) => (flush(file), closeSync(file.fd))),
  };
}
