import { Injectable } from '@nestjs/common';
import { audit, auditChanges } from '../../../people/audit/audit.js';
import { Hooks } from '../../../hooks/hooks.js';
import { Person } from '../../../people/identity/access/person.js';
import { distinct } from '../../../platform/collections.js';
import { Settings } from '../../../platform/config/settings.js';
import { Database } from '../../../platform/database/database.js';
import { Changes } from '../../../platform/database/transaction.js';
import { invalid } from '../../../platform/errors.js';
import { requireSomeField } from '../../../platform/input/input.pipe.js';
import { mintCredential } from '../../../platform/secrets/credentials.js';
import { Keyring } from '../../../platform/secrets/keyring.js';
import { BotTokens } from '../access/bot-tokens.js';
import { findOwnBot, lockOwnBot } from '../bot-lookup.js';
import {
  IntegrationView,
  integrationView,
  NewBotToken,
  NewWebhookSecret,
  UpdateIntegration,
} from './integration.dto.js';
import { publicUrlProblem } from './webhook-url.js';

/** A webhook URL's path or query often holds a secret, so the audit log gets its origin alone. */
function withoutUrlSecrets({ webhookUrl, ...changes }: Changes): Changes {
  const origin = (url: unknown): string | null => (typeof url === 'string' ? new URL(url).origin : null);
  return {
    ...changes,
    ...(webhookUrl && { webhookUrl: { from: origin(webhookUrl.from), to: origin(webhookUrl.to) } }),
  };
}

/** What connects a bot's profile to the program that runs it. */
@Injectable()
export class IntegrationService {
  constructor(
    private readonly database: Database,
    private readonly tokens: BotTokens,
    private readonly keyring: Keyring,
    private readonly settings: Settings,
    private readonly hooks: Hooks,
  ) {}

  async read(person: Person, botId: string): Promise<IntegrationView> {
    return integrationView(await findOwnBot(this.database, person, botId));
  }

  update(person: Person, botId: string, patch: UpdateIntegration): Promise<IntegrationView> {
    requireSomeField(patch);
    const problem =
      patch.webhookUrl && !this.settings.webhookAllowPrivate && publicUrlProblem(patch.webhookUrl);
    if (problem) throw invalid('webhookUrl', problem);
    return this.database.transaction(async (tx) => {
      const bot = await lockOwnBot(tx, person, botId);
      const changes = await tx.update(bot, {
        ...patch,
        eventTypes: patch.eventTypes && distinct(patch.eventTypes),
      });
      if (bot.deliveryMode === 'webhook') {
        if (!bot.webhookUrl) throw invalid('webhookUrl', 'is required while deliveryMode is webhook');
        if (!bot.webhookSecret)
          throw invalid('deliveryMode', 'can be webhook only after POST /bots/{id}/webhook-secret');
      } else if (changes.deliveryMode) {
        await this.hooks.run(tx, 'webhookEnded', { botId });
      }
      await auditChanges(tx, person, 'bot.integration_updated', botId, withoutUrlSecrets(changes));
      return integrationView(bot);
    });
  }

  renewToken(person: Person, botId: string): Promise<NewBotToken> {
    return this.database.transaction(async (tx) =>
      this.tokens.renew(tx, person, await lockOwnBot(tx, person, botId)),
    );
  }

  revokeToken(person: Person, botId: string): Promise<void> {
    return this.database.transaction(async (tx) =>
      this.tokens.end(tx, person, await lockOwnBot(tx, person, botId)),
    );
  }

  renewWebhookSecret(person: Person, botId: string): Promise<NewWebhookSecret> {
    return this.database.transaction(async (tx) => {
      const { secret } = mintCredential('whsec_');
      await tx.update(await lockOwnBot(tx, person, botId), { webhookSecret: this.keyring.encrypt(secret) });
      await audit(tx, person, 'bot.webhook_secret_created', botId);
      return { secret };
    });
  }
}
