// Apart from the code that finds commands, which a survey runs without waiting for zod to load.
import * as z from 'zod';

const projectCommand = z.object({
  /** For the platform's shell. */
  command: z.string(),
  /** Relative to the project. */
  cwd: z.string(),
  /** The file that gives or implies it. */
  source: z.string(),
});
export type ProjectCommand = z.infer<typeof projectCommand>;

/** What a command starts. `program` is one whose manifest does not say; `static` is a folder that stoa serves. */
export const START_KINDS = ['frontend', 'server', 'static', 'cli', 'library', 'program'] as const;
export type StartKind = (typeof START_KINDS)[number];

const library = z.object({
  language: z.enum(['javascript', 'python', 'go', 'rust']),
  name: z.string(),
});
export type Library = z.infer<typeof library>;

/** For a `static` folder or an imported `library`, `command` only describes what stoa does. */
const startCommand = projectCommand.extend({
  kind: z.enum(START_KINDS),
  /** Must run first. */
  build: z.string().optional(),
  /** The build that writes the folder which it runs from. A scratch copy must run it, or would use stale output. */
  rebuild: z.object({ command: z.string(), output: z.string() }).optional(),
  library: library.optional(),
  /** Ports that it publishes through another process, as containers do. */
  ports: z.array(z.number()).optional(),
  /** A `program` whose code serves the pages that lie in its folder. */
  servesPages: z.boolean().optional(),
});
export type StartCommand = z.infer<typeof startCommand>;

/** Each list has the likeliest first. */
export const projectCommands = z.object({
  start: z.array(startCommand),
  test: z.array(projectCommand),
  /** Never run unasked. */
  install: z.array(projectCommand),
  /** Manifests that could not be read. */
  problems: z.array(z.string()),
});
export type ProjectCommands = z.infer<typeof projectCommands>;
