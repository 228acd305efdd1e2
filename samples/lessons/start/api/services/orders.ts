export async function skipWeek(customerId: string, orderId: string) {
  return { id: orderId, customerId, status: 'skipped' };
}
