// A server written without a framework, which no manifest tells from any other program.
import { posix } from 'node:path';
import { isWithin } from '../../../code/files/path-math.ts';
import { classifyPath } from '../../../code/index.ts';
import { type Finder, OPENS_PORT } from './command.ts';
import { filesBelow, isProductFile, type Sources } from './sources.ts';

const SENDS_PAGES = /\.html?\b|text\/html|\bFileServer|\bSimpleHTTPRequestHandler\b|\bserveDir\b/;
const SCANNED_FILES = 200;

function holdsPageServer(sources: Sources, folder: string): boolean {
  return filesBelow(sources, folder)
    .map((file) => posix.join(folder, file))
    .filter((file) => classifyPath(file).isCode && isProductFile(file))
    .slice(0, SCANNED_FILES)
    .map(sources.read)
    .some((text) => OPENS_PORT.test(text) && SENDS_PAGES.test(text));
}

/** Runs after the other finders. */
export const markPageServers: Finder = (sources, { start }) => {
  const foldersOf = (wanted: string): string[] => start.filter(({ kind }) => kind === wanted).map(({ cwd }) => cwd);
  const holdsPage = (folder: string): boolean =>
    foldersOf('static').some((page) => folder === '.' || isWithin(folder, page));
  // A command-line tool that can serve files needs arguments for that.
  const folders = [...new Set(foldersOf('program'))].filter(
    (folder) => holdsPage(folder) && !foldersOf('cli').includes(folder) && holdsPageServer(sources, folder),
  );
  for (const each of start) if (each.kind === 'program' && folders.includes(each.cwd)) each.servesPages = true;
};
