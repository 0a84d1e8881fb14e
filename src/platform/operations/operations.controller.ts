import { Get, Req, Res } from '@nestjs/common';
import { ApiExcludeEndpoint } from '@nestjs/swagger';
import type { Request, Response } from 'express';
import { Settings } from '../config/settings.js';
import { Database } from '../database/database.js';
import { ApiError, notFound } from '../errors.js';
import { PublicController } from '../http/access.js';
import { Ok } from '../http/dialect.js';
import { Endpoint } from '../http/endpoint.js';
import { Log } from '../log.js';
import { bearerToken, hashCredential } from '../secrets/credentials.js';
import { RateLimiter } from '../throttling/rate-limiter.js';
import { WindowStore } from '../throttling/window-store.js';
import { Metrics } from './metrics.js';

@PublicController('', 'Operations')
export class OperationsController {
  constructor(
    private readonly database: Database,
    private readonly windows: WindowStore,
    private readonly limiter: RateLimiter,
    private readonly metrics: Metrics,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  @Get('healthz')
  @Endpoint({ summary: 'Whether the process is alive', returns: Ok })
  alive(): Ok {
    return { ok: true };
  }

  @Get('readyz')
  @Endpoint({
    summary: 'Whether the node can serve',
    returns: Ok,
    errors: { 503: 'A store is out of reach.' },
  })
  async ready(): Promise<Ok> {
    await this.database.pool.query('SELECT').catch((cause: unknown) => {
      this.log.warn('The database is unavailable', cause);
      throw new ApiError('unavailable', 'The database is unavailable.');
    });
    if (!this.windows.isReady()) throw new ApiError('unavailable', 'The rate limit store is unavailable.');
    return { ok: true };
  }

  @Get('metrics')
  @ApiExcludeEndpoint()
  async scrape(@Req() request: Request, @Res() response: Response): Promise<void> {
    const { metricsToken } = this.settings;
    if (!metricsToken) throw notFound('route');
    // Comparing hashes keeps the token from showing in the time the comparison takes.
    if (hashCredential(bearerToken(request.headers.authorization) ?? '') !== hashCredential(metricsToken)) {
      await this.limiter.refuseCredential(request, 'Send METRICS_TOKEN as a bearer token.');
    }
    response.type(this.metrics.registry.contentType).send(await this.metrics.registry.metrics());
  }
}
