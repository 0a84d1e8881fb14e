import { api } from '../../api/client';
import { Shelf, useShelf } from '../../lib/shelf';

/** A press, a command or a submitted modal, from when it is sent until its answer is dismissed. */
export interface Request {
  interactionId: string;
  placeId: string;
  botName: string;
}

/** For this tab alone, or a modal would open in every window. */
const requests = new Shelf<Request>('request', sessionStorage);

export async function askBot(
  path: string,
  body: object,
  { placeId, botName }: Omit<Request, 'interactionId'>,
): Promise<void> {
  const { id } = await api.post<{ id: string }>(path, body);
  requests.set(id, { interactionId: id, placeId, botName });
}

export function dismiss({ interactionId }: Request): void {
  requests.remove(interactionId);
}

/** Newest first. */
export function useRequests(placeId: string): Request[] {
  return useShelf(requests)
    .filter((request) => request.placeId === placeId)
    .sort((a, b) => (a.interactionId < b.interactionId ? 1 : -1));
}
