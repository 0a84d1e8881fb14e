// Revision 2025-03-26 obliges a server to take JSON-RPC batches, and 2025-06-18 took them out again.
import {
  isJSONRPCRequest,
  isLegacyRequest,
  JSONRPCRequest,
  ProtocolErrorCode,
} from '@modelcontextprotocol/server';
import { ApiError } from '../../platform/errors.js';
import { Log } from '../../platform/log.js';

const LAST_REVISION = '2025-03-26';
const MOST_MESSAGES = 100;
/** The first of the codes that JSON-RPC leaves to a server. */
const REFUSED = -32000;

/** A batch's requests. With no session, its notifications and responses are about nothing. */
export async function requestsIn(head: Request, batch: unknown[]): Promise<JSONRPCRequest[]> {
  const refusal = (message: string): ApiError => new ApiError('invalid_request', message);
  // Clients name their revision in this header only since 2025-06-18.
  if ((head.headers.get('mcp-protocol-version') ?? LAST_REVISION) > LAST_REVISION)
    throw refusal(`MCP has no batches after revision ${LAST_REVISION}. Send one message in each request.`);
  if (batch.length > MOST_MESSAGES || !(await isLegacyRequest(head, batch)))
    throw refusal(`A batch must hold 1 to ${MOST_MESSAGES} JSON-RPC messages of revision ${LAST_REVISION}.`);
  const requests = batch.filter(isJSONRPCRequest);
  if (requests.some(({ method }) => method === 'initialize')) throw refusal('Send initialize by itself.');
  return requests;
}

/**
 * The JSON array of the replies. The SDK would run all requests at once, and hold every reply until the last. Here each
 * waits for the one before, so sends keep their order, and one that fails hides none that was carried out.
 */
export async function* repliesTo(
  requests: JSONRPCRequest[],
  respond: (request: JSONRPCRequest, index: number) => Promise<Response>,
  log: Log,
): AsyncIterable<string> {
  for (const [index, request] of requests.entries()) {
    const failed = (error: unknown): string => JSON.stringify({ jsonrpc: '2.0', id: request.id, error });
    const reply = await respond(request, index).then(
      async (response) =>
        response.ok ? response.text() : failed(((await response.json()) as { error: unknown }).error),
      (error: unknown) => {
        if (error instanceof ApiError)
          return failed({ code: REFUSED, message: `${error.code}: ${error.message}` });
        log.error('A request in an MCP batch failed', error);
        return failed({
          code: ProtocolErrorCode.InternalError,
          message: 'Something went wrong on the server.',
        });
      },
    );
    yield `${index === 0 ? '[' : ','}${reply}`;
  }
  yield ']';
}
