import { Field, Shown } from '../../platform/input/field.js';
import { name, oneOf, text, timestamp, uuid } from '../../platform/input/rules.js';
import { type Scope, SCOPES } from '../access/person.js';
import { ApiKey } from './api-key.entity.js';

export class CreateApiKey {
  @Field(name(100), { example: 'Deploy script' }) name!: string;
  @Field(oneOf(SCOPES), { example: 'write' }) scope!: Scope;
  @Field(uuid(), {
    optional: true,
    nullable: true,
    description: "Another person (admin). The key opens that person's bots and DMs, so they are notified.",
  })
  userId?: string | null;
  @Field(timestamp(), { optional: true, nullable: true }) expiresAt?: string | null;
}

export class ApiKeyView {
  @Shown(uuid()) id!: string;
  @Shown(text()) name!: string;
  @Shown(text()) prefix!: string;
  @Shown(oneOf(SCOPES)) scope!: Scope;
  @Shown(uuid()) userId!: string;
  @Shown(timestamp(), { nullable: true }) expiresAt!: Date | null;
  @Shown(timestamp()) createdAt!: Date;
}

export class NewApiKey extends ApiKeyView {
  @Shown(text(), { description: 'Shown once.' }) key!: string;
}

export function apiKeyView({ id, name, prefix, scope, userId, expiresAt, createdAt }: ApiKey): ApiKeyView {
  return { id, name, prefix, scope, userId, expiresAt, createdAt };
}
