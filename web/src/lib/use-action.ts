import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { refresh } from '../api/query-client';
import { toast } from '../ui/toasts';

interface ActionOptions {
  /** Read again afterwards, after a refusal too: that often means somebody else was quicker. */
  refreshes?: string[];
  done?: string;
  /** Writes with the same name take turns, as they must when each reads a list and writes it back. */
  queue?: string;
}

/** A write set off by one control, with its refusal shown as a toast. */
export function useAction<Input = void>(
  write: (input: Input) => Promise<unknown>,
  { refreshes = [], done, queue }: ActionOptions = {},
): UseMutationResult<unknown, Error, Input> {
  return useMutation({
    mutationFn: write,
    scope: queue ? { id: queue } : undefined,
    onSuccess: () => done && toast(done),
    onError: (error) => toast(error.message, 'error'),
    onSettled: () => refresh(...refreshes),
  });
}
