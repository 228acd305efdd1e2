import { and, desc, eq, sql } from 'drizzle-orm';
import { db } from './client';
import { shipments } from './schema';

export function listShipments(merchantId: string, cursor?: { createdAt: Date; id: string }) {
  const before = cursor && sql`(created_at, id) < (${cursor.createdAt}, ${cursor.id})`;
  return db
    .select()
    .from(shipments)
    .where(and(eq(shipments.merchantId, merchantId), before))
    .orderBy(desc(shipments.createdAt), desc(shipments.id))
    .limit(50);
}
