import { Field, ResponseField } from '../../../platform/input/field.js';
import { name, oneOf, text, timestamp, uuid } from '../../../platform/input/rules.js';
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
  @ResponseField(uuid()) id!: string;
  @ResponseField(text()) name!: string;
  @ResponseField(text()) prefix!: string;
  @ResponseField(oneOf(SCOPES)) scope!: Scope;
  @ResponseField(uuid()) userId!: string;
  @ResponseField(timestamp(), { nullable: true }) expiresAt!: Date | null;
  @ResponseField(timestamp()) createdAt!: Date;
}

export class NewApiKey extends ApiKeyView {
  @ResponseField(text(), { description: 'Shown once.' }) key!: string;
}

export function apiKeyView({ id, name, prefix, scope, userId, expiresAt, createdAt }: ApiKey): ApiKeyView {
  return { id, name, prefix, scope, userId, expiresAt, createdAt };
}
