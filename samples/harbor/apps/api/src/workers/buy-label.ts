import { adapters } from '@harbor/carriers';
import { loadShipment, markReady } from '@harbor/db';

export async function buyLabel({ shipmentId }: { shipmentId: string }) {
  const shipment = await loadShipment(shipmentId);
  if (shipment.status !== 'pending') return;
  const carrier = adapters[shipment.carrier];
  const label = (await carrier.findLabel(shipment.id)) ?? (await carrier.buyLabel(shipment));
  await markReady(shipment.id, label);
}
