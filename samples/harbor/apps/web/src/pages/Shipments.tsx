import { StatusBadge } from '../components/StatusBadge';
import { useShipments } from '../hooks/use-shipments';

export function Shipments({ status }: { status?: string }) {
  const { data = [] } = useShipments(status);
  return (
    <ul>
      {data.map((shipment) => (
        <li key={shipment.id}>
          {shipment.reference} <StatusBadge status={shipment.status} />
        </li>
      ))}
    </ul>
  );
}
