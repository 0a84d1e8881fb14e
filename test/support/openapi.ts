import { nodeRequire } from './node-require';

// A worker's files share the document and its compiled schemas.
export const { openApiDocument, checkAgainstOpenApi }: typeof import('./openapi-check.js') =
  nodeRequire('./openapi-check.js');
