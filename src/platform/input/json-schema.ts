import { Type } from '@nestjs/common';
import { fieldsOf } from './field.js';

export type ObjectSchema = { type: 'object'; properties: Record<string, object>; required: string[] };

/** The JSON Schema of a shape whose fields hold no other shapes, such as a tool's arguments. */
export function jsonSchemaOf(shape: Type<object>): ObjectSchema {
  const schema: ObjectSchema = { type: 'object', properties: {}, required: [] };
  for (const [key, { rule, description, optional, default: fallback }] of fieldsOf(shape)) {
    schema.properties[key] = { ...rule.schema, description, default: fallback };
    if (!optional && fallback === undefined) schema.required.push(key);
  }
  return schema;
}
