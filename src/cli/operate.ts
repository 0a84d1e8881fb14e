import { NestFactory } from '@nestjs/core';
import { AppModule } from '../app.module.js';
import { OrganisationsService } from '../people/identity/organisations.service.js';
import { Settings } from '../platform/config/settings.js';
import { withFoundation } from './with-foundation.js';

/** Runs one operator's command and prints its result as JSON. */
export function operate(
  settings: Settings,
  command: (organisations: OrganisationsService) => Promise<object>,
): Promise<void> {
  return withFoundation(settings, 'command', async (foundation, stop) => {
    const app = await NestFactory.createApplicationContext(AppModule.on(foundation), {
      logger: false,
      abortOnError: false,
    });
    try {
      stop.throwIfRequested();
      console.log(JSON.stringify(await command(app.get(OrganisationsService))));
    } finally {
      await app.close();
    }
  });
}
