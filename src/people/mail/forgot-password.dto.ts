import { Field } from '../../platform/input/field.js';
import { email } from '../../platform/input/rules.js';

export class ForgotPassword {
  @Field(email(), { example: 'colleague@example.com' }) email!: string;
}
