import { join } from 'node:path';
import { readText } from '../../platform/files.ts';
import { type Analysis, type AnalysisRequest, authorsOf, headFor } from './analyse.ts';
import type { Session } from './model.ts';
import { authorsOfLines } from './survival.ts';

/** The session that wrote each line as it stands on disk, committed or not. `file` is from the project's root. */
export async function sessionsThatWrote(
  request: AnalysisRequest,
  { sessions, head }: Analysis,
  places: { file: string; line: number }[],
): Promise<(Session | undefined)[]> {
  const files = [...new Set(places.map(({ file }) => file))];
  const { byFile } = (await headFor(request, head, sessions)).including(files).place(authorsOf(sessions));
  const authors = new Map(
    files.map((file) => [
      file,
      authorsOfLines(readText(join(request.project.root, file)) ?? '', byFile.get(file) ?? []),
    ]),
  );
  return places.map(({ file, line }) => sessions[authors.get(file)?.[line - 1] ?? -1]?.session);
}
