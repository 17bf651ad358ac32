import { createHash } from "node:crypto";

/** A stream of its own for each actor, so that one's timing never changes another's choices. */
export class Random {
  private state: number;

  constructor(seed: number, actor: string) {
    this.state = createHash("sha256")
      .update(JSON.stringify([seed, actor]))
      .digest()
      .readInt32BE();
  }

  /** From `least` up to, but without, `most`. */
  between(least: number, most: number): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return least + (((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32) * (most - least);
  }

  chance(probability: number): boolean {
    return this.between(0, 1) < probability;
  }

  pick<T>(items: readonly T[]): T {
    const item = items[Math.floor(this.between(0, items.length))];
    if (item === undefined) throw new Error("there is nothing to pick from");
    return item;
  }

  shuffled<T>(items: readonly T[]): T[] {
    return items
      .map((item) => ({ item, key: this.between(0, 1) }))
      .sort((a, b) => a.key - b.key)
      .map(({ item }) => item);
  }
}
