import { ResponseField } from '../../../platform/input/field.js';
import { oneOf, text, uuid } from '../../../platform/input/rules.js';
import { ProfileView } from '../bot.dto.js';
import { profileOf } from '../profile.js';
import { Template } from './starters.js';
import { TemplateShare } from './template-share.entity.js';

export class TemplateView extends ProfileView {
  @ResponseField(text(), { description: 'Works as `templateId`.', example: 'inbox-triage' }) id!: string;
  @ResponseField(oneOf(['starter', 'share'])) source!: 'starter' | 'share';
  @ResponseField(uuid(), { nullable: true }) sharedByUserId!: string | null;
}

export function starterView(starter: Template): TemplateView {
  return { id: starter.id, ...profileOf(starter), source: 'starter', sharedByUserId: null };
}

export function shareView({ id, profile, sharedByUserId }: TemplateShare): TemplateView {
  return { id, ...profileOf(profile), source: 'share', sharedByUserId };
}
