import { rateCardsFor } from '@harbor/db';
import { price } from '@harbor/rates';
import type { FastifyInstance } from 'fastify';

export async function quotes(app: FastifyInstance) {
  app.post('/quotes', async (request) => {
    const cards = await rateCardsFor(request.merchant.id);
    return { data: cards.map((card) => price(card, request.body.parcel, request.body.zone)) };
  });
}
