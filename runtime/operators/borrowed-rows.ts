/** Each row may keep a window of the input alive, so this bounds them to some tens of megabytes. */
const MOST_BORROWED = 512;

export interface Borrower {
  /** Whether its row still points into the input. */
  borrowing: boolean;
}

/**
 * Puts off copying the text of rows that enter state. A row that is soon replaced, as a busy key's is, is then never
 * copied, which costs more than all else that a Top-1 does.
 */
export class BorrowedRows<Entry extends Borrower> {
  private readonly retain: (entry: Entry) => void;
  private readonly entries: Entry[] = [];

  constructor(retain: (entry: Entry) => void) {
    this.retain = retain;
  }

  /** After the entry has been given a row that is not retained. */
  note(entry: Entry): void {
    if (entry.borrowing) return;
    entry.borrowing = true;
    if (this.entries.push(entry) === MOST_BORROWED) this.retainAll();
  }

  retainAll(): void {
    for (let entry = this.entries.pop(); entry !== undefined; entry = this.entries.pop()) {
      entry.borrowing = false;
      this.retain(entry);
    }
  }
}
