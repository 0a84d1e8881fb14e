import { Field, Shown } from '../../platform/input/field.js';
import { boolean, email, name, object, oneOf, text, timestamp, uuid } from '../../platform/input/rules.js';
import { type Role, ROLES, type Scope, SCOPES } from '../access/person.js';
import { User } from './user.entity.js';

export const PERSON_NAME = name(100);

export class CreateUser {
  @Field(email(), { example: 'colleague@example.com' }) email!: string;
  @Field(PERSON_NAME, { example: 'Colleague' }) name!: string;
  @Field(oneOf(ROLES), { default: 'member' }) role!: Role;
}

export class UpdateUser {
  @Field(PERSON_NAME, { optional: true, example: 'Colleague' }) name?: string;
  @Field(oneOf(ROLES), { optional: true }) role?: Role;
  @Field(boolean(), { optional: true }) isActive?: boolean;
}

export class UserView {
  @Shown(uuid()) id!: string;
  @Shown(email()) email!: string;
  @Shown(text()) name!: string;
  @Shown(oneOf(ROLES)) role!: Role;
  @Shown(boolean()) isActive!: boolean;
  @Shown(timestamp()) createdAt!: Date;
}

export class InvitedUser extends UserView {
  @Shown(text(), { description: 'Shown once. It works once, for 7 days.' }) inviteUrl!: string;
}

export class OrganisationView {
  @Shown(uuid()) id!: string;
  @Shown(text()) name!: string;
}

export class Me {
  @Shown(object(UserView)) user!: UserView;
  @Shown(object(OrganisationView)) organisation!: OrganisationView;
  @Shown(oneOf(SCOPES)) scope!: Scope;
}

export function userView({ id, email, name, role, isActive, createdAt }: User): UserView {
  return { id, email, name, role, isActive, createdAt };
}
