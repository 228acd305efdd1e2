import { loadDelivery, signedHeaders } from '@harbor/db';

export async function sendWebhook({ deliveryId }: { deliveryId: string }) {
  const { url, body } = await loadDelivery(deliveryId);
  const headers = await signedHeaders(deliveryId);
  const reply = await fetch(url, { method: 'POST', body, headers, signal: AbortSignal.timeout(5000) });
  if (!reply.ok) throw new Error(`webhook answered ${reply.status}`);
}
