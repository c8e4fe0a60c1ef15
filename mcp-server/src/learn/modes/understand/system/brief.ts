// What the writer of the top folder's note is told of the whole system.
import { loadCodebase } from '../../../../code/index.ts';
import { someOf } from '../../../../platform/text.ts';
import type { Work } from '../../../model/mode.ts';
import { showPath } from '../../../model/paths.ts';
import { flowsOf, stepsOf } from './flows.ts';
import { mapSystem } from './map.ts';
import { partName, partsOf } from './parts.ts';

const SHOWN_FLOWS = 6;
const SHOWN_USES = 6;

const OPENING =
  'This note opens the site, and is the first that a newcomer reads. Under ## Purpose, say what the system is, who uses it and for what.';
const FLOWS =
  'Add ## Main flows: for each main entry point, a numbered list of what happens from input to result, each step with its function and `path:line`. Read those sources to write it. The site adds a diagram of the imports and a reading order, so write neither.';

export async function overviewBrief({ run, manifest, entry, signal }: Work): Promise<string[]> {
  const codebase = await loadCodebase(run.project.root, { signal });
  const map = mapSystem(codebase, (path) => manifest.byPath(path) !== undefined);
  const flows = flowsOf(map);
  if (flows.length === 0) return [OPENING];
  const { parts, dependencies } = partsOf(map, entry.path);
  const entryLines = flows.slice(0, SHOWN_FLOWS).map(({ file, reason, start }) => {
    const onward = stepsOf(start)
      .slice(1)
      .map(({ path }) => showPath(path));
    return `Entry point ${showPath(file)} (${reason})${onward.length > 0 ? ` leads to ${onward.join(', ')}` : ''}.`;
  });
  const others = flows.slice(SHOWN_FLOWS).map(({ file }) => showPath(file));
  const partLines = parts.flatMap((part) => {
    const used = dependencies.filter(({ from }) => from === part).map(({ to }) => showPath(partName(to)));
    return used.length > 0 ? `${showPath(partName(part))} imports ${someOf(used, SHOWN_USES)}.` : [];
  });
  return [
    OPENING,
    FLOWS,
    ...entryLines,
    ...(others.length > 0 ? [`Other entry points: ${someOf(others)}.`] : []),
    ...partLines,
  ];
}
