import { DefaultNamingStrategy, Table } from 'typeorm';

type TableOrName = Table | string;

/** Snake-case columns, and constraint names that a person can read in an error or a query plan. */
export class Naming extends DefaultNamingStrategy {
  override columnName(property: string, customName: string | undefined): string {
    return customName ?? property.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
  }

  override primaryKeyName(table: TableOrName): string {
    return this.constraint(table, [], 'pkey');
  }

  override foreignKeyName(table: TableOrName, columns: string[]): string {
    return this.constraint(table, columns, 'fkey');
  }

  override indexName(table: TableOrName, columns: string[]): string {
    return this.constraint(table, columns, 'idx');
  }

  private constraint(table: TableOrName, columns: string[], suffix: string): string {
    return [this.getTableName(table), ...columns, suffix].join('_').slice(0, 63);
  }
}
