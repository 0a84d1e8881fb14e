import type { UseQueryResult } from '@tanstack/react-query';
import { useList } from '../api/hooks';

export const PROVIDERS_PATH = '/admin/model-providers';

export const modelsPath = (providerId: string): string => `${PROVIDERS_PATH}/${providerId}/models`;

/** The provider's own list, which is also the connection test. It is asked again only on request. */
export function useProviderModels(providerId: string): UseQueryResult<{ id: string }[]> {
  return useList(modelsPath(providerId), { retry: false, staleTime: Infinity, refetchOnWindowFocus: false });
}
