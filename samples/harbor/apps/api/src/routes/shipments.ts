import { createShipment, listShipments } from '@harbor/db';
import type { FastifyInstance } from 'fastify';
import { reserve } from '../services/wallet';

export async function shipments(app: FastifyInstance) {
  app.get('/shipments', (request) => listShipments(request.merchant.id, request.query.cursor));

  app.post('/shipments', async (request, reply) => {
    const shipment = await createShipment(request.merchant.id, request.body, request.headers['idempotency-key']);
    await reserve(request.merchant.id, shipment.id, shipment.price);
    await app.queues.labels.send({ shipmentId: shipment.id });
    return reply.code(202).send(shipment);
  });
}
