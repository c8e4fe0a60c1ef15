// All that callers rely on, as schemas: each tool, each command line and each slash command.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Argument, Command, Option } from 'commander';
import * as z from 'zod';
import { tools } from '../../mcp-server/src/mcp/catalog.ts';
import { parseFrontMatter } from '../../mcp-server/src/platform/front-matter.ts';
import { commands } from '../support/commands.ts';
import { ROOT } from '../support/scratch.ts';
import type { Schema, Surface } from './breaks.ts';

/** Without descriptions, which are free to change, and the bounds that zod gives every integer. */
export function schemaOf(schema: z.ZodType, io: 'input' | 'output'): Schema {
  const { $schema: _dialect, ...body } = z.toJSONSchema(schema, {
    io,
    target: 'draft-7',
    unrepresentable: 'any',
    // The comparison follows no $ref.
    cycles: 'throw',
    override({ jsonSchema }) {
      delete jsonSchema.description;
      for (const bound of ['minimum', 'maximum']) {
        if (Math.abs(jsonSchema[bound] as number) === Number.MAX_SAFE_INTEGER) delete jsonSchema[bound];
      }
    },
  });
  return body as Schema;
}

function schemaOfValue({ argChoices, variadic, defaultValue }: Argument | Option, type: string[]): Schema {
  const one = { type: type.length > 1 ? type : type[0], enum: argChoices };
  return { ...(variadic ? { anyOf: [one, { type: 'array', items: one }] } : one), default: defaultValue };
}

/** A flag is a field, and so is an argument, by its position. */
export function commandSchema({ options, registeredArguments }: Command): Schema {
  const flags = options.flatMap((option) => {
    const type = option.required ? ['string'] : option.optional ? ['string', 'boolean'] : ['boolean'];
    return [option.long, option.short]
      .filter(Boolean)
      .map((name, at) => ({ name, value: schemaOfValue(option, type), required: option.mandatory && at === 0 }));
  });
  const positions = registeredArguments.map((argument, at) => ({
    name: `argument ${at + 1}`,
    value: schemaOfValue(argument, ['string']),
    required: argument.required,
  }));
  const fields = [...positions, ...flags];
  return {
    type: 'object',
    properties: Object.fromEntries(fields.map(({ name, value }) => [name, value])),
    required: fields.filter(({ required }) => required).map(({ name }) => name),
  };
}

function slashCommandSchema(file: string): Schema {
  const hint = parseFrontMatter(readFileSync(join(ROOT, 'commands', file), 'utf8')).data['argument-hint'];
  const flags = String(hint).match(/--[a-z-]+/g) ?? [];
  return { type: 'object', properties: Object.fromEntries(flags.map((flag) => [flag, {}])) };
}

export function currentSurface(): Surface {
  const entries = [
    ...tools.map(({ name, input, output }) => [
      name,
      { input: schemaOf(input, 'input'), output: schemaOf(output, 'output') },
    ]),
    ...[...commands].map(([name, command]) => [name, { input: commandSchema(command) }]),
    ...readdirSync(join(ROOT, 'commands')).map((file) => [
      `/stoa:${file.replace(/\.md$/, '')}`,
      { input: slashCommandSchema(file) },
    ]),
  ];
  return JSON.parse(JSON.stringify(Object.fromEntries(entries)));
}
