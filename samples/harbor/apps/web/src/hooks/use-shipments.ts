import { useQuery } from '@tanstack/react-query';
import { api } from '../generated/client';

export function useShipments(status?: string) {
  return useQuery({ queryKey: ['shipments', { status }], queryFn: () => api.listShipments({ status }) });
}
