import { StoredPermit } from '../../../evidence/permit.ts';
import type { Run } from '../../model/run.ts';
import { commandsOf, contractOf } from './contract.ts';

/** What a command does depends on what the workers write, so a permit holds for one whole contract. */
export function contractPermit(run: Run): StoredPermit {
  const contract = contractOf(run);
  return new StoredPermit(run.project, {
    kind: 'learn',
    id: run.id,
    commands: commandsOf(contract),
    content: contract,
  });
}
