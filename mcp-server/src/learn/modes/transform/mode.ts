// The transform mode: sources become targets under a frozen contract.

import { existsSync } from 'node:fs';
import { Refusal } from '../../../platform/errors.ts';
import { movePath } from '../../../platform/files.ts';
import { resolveInside } from '../../../platform/paths.ts';
import { stoaCommand } from '../../../platform/plugin-root.ts';
import type { Mode, RouteChoice } from '../../model/mode.ts';
import type { Source } from '../../model/run.ts';
import { cutLines } from '../../queue/text/cut.ts';
import { factsOf } from '../../queue/text/facts.ts';
import { chunkBrief, fileBrief, instructions, reviewBrief } from './briefs.ts';
import { checkCases } from './cases.ts';
import { checkPlace, contractOf, freezeContract } from './contract.ts';
import { dependenciesOf, testsOf } from './dependencies.ts';
import { checkDocuments, writeDocuments } from './documents.ts';
import { planFor } from './mapping.ts';
import { checkLock, findStrays } from './output-root.ts';
import {
  CONTRACT_FILE,
  MAPPING_FILE,
  RESULTS_FILE,
  SYMBOLS_FOLDER,
  symbolTablePath,
  TRACE_FILE,
  VALIDATION_FILE,
} from './paths.ts';
import { contractPermit } from './permits.ts';
import { checkTrace, traceAccepted, writeTrace } from './trace.ts';
import { validatePart, validateTargets } from './validate.ts';
import { checkResults, reviewNews, summarise } from './verification-report.ts';
import { verifyEntry, verifyIfDue } from './verify.ts';

const SCHEMA =
  /"\$schema"\s*:\s*"https?:\/\/json-schema|"(?:\$defs|definitions)"\s*:|^\W*(?:openapi|swagger|asyncapi)\W*:|<xsd?:schema/m;
const RUNTIME = /(^|\/)(Dockerfile[^/]*|Makefile|[^/]*compose[^/]*\.ya?ml)$|\.(tf|nix|avsc)$/;

const DEMANDING: RouteChoice = {
  route: 'high_reasoning',
  budgetReason: 'a wrong port costs more to find than a stronger model costs to run',
  riskReason: 'code, an API, a schema or a runtime, whose behaviour must be kept',
};
const MECHANICAL: RouteChoice = {
  route: 'standard',
  budgetReason: 'a stronger model would write the same file',
  riskReason: 'a mechanical asset with no behaviour of its own',
};

function route({ path, kind }: Source, content: Buffer): RouteChoice {
  const isCode = (kind === 'code' || kind === 'test') && !/\.(css|s[ac]ss|less)$/.test(path);
  return isCode || RUNTIME.test(path) || SCHEMA.test(content.toString('latin1', 0, 65_536)) ? DEMANDING : MECHANICAL;
}

export const transform: Mode = {
  freeze: freezeContract,
  checkLock: async (locking) => [...(await checkLock(locking)), ...(await checkCases(locking))],
  outputRoots: (run) => [contractOf(run).outputRoot],
  exclude: (path, run) => (planFor(path, contractOf(run)) ? undefined : 'no_mapping'),
  plan: (path, run) => planFor(path, contractOf(run)) ?? { targets: [] },
  route,
  targetKind: 'transformed file',
  validatorReason: "targets are parsed, exports are traced, the contract's commands run, then the master reads it",
  outputRatio: 1.2,

  instructions,
  reviewGuide: `Code has checked that each target parses and that every export and test of the source has a counterpart or a stated reason. You judge behaviour. Read the source, all its targets, and the files that the item's brief names. Accept if the targets do what the source does under the contract, at its edges too: errors, empty input, number and string semantics, ordering. Reject for lost or invented behaviour, a target that calls the source or special-cases a case's inputs, a weakened test, or a dropped export that callers need. Style alone is no reason to reject.`,
  reviewNews,
  reviewBrief,
  brief: fileBrief,
  async validate(work) {
    const problems = await validateTargets(work);
    return problems.length > 0 ? problems : verifyEntry(work, work.entry);
  },
  ordering: { dependenciesOf, companionsOf: testsOf },
  chunking: {
    cut: async ({ entry, text }, maxBytes) =>
      cutLines(text, maxBytes, [(await factsOf(entry, text))?.boundaries ?? []]),
    brief: chunkBrief,
    validate: async (work, chunk, part) => validatePart(work, chunk, part),
    merge: (parts) => parts.map((part) => `${part.trimEnd()}\n`).join('\n'),
  },
  carry(artifact, from, to, run) {
    const place = ({ path }: Source): string => resolveInside(run.project.root, symbolTablePath(run, path));
    if (existsSync(place(from))) movePath(place(from), place(to));
    return artifact;
  },

  // lockManifest is never pre-approved for a transform, so the user has seen and allowed this contract.
  onContract: (run) => contractPermit(run).grant(),
  afterRefresh: verifyIfDue,
  async onLock(view) {
    writeDocuments(view);
    await writeTrace(view);
  },
  onClaim({ run, entry, manifest }) {
    const writes = [symbolTablePath(run, entry.path)];
    for (const path of [...entry.targets, ...writes]) {
      checkPlace(run.project.root, path);
      if (manifest.byPath(path))
        throw new Refusal(`${path} is both a source and a target. Run \`${stoaCommand('learn refresh')}\`.`);
    }
    return writes;
  },
  onAccept: traceAccepted,
  rollback: {
    records: [CONTRACT_FILE, MAPPING_FILE, VALIDATION_FILE, TRACE_FILE, RESULTS_FILE],
    companions: [SYMBOLS_FOLDER],
    undoesEdits: true,
    after: (run) => contractPermit(run).revoke(),
  },
  async coverage(view, allAccepted) {
    const gate = allAccepted ? await checkTrace(view) : [];
    return [...checkDocuments(view), ...(await findStrays(view)), ...gate, ...(await checkResults(view, allAccepted))];
  },
  summary: summarise,
};
