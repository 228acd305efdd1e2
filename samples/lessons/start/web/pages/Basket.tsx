export function Basket({ items }) {
  return <ul>{items.map(({ id, name }) => <li key={id}>{name}</li>)}</ul>;
}
