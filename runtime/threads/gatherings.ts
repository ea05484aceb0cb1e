interface Guest {
  readonly copy: number;
  readonly value: unknown;
  resolve(values: readonly unknown[]): void;
  reject(cause: unknown): void;
}

/** Where the copies of a step wait for each other, and each learns what the others have brought. */
export class Gatherings {
  readonly #copies: number;
  readonly #waiting = new Map<string, Guest[]>();
  #cancelled: { readonly cause: unknown } | undefined;

  constructor(copies: number) {
    this.#copies = copies;
  }

  join(topic: string, copy: number, value: unknown): Promise<readonly unknown[]> {
    return new Promise((resolve, reject) => {
      if (this.#cancelled) throw this.#cancelled.cause;
      const guests = [...(this.#waiting.get(topic) ?? []), { copy, value, resolve, reject }];
      this.#waiting.set(topic, guests);
      if (guests.length < this.#copies) return;
      this.#waiting.delete(topic);
      const values = guests.toSorted((a, b) => a.copy - b.copy).map((guest) => guest.value);
      for (const guest of guests) guest.resolve(values);
    });
  }

  /** The job has failed, so the rest may never come. */
  cancel(cause: unknown): void {
    this.#cancelled ??= { cause };
    for (const guest of [...this.#waiting.values()].flat()) guest.reject(cause);
    this.#waiting.clear();
  }
}
