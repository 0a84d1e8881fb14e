import { INestApplicationContext } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { AppModule } from '../app.module.js';
import { OrganisationsService } from '../people/identity/organisations.service.js';
import { Settings } from '../platform/config/settings.js';
import { Foundation } from '../platform/platform.module.js';
import { withFoundation } from './with-foundation.js';

/** Runs one operator's command and prints its result as JSON. */
export function operate(
  settings: Settings,
  command: (organisations: OrganisationsService) => Promise<object>,
): Promise<void> {
  return withFoundation(settings, 'command', (foundation, stop) =>
    withApplication(foundation, async (app) => {
      stop.throwIfRequested();
      console.log(JSON.stringify(await command(app.get(OrganisationsService))));
    }),
  );
}

/** The modules without HTTP or background work. */
export async function withApplication(
  foundation: Foundation,
  work: (app: INestApplicationContext) => Promise<void>,
): Promise<void> {
  const app = await NestFactory.createApplicationContext(AppModule.on(foundation), {
    logger: false,
    abortOnError: false,
  });
  await work(app).finally(() => app.close());
}
