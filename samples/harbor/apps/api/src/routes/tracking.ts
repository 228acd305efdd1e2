import { eventsFor } from '@harbor/db';
import type { FastifyInstance } from 'fastify';

export async function tracking(app: FastifyInstance) {
  app.get('/parcels/:id/events', (request) => eventsFor(request.merchant.id, request.params.id));
}
