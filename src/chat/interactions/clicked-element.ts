import { invalid } from '../../platform/errors.js';
import { Element, readBlocks } from '../messages/blocks.js';
import { Message } from '../messages/message.entity.js';
import { ActionType } from './interaction.entity.js';

export interface Clicked {
  actionId: string;
  value?: string | null;
}

interface Choice {
  type: ActionType;
  value: string;
}

function choicesOf(element: Element): Choice[] {
  return element.type === 'button'
    ? [{ type: 'button.click', value: element.value ?? '' }]
    : element.options.map(({ value }) => ({ type: 'select.change', value }));
}

/** What a click means, read from the message as it is now, so that a bot can trust the action and the value. */
export function resolveClick({ metadataJson }: Message, { actionId, value }: Clicked): Choice {
  const choices = readBlocks(metadataJson)
    .drawn.flatMap((block) => (block.type === 'actions' ? block.elements : []))
    .filter((element) => element.action_id === actionId)
    .flatMap(choicesOf);
  const [first] = choices;
  if (!first) throw invalid('actionId', 'must be the action_id of a button or select on this message');

  const isLoneButton = choices.length === 1 && first.type === 'button.click';
  const meant = value ?? (isLoneButton ? first.value : '');
  const choice = choices.find((candidate) => candidate.value === meant);
  if (!choice) throw invalid('value', 'must be a value that this message offers for the action');
  return choice;
}
