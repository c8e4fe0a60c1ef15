import * as z from 'zod';
import { givenSchema } from '../modes/transform/contract.ts';
import { contractSchema } from '../modes/translate/contract.ts';

type Field = z.core.JSONSchema.BaseSchema;

/** Each field of either mode's contract, with a description that starts with the mode that it is for. */
function describeFields(): Record<string, Field> {
  const fields: Record<string, Field> = {};
  for (const [mode, schema] of Object.entries({ transform: givenSchema, translate: contractSchema })) {
    const { properties = {} } = z.toJSONSchema(schema, { target: 'draft-7', unrepresentable: 'any' });
    for (const [name, { default: _default, ...field }] of Object.entries(properties as Record<string, Field>)) {
      const described = [fields[name]?.description, `${mode}: ${field.description ?? 'optional.'}`];
      fields[name] = { ...field, description: described.filter(Boolean).join(' ') };
    }
  }
  return fields;
}

/** A model sees every field. Only the mode checks them, since it also takes other spellings and explains mistakes. */
export const contractInput = z
  .record(z.string(), z.unknown())
  .meta({ properties: describeFields() })
  .optional()
  .describe("The options of transform or translate. Each is optional, and paths start at the project's root.");
