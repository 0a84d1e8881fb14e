import { Injectable } from '@nestjs/common';
import { collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';
import { Settings } from '../config/settings.js';
import { Database } from '../database/database.js';

@Injectable()
export class Metrics {
  readonly registry: Registry = new Registry();
  /** Unset when nobody can read the metrics, so that they then cost nothing. */
  private readonly requests?: Histogram;

  constructor(settings: Settings, { pool }: Database) {
    if (!settings.metricsToken) return;
    collectDefaultMetrics({ register: this.registry });
    this.requests = new Histogram({
      name: 'botyard_http_request_duration_seconds',
      help: 'Time from a request to the end of its response.',
      labelNames: ['method', 'route', 'status'],
      buckets: [0.005, 0.025, 0.1, 0.5, 2.5, 10],
      registers: [this.registry],
    });
    this.gauge('database_connections', 'Open connections in the pool.', () => pool.totalCount);
    this.gauge('database_waiting', 'Queries that wait for a connection.', () => pool.waitingCount);
  }

  countRequest(method: string, route: string, status: number, seconds: number): void {
    this.requests?.observe({ method, route, status }, seconds);
  }

  gauge(name: string, help: string, read: () => number): void {
    const gauge: Gauge = new Gauge({
      name: `botyard_${name}`,
      help,
      registers: [this.registry],
      collect: () => gauge.set(read()),
    });
  }
}
