export function addToGroup<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) addToGroup(groups, keyOf(item), item);
  return groups;
}

/** `flat` for a few long lists, on which it is many times faster. */
export function concat<Item>(lists: readonly (readonly Item[])[]): Item[] {
  return ([] as Item[]).concat(...lists);
}

/** How often each item occurs, in the order of first occurrence. */
export function tally<Item>(items: Iterable<Item>): Map<Item, number> {
  const counts = new Map<Item, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return counts;
}

type List<Item> = ArrayLike<Item> & { every(test: (item: Item, index: number) => boolean): boolean };

export function sameItems<Item>(a: List<Item>, b: List<Item>): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}

/** A test for texts that hold every word of a search, in any order and any case. */
export function matcherFor(search: string): (text: string) => boolean {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  return (text) => {
    const lower = text.toLowerCase();
    return words.every((word) => lower.includes(word));
  };
}

/** The first of `count` positions that is not too early. */
export function bisect(count: number, isTooEarly: (position: number) => boolean): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (isTooEarly(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}
