import { Started } from './serve.js';

/** What a start prints: where Botyard is and, the first time, how to get in and what to try. */
export function welcome({
  settings: { publicUrl, adminEmail, adminApiKey },
  entrance,
  databaseMovedTo,
}: Started): void {
  const lines = [`Botyard is running at ${publicUrl} (API reference: ${publicUrl}/docs)`];
  if (databaseMovedTo) {
    lines.push(
      '',
      `PostgreSQL's user cannot reach DATA_DIR, so the database is in ${databaseMovedTo}, linked from there.`,
    );
  }
  if (entrance) {
    // A key that the operator chose is known to them, and need not reach a log.
    const key = adminApiKey ? '$ADMIN_API_KEY' : entrance.key;
    lines.push(
      '',
      'Shown only this once:',
      `  Admin API key  ${key}`,
      `  Sign-in link   ${entrance.signInUrl}`,
      `  Your email     ${adminEmail}`,
      '',
      'Next, open the link, or create a bot:',
      `  curl ${publicUrl}/api/v1/bots -H "Authorization: Bearer ${key}" \\`,
      `    -d '{"from":"template","templateId":"inbox-triage"}'`,
    );
  }
  console.log(`${lines.join('\n')}\n`);
}
