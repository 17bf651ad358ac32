const EXAMPLES = 5;

/** How often each rule was broken, with the first few cases. */
export class Findings {
  readonly byRule = new Map<string, { count: number; examples: string[] }>();

  add(rule: string, ...words: (string | number)[]): void {
    const found = this.byRule.get(rule) ?? { count: 0, examples: [] };
    this.byRule.set(rule, found);
    if (++found.count <= EXAMPLES) found.examples.push(words.join(" "));
  }
}

/** A number for each write or event, in four bytes. Zero means none. */
export class Column {
  private cells = new Uint32Array(1024);

  get(index: number): number {
    return this.cells[index] ?? 0;
  }

  set(index: number, value: number): void {
    if (index >= this.cells.length) {
      const larger = new Uint32Array(2 * index);
      larger.set(this.cells);
      this.cells = larger;
    }
    this.cells[index] = value;
  }
}

export function entryOf<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value): Value {
  const value = map.get(key) ?? make();
  map.set(key, value);
  return value;
}

export function countIn(counts: Record<string, number>, key: string): void {
  counts[key] = (counts[key] ?? 0) + 1;
}
