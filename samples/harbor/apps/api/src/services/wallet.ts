import { appendEntry, balanceOf } from '@harbor/db';
import { HarborError } from '../errors';

export async function reserve(merchantId: string, shipmentId: string, amount: number) {
  if ((await balanceOf(merchantId)) < amount) throw new HarborError('insufficient_funds', 402);
  await appendEntry(merchantId, { kind: 'reservation', shipmentId, amount: -amount });
}
