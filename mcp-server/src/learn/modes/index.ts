import { Refusal } from '../../platform/errors.ts';
import type { Mode } from '../model/mode.ts';
import type { ModeName } from '../model/run.ts';

// Loaded on demand: each brings its parsers with it.
const LOADERS: Partial<Record<ModeName, () => Promise<Mode>>> = {
  understand: async () => (await import('./understand/mode.ts')).understand,
  transform: async () => (await import('./transform/mode.ts')).transform,
  translate: async () => (await import('./translate/mode/index.ts')).translate,
};

export function loadMode(name: ModeName): Promise<Mode> {
  const load = LOADERS[name];
  if (!load) throw new Refusal(`This stoa has no ${name} mode. Update stoa.`);
  return load();
}
