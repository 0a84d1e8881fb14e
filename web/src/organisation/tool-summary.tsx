import type { ReactNode } from 'react';
import type { Tool } from '../api/types';

/** All that a model is told of a tool. It comes from the tool's server, so it is shown as plain text. */
export function ToolSummary({ tool: { name, description, inputSchema } }: { tool: Tool }): ReactNode {
  return (
    <details className="tool-summary">
      <summary>
        <strong>{name}</strong>
        <span className="hint">{description}</span>
      </summary>
      <pre>{JSON.stringify(inputSchema, null, 2)}</pre>
    </details>
  );
}
