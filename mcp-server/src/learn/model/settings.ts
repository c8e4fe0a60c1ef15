import * as z from 'zod';
import { readConfig } from '../../platform/config.ts';
import { Refusal } from '../../platform/errors.ts';
import { MAX_CLAIM_BYTES, MAX_WORKERS, type Route } from './run.ts';

const model = z.string().regex(/^\w[\w.:/@[\]-]*$/, 'must be a model name or alias, such as sonnet');

export const settingsSchema = z.strictObject({
  workers: z.int().min(1).max(MAX_WORKERS).default(4),
  claimMinutes: z.number().positive().max(1440).default(30),
  escalateAfter: z.int().min(1).max(9).default(2),
  parkAfter: z.int().min(1).max(9).default(4),
  chunkKiB: z
    .int()
    .min(1)
    .max(MAX_CLAIM_BYTES / 1024)
    .default(MAX_CLAIM_BYTES / 1024),
  maxFileMiB: z.number().positive().max(256).default(16),
  models: z
    .strictObject({
      high_reasoning: model.default('opus'),
      standard: model.default('sonnet'),
      cheap_translation: model.default('haiku'),
      uncommon_translation: model.default('sonnet'),
      custom: model.optional(),
      master: model.default('sonnet'),
    })
    .prefault({}),
});

export type Settings = z.output<typeof settingsSchema>;

export function readSettings(root: string): Settings {
  return readConfig(root, 'learn', settingsSchema);
}

export function modelFor({ models }: Settings, route: Route): string {
  const name = models[route];
  if (name) return name;
  throw new Refusal('The custom route has no model. Set learn.models.custom in .stoa.json.');
}
