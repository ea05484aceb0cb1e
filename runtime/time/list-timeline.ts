import type { OperatorContext } from "../job/operator.ts";
import type { LogSpec } from "./timeline-log.ts";
import { Contents, Timeline } from "./timeline.ts";

class ItemList<Item> extends Contents<Item> {
  items: Item[] = [];
  /** How many of them a checkpoint has. */
  #saved = 0;

  get size(): number {
    return this.items.length;
  }

  restore(items: Item[]): void {
    this.items = items;
    this.#saved = items.length;
  }

  save(whole: boolean, visit: (item: Item) => void): void {
    for (const item of whole ? this.items : this.items.slice(this.#saved)) visit(item);
    this.#saved = this.items.length;
  }
}

/** For each time, items that never change, in the order in which they came. An item is stored just once. */
export class ListTimeline<Item> extends Timeline<Item, ItemList<Item>> {
  /** There may be too many times to add their lists up whenever this is asked for. */
  #size = super.size;

  constructor(context: OperatorContext, spec: LogSpec<Item>) {
    super(context, { ...spec, create: (time) => new ItemList(time) });
  }

  override get size(): number {
    return this.#size;
  }

  push(time: number, item: Item): void {
    const list = this.open(time);
    // A first push would reserve room for 17, and many times have one item.
    if (list.items.length === 0) list.items = [item];
    else list.items.push(item);
    this.#size++;
  }

  takeItems(time: number): Item[] {
    const items = this.take(time)?.items ?? [];
    this.#size -= items.length;
    return items;
  }
}
