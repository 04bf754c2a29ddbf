/** The few items that score highest, with no two of one key. Of equals, the earlier stays ahead. */
export class Ranking<Item> {
  readonly items: Item[] = [];

  constructor(
    private readonly most: number,
    private readonly scoreOf: (item: Item) => number,
    private readonly keyOf: (item: Item) => string,
  ) {}

  add(item: Item): void {
    const { items, most, scoreOf, keyOf } = this;
    const rank = items.findLastIndex((other) => scoreOf(other) >= scoreOf(item)) + 1;
    if (rank >= most) return;
    const key = keyOf(item), same = items.findIndex((other) => keyOf(other) === key);
    if (same >= 0 && same < rank) return;
    if (same >= 0) items.splice(same, 1);
    items.splice(rank, 0, item);
    items.splice(most);
  }
}
