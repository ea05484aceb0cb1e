/**
 * Rounds a watermark down to a multiple of `grain`, unless it is a millisecond short of one. That is when a window with
 * such an end closes, so no such window closes any later.
 */
export function coarseWatermark(time: number, grain: number): number {
  return Math.min(time, Math.floor((time + 1) / grain) * grain);
}
