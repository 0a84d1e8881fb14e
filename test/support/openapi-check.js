import Ajv from 'ajv';
import addFormats from 'ajv-formats';

let loaded;
let patterns;
const validators = new Map();
const ajv = addFormats(
  new Ajv({ strict: false, allErrors: true, validateSchema: false, code: { optimize: false } }),
);

export function openApiDocument() {
  return (loaded ??= fetch(`${process.env.TEST_URL}/openapi.json`).then((response) => response.json()));
}

/** OpenAPI's schema as JSON Schema, and stricter: a field that is not documented is a fault. */
function strict(schema, document) {
  const { $ref, allOf, items, properties, ...rest } = schema;
  const inner = (part) => strict(part, document);
  if ($ref) return inner(document.components.schemas[$ref.split('/').pop()]);
  if (allOf) return { ...inner(allOf[0]), nullable: schema.nullable };
  if (items) return { ...rest, items: inner(items) };
  if (!properties) return rest;
  const fields = Object.entries(properties).map(([name, part]) => [name, inner(part)]);
  return { additionalProperties: false, ...rest, properties: Object.fromEntries(fields) };
}

/** Throws unless the document describes this answer. Routes that it does not have must be 404 or 400. */
export async function checkAgainstOpenApi(method, url, status, body) {
  const document = await openApiDocument();
  patterns ??= Object.keys(document.paths).map((path) => [
    path,
    new RegExp(`^${path.replace(/\{[^}]+\}/g, '[^/]+')}/?$`),
  ]);
  const [path] =
    patterns.find(
      ([candidate, pattern]) => pattern.test(url.pathname) && document.paths[candidate][method.toLowerCase()],
    ) ?? [];
  const route = `${method} ${path ?? url.pathname} answered ${status}`;
  if (!path && [400, 404, 413].includes(status)) return;
  const response = path && document.paths[path][method.toLowerCase()].responses[status];
  if (!response) throw new Error(`${route}, which is not documented: ${JSON.stringify(body)}`);

  const { schema } =
    response.content?.['application/json'] ?? response.content?.['application/x-ndjson'] ?? {};
  // Compiling is slow, and many routes share a schema.
  const key = JSON.stringify(schema ?? null);
  if (!validators.has(key))
    validators.set(key, ajv.compile(schema ? strict(schema, document) : { type: 'null' }));
  const validate = validators.get(key);
  if (!validate(body))
    throw new Error(`${route} off its schema: ${JSON.stringify(validate.errors)}\n${JSON.stringify(body)}`);
}
