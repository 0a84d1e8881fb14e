import { foldedText } from '../../chat/search/words.js';
import { distinct, groupBy } from '../../platform/collections.js';
import { readRows } from '../../platform/database/row-statements.js';
import { Queryable } from '../../platform/database/statement.js';
import { KnowledgeDocument } from '../knowledge/knowledge.entity.js';
import { DocumentPassage, FoundPlace, readPassages } from '../knowledge/stored-passages.js';
import { searchesOf } from './transcript.js';

/** What a run's searches found, by document, in the order in which they found it. */
export async function passagesGivenTo(db: Queryable, runId: string): Promise<Map<string, DocumentPassage[]>> {
  const places = (await searchesOf(db, runId)).flat();
  const unique = new Map(places.map((place) => [`${place.documentId} ${place.position}`, place]));
  return groupBy(await readPassages(db, [...unique.values()]), ({ documentId }) => documentId);
}

/**
 * Whether the searches that gave `places` were in vain. Some passage is always the closest in meaning, and no cosine
 * says for every model that it is close enough. So where the words match poorly the answer decides: the model is told
 * to name what it uses.
 */
export async function foundNoDocument(db: Queryable, places: FoundPlace[], answer: string): Promise<boolean> {
  if (places.some(({ matchesWords }) => matchesWords)) return false;
  const documents = await readRows(
    db,
    KnowledgeDocument,
    distinct(places.map(({ documentId }) => documentId)),
  );
  const spelt = (text: string): string => ` ${foldedText(text)} `;
  const said = spelt(answer);
  // A model may leave out a file's folders and ending.
  const isNamed = ({ name, url }: KnowledgeDocument): boolean =>
    said.includes(spelt(name.replace(/^.*\/(?=.)|(?<=.)(\.[a-z]\w{1,4})+$/gi, ''))) ||
    (url !== null && answer.includes(url));
  return !documents.some(isNamed);
}
