/** Generic reads. A query's key starts with its API path, which is all that `refresh` needs to know. */
import {
  useInfiniteQuery,
  useQuery,
  type UseInfiniteQueryResult,
  type UseQueryOptions,
  type UseQueryResult,
} from '@tanstack/react-query';
import { api, collect, type Params } from './client';
import type { Page } from './types';

type Options<Result> = Omit<UseQueryOptions<Result>, 'queryKey' | 'queryFn'>;

/** For data whose every change is announced on the stream. */
export const KEPT_FRESH_BY_STREAM = { staleTime: Infinity };

export function useResource<Result>(path: string, options: Options<Result> = {}): UseQueryResult<Result> {
  return useQuery({ queryKey: [path], queryFn: () => api.get<Result>(path), ...options });
}

export function useList<Item>(path: string, options: Options<Item[]> = {}): UseQueryResult<Item[]> {
  return useQuery({ queryKey: [path], queryFn: () => collect<Item>(path), ...options });
}

export type Log<Item> = UseInfiniteQueryResult<Item[]>;

/** A list that grows without end, read a page at a time. */
export function useLog<Item>(path: string, params: Params = {}, refetchInterval?: number): Log<Item> {
  return useInfiniteQuery({
    queryKey: [path, 'log', params],
    queryFn: ({ pageParam }) => api.get<Page<Item>>(path, { ...params, cursor: pageParam }),
    initialPageParam: null as string | null,
    getNextPageParam: (page) => page.nextCursor,
    select: ({ pages }) => pages.flatMap((page) => page.data),
    refetchInterval,
  });
}
