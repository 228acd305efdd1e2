import Fastify from 'fastify';
import { quotes } from './routes/quotes';
import { shipments } from './routes/shipments';
import { tracking } from './routes/tracking';

const app = Fastify({ logger: true });
for (const routes of [quotes, shipments, tracking]) app.register(routes, { prefix: '/v1' });
await app.listen({ port: 4000 });
