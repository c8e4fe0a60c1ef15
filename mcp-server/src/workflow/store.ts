// State that stoa keeps as JSON. It is checked on every read, so that damage is named and never cast away.
import { type $ZodType, type output, safeParse } from 'zod/v4/core';
import { Refusal } from '../platform/errors.ts';
import { readJson, writeJson } from '../platform/files.ts';
import { withLock } from '../platform/lock.ts';
import { describeIssues } from '../platform/schema.ts';

/** Files of version 1 carry no number, because the first release wrote none. */
const VERSION_KEY = 'store_version';

export interface Store<Value> {
  /** Undefined if the file is absent. A damaged file, or one from a later stoa, is refused by name. */
  read(path: string): Value | undefined;
  /** Replaces the file in one step. Hold a lock if the value came from an earlier read. */
  write(path: string, value: Value): void;
  /** Reads, changes and writes under the file's own lock. */
  update(path: string, change: (value: Value | undefined) => Value | Promise<Value>): Promise<Value>;
}

export interface StoreOptions {
  /** Raise it when an older stoa would misread the file. A new field that is optional needs no new version. */
  version?: number;
  /** Turns what an earlier version wrote into today's shape. */
  migrate?(saved: unknown, version: number): unknown;
  /** False for state that a power cut ends anyway. It is not synced to disk, and a file that is cut short reads as absent. */
  durable?: boolean;
}

function splitVersion(saved: unknown): { version: unknown; content: unknown } {
  if (!(saved instanceof Object && VERSION_KEY in saved)) return { version: 1, content: saved };
  const { [VERSION_KEY]: version, ...content } = saved;
  return { version, content };
}

function readIfWhole(path: string): unknown {
  try {
    return readJson(path);
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** A key that the schema does not name is dropped on reading, so name them all or use a loose object. */
export function defineStore<Schema extends $ZodType>(
  schema: Schema,
  { version = 1, migrate = (saved) => saved, durable }: StoreOptions = {},
): Store<output<Schema>> {
  const store: Store<output<Schema>> = {
    read(path) {
      const saved = durable === false ? readIfWhole(path) : readJson(path);
      if (saved === undefined) return undefined;
      const { version: found, content } = splitVersion(saved);
      if (typeof found !== 'number' || found > version) {
        throw new Refusal(`${path} has format ${found}, and this stoa reads format ${version}. Update stoa.`);
      }
      const result = safeParse(schema, found < version ? migrate(content, found) : content);
      if (result.success) return result.data;
      throw new Refusal(`${path} is damaged (${describeIssues(result.error)}). Mend it or move it away.`);
    },
    write(path, value) {
      writeJson(path, version === 1 ? value : Object.assign({ [VERSION_KEY]: version }, value), { durable });
    },
    update(path, change) {
      return withLock(path, async () => {
        const value = await change(store.read(path));
        store.write(path, value);
        return value;
      });
    },
  };
  return store;
}
