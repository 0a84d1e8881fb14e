import { OpenAPIObject } from '@nestjs/swagger';

export type Operation = NonNullable<OpenAPIObject['paths'][string]['get']>;

interface Schema {
  $ref?: string;
  allOf?: Schema[];
  type?: string;
  format?: string;
  example?: unknown;
  enum?: unknown[];
  minimum?: number;
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
}

/** The id shown in examples, which a reader replaces with one of their own. */
export const PLACEHOLDER_ID = '00000000-0000-0000-0000-000000000000';

/**
 * Swagger UI's own sample fills every optional field with a made-up value, which the server then refuses.
 * This one has the required fields and those that declare an example.
 */
export function addRequestExample({ requestBody }: Operation, document: OpenAPIObject): void {
  const json = requestBody && 'content' in requestBody ? requestBody.content['application/json'] : undefined;
  if (!json?.schema || json.examples) return;
  json.example ??= sample(json.schema as Schema, document.components?.schemas as Record<string, Schema>, '');
}

function sample(schema: Schema, schemas: Record<string, Schema>, field: string): unknown {
  if (schema.example !== undefined) return schema.example;
  const inner = schema.allOf?.[0] ?? schemas[schema.$ref?.split('/').pop() ?? ''];
  if (inner) return sample(inner, schemas, field);
  if (schema.enum) return schema.enum[0];
  if (schema.items) return [sample(schema.items, schemas, field)];
  if (schema.type === 'boolean') return true;
  if (schema.type === 'integer') return Math.max(1, schema.minimum ?? 0);
  if (schema.type === 'string') return schema.format === 'uuid' ? PLACEHOLDER_ID : `<${field}>`;
  const fields = Object.entries(schema.properties ?? {});
  const wanted = fields.filter(
    ([name, { example }]) => example !== undefined || schema.required?.includes(name),
  );
  // A body whose fields are all optional usually needs one, and any choice from a list is a valid one.
  const choices = fields.filter(([, part]) => part.type === 'boolean' || (part.items ?? part).enum);
  const shown = wanted.length > 0 ? wanted : choices.slice(0, 1);
  return Object.fromEntries(shown.map(([name, part]) => [name, sample(part, schemas, name)]));
}
