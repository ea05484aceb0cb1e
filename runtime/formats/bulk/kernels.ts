// The kernels of a thread. They keep nothing between calls, so all readers share them, and one memory.
import { assembleKernel, CELL_BYTES, type Kernel, type KernelPlan } from "./kernel.ts";
import { INPUT_BYTES, OUTPUT, OUTPUT_END, PAGE_BYTES } from "./memory.ts";
import { LINE_FEED } from "./scanning.ts";

const MAX_KERNELS = 64;
/** Once there are that many, this much input must go without before they are all dropped for new ones. */
const BYTES_TO_RENEW = 1024 * 1024 * 1024;

interface Memory {
  readonly buffer: ArrayBuffer;
}

declare const WebAssembly: {
  readonly Memory: new (limits: { initial: number; maximum: number }) => Memory;
  readonly Module: new (binary: Uint8Array) => object;
  readonly Instance: new (module: object, imports: { host: { memory: Memory } }) => { exports: { run: Kernel } };
  validate(binary: Uint8Array): boolean;
};

class Kernels {
  readonly #memory: Memory;
  readonly #bytes: Uint8Array;
  readonly #cells: Int32Array;
  readonly #bySignature = new Map<string, Kernel | undefined>();
  #bytesMissed = 0;

  constructor() {
    const pages = Math.ceil(OUTPUT_END / PAGE_BYTES);
    this.#memory = new WebAssembly.Memory({ initial: pages, maximum: pages });
    this.#bytes = new Uint8Array(this.#memory.buffer);
    this.#cells = new Int32Array(this.#memory.buffer);
  }

  scan(plan: KernelPlan, bytes: Uint8Array, start: number, end: number): Int32Array | undefined {
    const kernel = this.#bySignature.get(plan.signature) ?? this.#load(plan, end - start);
    if (kernel === undefined) return undefined;
    this.#bytes.set(bytes.subarray(start, end), start);
    this.#bytes[end] = LINE_FEED;
    return this.#cells.subarray(OUTPUT / CELL_BYTES, kernel(start, end) / CELL_BYTES);
  }

  #load(plan: KernelPlan, waitingBytes: number): Kernel | undefined {
    const kernels = this.#bySignature;
    if (kernels.has(plan.signature)) return undefined;
    if (kernels.size === MAX_KERNELS) {
      if ((this.#bytesMissed += waitingBytes) < BYTES_TO_RENEW) return undefined;
      this.#bytesMissed = 0;
      kernels.clear();
    }
    const binary = assembleKernel(plan);
    // On a processor without SIMD, no kernel is valid.
    const kernel = WebAssembly.validate(binary)
      ? new WebAssembly.Instance(new WebAssembly.Module(binary), { host: { memory: this.#memory } }).exports.run
      : undefined;
    kernels.set(plan.signature, kernel);
    return kernel;
  }
}

/** `null` where WebAssembly is turned off or cannot be used, as when the limit on address space leaves it no room. */
let kernels: Kernels | null | undefined;

function openKernels(): Kernels | null {
  // Its memory is little-endian on every processor, and a typed array is not.
  const isLittleEndian = new Uint8Array(Int32Array.of(1).buffer)[0] === 1;
  try {
    return "WebAssembly" in globalThis && isLittleEndian ? new Kernels() : null;
  } catch (failure) {
    if (failure instanceof RangeError) return null;
    throw failure;
  }
}

/** The records of as many whole lines as fit, good until the next call. `undefined` if there is no kernel for them. */
export function scanLines(plan: KernelPlan, bytes: Uint8Array, start: number, end: number): Int32Array | undefined {
  if (kernels === undefined) kernels = openKernels();
  return end <= INPUT_BYTES ? kernels?.scan(plan, bytes, start, end) : undefined;
}
