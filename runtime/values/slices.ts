/**
 * V8 makes a slice of this length point into its parent. A shorter one is a copy, which is quick to compare and keeps
 * nothing else alive.
 */
export const SHORTEST_SHARED_SLICE = 13;
