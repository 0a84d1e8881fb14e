import { isExactNumber } from '../../../../platform/exact-json.js';
import { isObject } from '../../../../platform/input/rules.js';
import { PromptTool } from '../../prompt.js';
import { Json, objectIn, objectsIn, textIn } from '../wire.js';

const DEEPEST = 32;
const ALTERNATIVES = ['anyOf', 'oneOf', 'allOf'];
const SCHEMAS_BY_NAME = ['properties', '$defs', 'definitions'];
/** OpenAI and Anthropic refuse these at the top of a schema. */
const NOT_AT_THE_TOP = [...ALTERNATIVES, 'enum', 'const', 'not', '$ref', '$schema', '$id'];

/**
 * A tool in the form that providers take. They refuse schemas that are valid but bare, so what a schema leaves unsaid is
 * spelt out. It allows no less than before: the tool itself judges the arguments.
 */
export function portableTool({ name, description, inputSchema }: PromptTool): {
  name: string;
  description: string;
  schema: Json;
} {
  return { name, description: description.trim() || name, schema: spelt(asOneObject(inputSchema), 0) };
}

/** Gathers the properties of every alternative, and of what the schema refers to. */
function asOneObject(root: Json): Json {
  const resolved = (schema: Json): Json => {
    const [, group = '', name = ''] = /^#\/(\$defs|definitions)\/([^/]+)$/.exec(textIn(schema.$ref)) ?? [];
    return { ...objectIn(objectIn(root[group])[name]), ...schema };
  };
  const top = resolved(root);
  const parts = [...ALTERNATIVES.flatMap((keyword) => objectsIn(top[keyword])).map(resolved), top];
  const choices = new Map<string, unknown[]>();
  for (const [name, schema] of parts.flatMap((part) => Object.entries(objectIn(part.properties))))
    choices.set(name, [...(choices.get(name) ?? []), schema]);
  const properties = [...choices].map(([name, all]) => [name, all.length > 1 ? { anyOf: all } : all[0]]);
  for (const keyword of NOT_AT_THE_TOP) delete top[keyword];
  return { ...top, type: 'object', properties: Object.fromEntries(properties) as Json };
}

function impliedType(schema: Json): string | undefined {
  if (schema.properties) return 'object';
  if (schema.items) return 'array';
  const values: unknown[] = Array.isArray(schema.enum) ? schema.enum : [];
  const types = new Set(values.map((value) => (isExactNumber(value) ? 'number' : typeof value)));
  return types.size === 1 && !types.has('object') ? [...types][0] : undefined;
}

function spelt(given: unknown, depth: number): Json {
  if (!isObject(given) || depth > DEEPEST) return objectIn(given);
  const inner = (schema: unknown): Json => spelt(schema, depth + 1);
  // Servers written in Go send `null` for what is empty.
  const schema: Json = Object.fromEntries(
    Object.entries(given).filter(([keyword, value]) => value !== null || /^(const|default)$/.test(keyword)),
  );
  schema.type ??= impliedType(schema);
  const types = [schema.type].flat();
  if (types.includes('array')) schema.items ??= {};
  // llama.cpp lets a model write only the properties that are listed, unless more are allowed in so many words.
  if (types.includes('object') && !schema.properties) schema.additionalProperties ??= true;
  if (types.includes('object')) {
    const required = Array.isArray(schema.required) ? schema.required.map(textIn) : [];
    const unlisted = required.filter((name) => !Object.hasOwn(objectIn(schema.properties), name));
    schema.properties = {
      ...objectIn(schema.properties),
      ...Object.fromEntries(unlisted.map((name) => [name, {}])),
    };
  }

  // An older draft lists the items of a tuple here, which the present one refuses.
  if (schema.items)
    schema.items = inner(Array.isArray(schema.items) ? { anyOf: schema.items } : schema.items);
  if (isObject(schema.additionalProperties)) schema.additionalProperties = inner(schema.additionalProperties);
  for (const keyword of [...ALTERNATIVES, 'prefixItems'])
    if (Array.isArray(schema[keyword])) schema[keyword] = schema[keyword].map(inner);
  for (const keyword of SCHEMAS_BY_NAME)
    if (isObject(schema[keyword]))
      schema[keyword] = Object.fromEntries(
        Object.entries(schema[keyword]).map(([name, named]) => [name, inner(named)]),
      );
  return schema;
}
