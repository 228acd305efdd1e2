/** Works out the value for each key once. */
export function memoize<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const values = new Map<Key, Value>();
  return (key) => {
    let value = values.get(key);
    if (value === undefined && !values.has(key)) values.set(key, (value = make(key)));
    return value as Value;
  };
}

interface Branch<Item, Value> {
  next?: Map<Item, Branch<Item, Value>>;
  value?: Value;
}

/** The same for lists, which are equal when they hold the same things in the same order. */
export function memoizeByItems<Item, Value extends object>(
  make: (items: readonly Item[]) => Value,
): (items: readonly Item[]) => Value {
  const root: Branch<Item, Value> = {};
  return (items) => {
    let branch = root;
    for (const item of items) {
      let next = (branch.next ??= new Map()).get(item);
      if (!next) branch.next.set(item, (next = {}));
      branch = next;
    }
    return (branch.value ??= make(items));
  };
}
