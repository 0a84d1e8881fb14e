// Single rows by id, with SQL made from the entities' metadata. TypeORM's query builder takes longer to write such a
// statement than PostgreSQL takes to run it, and the agent loop needs dozens of them before its first word.
import { EntityMetadata, ObjectType } from 'typeorm';
import { opaque, prepared, Queryable, Statement } from './statement.js';

type Fields = Record<string, unknown>;

const READS = {
  read: 'id = $1',
  lock: 'id = $1 FOR NO KEY UPDATE',
  'read-each': `id = ANY (${opaque(1, 'uuid[]')})`,
};
const reads = new Map<string, Statement<Fields>>();

function readOf({ tableName, columns }: EntityMetadata, kind: keyof typeof READS): Statement<Fields> {
  const name = `${kind}-${tableName}-row`;
  if (!reads.has(name)) {
    const fields = columns.map(({ databaseName, propertyName }) => `"${databaseName}" AS "${propertyName}"`);
    reads.set(name, prepared(name, `SELECT ${fields.join()} FROM "${tableName}" WHERE ${READS[kind]}`));
  }
  return reads.get(name)!;
}

export async function selectRows<Entity extends object>(
  db: Queryable,
  entity: ObjectType<Entity>,
  kind: keyof typeof READS,
  idOrIds: string | string[],
): Promise<Entity[]> {
  const { dataSource } = db.manager;
  const metadata = dataSource.getMetadata(entity);
  return (await db.run(readOf(metadata, kind), [idOrIds])).map((stored) => {
    const row = metadata.create() as Fields;
    for (const column of metadata.columns)
      row[column.propertyName] = dataSource.driver.prepareHydratedValue(stored[column.propertyName], column);
    return row as Entity;
  });
}

/** A row that is known to exist. */
export async function readRow<Entity extends object>(
  db: Queryable,
  entity: ObjectType<Entity>,
  id: string,
): Promise<Entity> {
  const [row] = await selectRows(db, entity, 'read', id);
  if (!row) throw new Error(`There is no ${entity.name} ${id}.`);
  return row;
}

/** Those of the rows that exist, in no order. */
export function readRows<Entity extends object>(
  db: Queryable,
  entity: ObjectType<Entity>,
  ids: string[],
): Promise<Entity[]> {
  return selectRows(db, entity, 'read-each', ids);
}

function columnsOf(
  { manager: { dataSource } }: Queryable,
  entity: ObjectType<object>,
  fields: object,
): { table: string; names: string; places: string; values: unknown[] } {
  const { tableName, columns } = dataSource.getMetadata(entity);
  const valueOf = ({ propertyName }: { propertyName: string }): unknown => (fields as Fields)[propertyName];
  const given = columns.filter((column) => valueOf(column) !== undefined);
  return {
    table: `"${tableName}"`,
    names: given.map(({ databaseName }) => `"${databaseName}"`).join(),
    places: given.map((_, index) => `$${index + 1}`).join(),
    values: given.map((column): unknown => dataSource.driver.preparePersistentValue(valueOf(column), column)),
  };
}

export async function insertRow(db: Queryable, row: object): Promise<void> {
  const { table, names, places, values } = columnsOf(db, row.constructor, row);
  await db.run({ text: `INSERT INTO ${table} (${names}) VALUES (${places})` }, values);
}

export async function updateRow(db: Queryable, row: { id: string }, fields: object): Promise<void> {
  const { table, names, places, values } = columnsOf(db, row.constructor, fields);
  const text = `UPDATE ${table} SET (${names}) = ROW(${places}) WHERE id = $${values.length + 1}`;
  await db.run({ text }, [...values, row.id]);
}
