import { formatMoney } from '../format';

export function RateTable({ quotes }: { quotes: { id: string; service: string; amount: number; currency: string }[] }) {
  return (
    <table>
      <tbody>
        {quotes.map((quote) => (
          <tr key={quote.id}>
            <th scope="row">{quote.service}</th>
            <td>{formatMoney(quote.amount, quote.currency)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
