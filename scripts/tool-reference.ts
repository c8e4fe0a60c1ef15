import * as z from 'zod';
import { modules } from '../mcp-server/src/mcp/catalog.ts';
import { markdownTable } from '../mcp-server/src/view/markdown/escape.ts';
import type { Tool } from '../mcp-server/src/workflow/tool.ts';

type Schema = z.core.JSONSchema.JSONSchema;

const INTRODUCTION = `# Tool reference

Generated from the tools' definitions by \`npm run docs\`. In Claude Code a tool's name is \`mcp__plugin_stoa_stoa__<name>\`.

\`\`\`sh
stoa call <tool> '<json>' [--session ID]   # - reads the JSON from standard input
stoa call <tool> --describe                # its whole input schema
\`\`\`

\`stoa call\` prints the result as JSON and exits 0. A refusal goes to standard error with exit 1, and bad usage with exit 2. Unknown fields are refused. Over MCP, a call that runs past 85 seconds answers \`{"directive": "wait", "jobId": …}\`, and \`awaitJob\` picks it up. A \`?\` marks an optional field.`;

const schemaOf = (value: unknown): Schema => (value instanceof Object ? (value as Schema) : {});

function fieldsOf({ properties = {}, required = [] }: Schema): [name: string, schema: Schema][] {
  return Object.entries(properties).map(([name, field]) => [
    required.includes(name) ? name : `${name}?`,
    schemaOf(field),
  ]);
}

function typeOf(schema: Schema, depth = 0): string {
  const options = schema.anyOf ?? schema.oneOf;
  if (options) return [...new Set(options.map((option) => typeOf(option, depth)))].join(' | ');
  if (schema.const !== undefined) return JSON.stringify(schema.const);
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(' | ');
  if (schema.type === 'array') return `[${typeOf(schemaOf(schema.items), depth)}]`;
  const fields = fieldsOf(schema);
  if (fields.length > 0 && depth === 0) return `{${fields.map(([name]) => name).join(', ')}}`;
  return [schema.type ?? 'any'].flat().join(' | ');
}

function fieldTable(title: string, schema: z.ZodType, io: 'input' | 'output'): string {
  const fields = fieldsOf(z.toJSONSchema(schema, { io, unrepresentable: 'any' }));
  const rows = fields.map(([name, field]) => [
    `\`${name}\``,
    `\`${typeOf(field)}\``,
    escapeTags(field.description ?? ''),
  ]);
  return rows.length > 0 ? markdownTable([title, 'Type', 'Meaning'], rows) : '';
}

function escapeTags(text: string): string {
  return text.replace(/(`[^`]*`)|</g, (_, code?: string) => code ?? '\\<');
}

function section({ name, description, input, output, annotations, masterOnly }: Tool): string[] {
  const traits = [annotations.readOnlyHint && 'Read-only.', masterOnly && 'Refused to workers.'].filter(Boolean);
  return [
    `### ${name}`,
    [escapeTags(description), ...traits].join(' '),
    fieldTable('Input', input, 'input'),
    fieldTable('Output', output, 'output'),
  ];
}

/** The text of docs/tools.md. */
export function toolReference(): string {
  const sections = modules.flatMap(({ title, tools }) => [`## ${title}`, ...tools.flatMap(section)]);
  return `${[INTRODUCTION, ...sections].filter(Boolean).join('\n\n')}\n`;
}
