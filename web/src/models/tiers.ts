import type { UseQueryResult } from '@tanstack/react-query';
import { useList } from '../api/hooks';
import type { ModelTier } from '../api/types';

export const TIERS_PATH = '/model-tiers';

/** What serves each tier. It is empty until a model is set. */
export function useModelTiers(): UseQueryResult<ModelTier[]> {
  return useList(TIERS_PATH);
}
