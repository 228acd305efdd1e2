type List<Item> = ArrayLike<Item> & { every(test: (item: Item, index: number) => boolean): boolean };

export function sameItems<Item>(a: List<Item>, b: List<Item>): boolean {
  return a.length === b.length && a.every((item, index) => item === b[index]);
}
