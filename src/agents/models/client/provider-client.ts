import { IncomingMessage } from 'node:http';
import { Injectable } from '@nestjs/common';
import { FirstOrganisation } from '../../../people/identity/first-organisation.js';
import { distinct } from '../../../platform/collections.js';
import { Database } from '../../../platform/database/database.js';
import { ApiError } from '../../../platform/errors.js';
import { readUpTo, secondsAsked } from '../../../platform/outside/connections.js';
import { OutsideClient } from '../../../platform/outside/outside-client.js';
import { ServiceSecrets } from '../../../platform/outside/service-secrets.js';
import { withoutSecrets } from '../../../platform/outside/without-secrets.js';
import { ModelProvider } from '../providers/provider.entity.js';
import { ModelFailure, providerFault } from './model-failure.js';
import { failureOf, objectIn, parseObject, textIn } from './provider-words.js';

const LIST_TIMEOUT_SECONDS = 15;
const MOST_ERROR_BYTES = 64 * 1024;
const MOST_BODY_BYTES = 16 * 1024 * 1024;
/** A shorter key is a stand-in such as `ollama`, which an honest answer may well contain. */
const SHORTEST_REAL_KEY = 20;

/** One provider, with its key opened. */
export interface ProviderLine {
  apiKey: string | null;
  /** Takes the key out of an answer that repeats it. */
  hide: (text: string) => string;
  /** A POST if there is a body. Gives the response to a success, and throws `NoAnswer` or a `ModelFailure`. */
  send: (path: string, signal: AbortSignal, body?: string) => Promise<IncomingMessage>;
}

export async function readWhole(response: IncomingMessage): Promise<string> {
  const body = await readUpTo(response, MOST_BODY_BYTES).catch(() => {
    throw providerFault('broke off its answer');
  });
  if (!body) throw providerFault('sent an answer of more than 16 MiB', 'lasting');
  return body.toString();
}

async function refusalOf(response: IncomingMessage, apiKey: string | null): Promise<ModelFailure> {
  const text = String(await readUpTo(response, MOST_ERROR_BYTES).catch(() => ''));
  // Gemini wraps its error in a list.
  const body = parseObject(text.trim().replace(/^\[(.*)\]$/s, '$1')) ?? {};
  const retryAfterSeconds = secondsAsked(response.headers['retry-after']);
  return failureOf({ status: response.statusCode, body, retryAfterSeconds }, apiKey);
}

/** HTTP to model providers. Anything that costs money goes through `ModelClient`. */
@Injectable()
export class ProviderClient {
  constructor(
    private readonly database: Database,
    private readonly outside: OutsideClient,
    private readonly secrets: ServiceSecrets,
    private readonly firstOrganisation: FirstOrganisation,
  ) {}

  async lineTo(
    provider: Pick<ModelProvider, 'organisationId' | 'baseUrl' | 'apiKey'>,
  ): Promise<ProviderLine> {
    const reach = await this.firstOrganisation.reachOf(this.database, provider.organisationId);
    const apiKey = this.secrets.open(provider.apiKey);
    const headers = {
      'user-agent': 'Botyard',
      'content-type': 'application/json',
      ...(apiKey && { authorization: `Bearer ${apiKey}` }),
      // Anthropic lists its models only to its own headers.
      ...(apiKey &&
        provider.baseUrl.startsWith('https://api.anthropic.com/') && {
          'x-api-key': apiKey,
          'anthropic-version': '2023-06-01',
        }),
    };
    const hidden = apiKey && apiKey.length >= SHORTEST_REAL_KEY ? [apiKey] : [];
    return {
      apiKey,
      hide: (text) => withoutSecrets(text, hidden),
      send: async (path, signal, body) => {
        const request = { method: body ? 'POST' : 'GET', headers, body, signal };
        const response = await this.outside.send(reach, new URL(provider.baseUrl + path), request);
        if (Math.floor((response.statusCode ?? 0) / 100) !== 2) throw await refusalOf(response, apiKey);
        return response;
      },
    };
  }

  /** The names of a provider's models. Every failure is a 502, whatever the provider's own status. */
  async listModels(provider: ModelProvider): Promise<string[]> {
    const line = await this.lineTo(provider);
    const signal = AbortSignal.timeout(LIST_TIMEOUT_SECONDS * 1000);
    try {
      const list = parseObject(line.hide(await readWhole(await line.send('/models', signal))));
      // Ollama has `null` here until a model is pulled.
      const models = list?.data === null ? [] : list?.data;
      if (!Array.isArray(models)) throw providerFault('sent no list of models. A base URL often ends in /v1');
      return distinct(models.map((model) => textIn(objectIn(model).id) || null));
    } catch (error) {
      if (signal.aborted) throw providerFault(`did not answer within ${LIST_TIMEOUT_SECONDS} seconds`);
      throw error instanceof ModelFailure ? new ApiError('upstream_error', error.message) : error;
    }
  }
}
