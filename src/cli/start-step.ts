import { StartError } from '../platform/config/start-error.js';
import { isOutage } from '../platform/database/failures.js';
import { EmbeddedPostgres } from '../platform/embedded-postgres/embedded-postgres.js';
import { reasonOf } from '../platform/log.js';

const MOST_ATTEMPTS = 5;

/**
 * Runs a step of the start that needs the database and is safe to repeat. If the embedded database dies
 * meanwhile, the step runs again once it is back. Any other failure ends the start with one line.
 */
export async function startStep<Result>(
  embedded: EmbeddedPostgres | undefined,
  step: () => Promise<Result>,
): Promise<Result> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await step();
    } catch (error) {
      if (isOutage(error) && attempt < MOST_ATTEMPTS && (await embedded?.comesBack())) continue;
      const which = embedded ? 'embedded database' : 'database at DATABASE_URL';
      throw new StartError(`Could not prepare the ${which}: ${reasonOf(error)}`);
    }
  }
}
