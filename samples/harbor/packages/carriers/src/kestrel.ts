import type { Adapter } from './adapter';
import { client } from './http';

const call = client('kestrel');

export const kestrel: Adapter = {
  buyLabel: ({ id, grams }) => call('POST', '/v3/consignments', { reference: id, kg: Math.ceil(grams / 100) / 10 }),
  findLabel: (id) => call('GET', `/v3/consignments/by-reference/${id}`),
  voidLabel: (number) => call('DELETE', `/v3/consignments/${number}`),
};
