export { HashTable } from "./hash-table.ts";
export { Heap } from "./heap.ts";
export { IntegerMarks } from "./integer-marks.ts";
export type { Comparator, KeyType } from "./key-type.ts";
export { keyedState, type KeyedState } from "./keyed-state.ts";
export { OrderedBag } from "./ordered-bag.ts";
export { retainText } from "./retain.ts";
export { SortedCounts } from "./sorted-counts.ts";
export { SortedList } from "./sorted-list.ts";
