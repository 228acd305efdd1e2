import type { Adapter } from './adapter';
import { client } from './http';

const call = client('nordpost');

export const nordpost: Adapter = {
  buyLabel: ({ id, grams }) => call('PUT', `/items/${id}`, { weight: grams }),
  findLabel: (id) => call('GET', `/items/${id}`),
  voidLabel: (number) => call('POST', '/cancellations', { number }),
};
