import { invalid } from '../../../platform/errors.js';
import { readBlocks } from '../blocks.js';

/** Refuses a message with nothing to show, and gives the part of the answer that names blocks not drawn. */
export function checkContent(
  field: string,
  text: string,
  metadataJson: string | undefined,
  hasFiles: boolean = false,
): { warnings?: string[] } {
  const { isPresent, warnings } = readBlocks(metadataJson);
  if (text === '' && !isPresent && !hasFiles)
    throw invalid(field, 'must not be empty without attachments or blocks');
  return warnings.length > 0 ? { warnings } : {};
}
