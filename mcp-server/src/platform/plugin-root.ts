import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { findProgram } from './environment.ts';

/** The build's folder in `dist`. The bundler sets it, so it is absent where the source itself runs. */
declare const STOA_BUILD: string | undefined;

/** The folder that stoa is installed in, whether this code runs from source or from a bundle. */
export function pluginRoot(): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, '.claude-plugin')) && dirname(folder) !== folder) folder = dirname(folder);
  return folder;
}

export function launcherPath(): string {
  return join(pluginRoot(), 'mcp-server', 'launch.cjs');
}

/** A file of the build that this process runs, even if an update has made a newer build meanwhile. */
export function builtFile(name: string): string {
  const dist = join(pluginRoot(), 'dist');
  return join(dist, typeof STOA_BUILD === 'string' ? STOA_BUILD : readFileSync(join(dist, 'stamp'), 'utf8'), name);
}

/** A command line for a message to suggest. It also works for someone who installed only the plugin. */
export function stoaCommand(words: string): string {
  const onPath = findProgram('stoa');
  if (onPath && realpathSync(onPath) === launcherPath()) return `stoa ${words}`;
  // Forward slashes and double quotes mean the same in cmd.exe, PowerShell and POSIX shells.
  const script = join(pluginRoot(), 'mcp-server', 'stoa').replaceAll('\\', '/');
  return `node ${/^[\w./:@+-]+$/.test(script) ? script : `"${script}"`} ${words}`;
}
