import { ResponseField } from '../../platform/input/field.js';
import { text } from '../../platform/input/rules.js';

export class SsoStart {
  @ResponseField(text(), { description: "The provider's page, to open in the same browser." }) url!: string;
}
