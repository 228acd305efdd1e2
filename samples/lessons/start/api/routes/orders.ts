import { skipWeek } from '../services/orders.ts';

export async function skip({ customer, params }) {
  const order = await skipWeek(customer.id, params.orderId);
  return { id: order.id, status: order.status };
}
